package terminal

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// Entry is what a command did: who changed, from what to what and why, and what was not paid.
func Entry(entry view.Entry) string {
	// A plan is to be read aloud, so it goes without each pool's arithmetic.
	if entry.Commands != nil {
		return Lines(append(slices.Clone(entry.Notes), Warning.Render("This is only the plan. To play it, leave out --dry-run.")))
	}
	lines := entryLines(entry)
	if len(lines) == 0 {
		lines = []string{"Nothing changed."}
	}
	if entry.DryRun {
		lines = append(lines, Warning.Render("This was a dry run: nothing is saved, and any dice will be rolled afresh."))
	}
	return Lines(lines)
}

func entryLines(entry view.Entry) []string {
	var lines []string
	// An undo's note says what the rest is about.
	if entry.Target != 0 {
		lines = slices.Clone(entry.Notes)
	}
	if passed := entry.Moved(); passed != "" {
		lines = append(lines, Strong.Render(passed))
	}
	width := 0
	for _, change := range entry.Changes {
		width = max(width, lipgloss.Width(change.Name))
	}
	for _, change := range entry.Changes {
		lead := Strong.Render(change.Name) + strings.Repeat(" ", width-lipgloss.Width(change.Name))
		for _, line := range ChangeLines(entry, change) {
			lines, lead = append(lines, lead+" "+line), strings.Repeat(" ", width)
		}
	}
	lines = append(lines, styled(Faint, entry.Activities())...)
	if entry.Target == 0 {
		lines = append(lines, entry.Notes...)
	}
	if entry.Secret {
		lines = append(lines, Faint.Render("This is secret: the players do not see it."))
	}
	return lines
}

// ChangeLines tells one character's change, in lines that follow its name.
func ChangeLines(entry view.Entry, change view.Change) []string {
	var lines []string
	if night := change.Night; night != nil {
		lines = append(lines, night.String())
	}
	lines = append(lines, change.RollLines()...)
	if change.Added {
		lines = append(lines, change.Arrival())
	} else {
		for _, pool := range change.Pools {
			lines = append(append(lines, pool.Says), prefixed("  ", pool.Details)...)
		}
	}
	lines = append(lines, styled(Warning, change.Shortfalls)...)
	for _, event := range change.Events {
		line := event.Text
		if change.State != nil {
			line = Strong.Render(line)
		}
		if event.At != entry.Clock.Elapsed {
			line += Faint.Render(" (" + entry.At(event.At).String() + ")")
		}
		lines = append(lines, line)
	}
	return append(lines, lists.NonZero(change.PenaltyText())...)
}
