package report

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/view"
)

// Entry is what a command did: who changed, from what to what and why, and what was not paid.
func Entry(entry view.Entry) string {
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
	if passed := Passed(entry); passed != "" {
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
	lines = append(lines, Activities(entry)...)
	if entry.Target == 0 {
		lines = append(lines, entry.Notes...)
	}
	return lines
}

// Passed says how the clock moved, or nothing.
func Passed(entry view.Entry) string {
	switch {
	case entry.Passed < 0:
		return fmt.Sprintf("The clock goes back %s, to %s.", -entry.Passed, entry.Clock)
	case entry.Passed > 0:
		return fmt.Sprintf("%s later: %s.", entry.Passed, entry.Clock)
	}
	return ""
}

// ChangeLines tells one character's change, in lines that follow its name.
func ChangeLines(entry view.Entry, change engine.Change) []string {
	var lines []string
	if night := change.Night; night != nil {
		lines = append(lines, nightLine(*night))
	}
	for _, roll := range change.Rolls {
		lines = append(lines, "rolled "+roll.String())
	}
	if change.Added {
		lines = append(lines, arrivalLine(change))
	} else {
		for _, pool := range change.Pools {
			lines = append(lines, poolLines(pool)...)
		}
	}
	for _, unpaid := range change.Unpaid {
		lines = append(lines, Warning.Render(unpaid.Text))
	}
	for _, event := range change.Events {
		line := event.Text
		if change.State != nil {
			line = Strong.Render(line)
		}
		if event.At != entry.Clock.Elapsed {
			line += Faint.Render(" (" + entry.Clock.At(event.At).String() + ")")
		}
		lines = append(lines, line)
	}
	if penalty := change.Penalty; penalty != nil {
		lines = append(lines, fmt.Sprintf("penalty %d -> %d", penalty.From, penalty.To))
	}
	return lines
}

func nightLine(night engine.NightSummary) string {
	line := "did not sleep"
	if night.Longest < night.Slept {
		line = fmt.Sprintf("slept %s, at most %s unbroken", night.Slept, night.Longest)
	} else if night.Slept > 0 {
		line = fmt.Sprintf("slept %s unbroken", night.Slept)
	}
	if night.Watched > 0 {
		line += fmt.Sprintf("; on watch for %s", night.Watched)
	}
	return line
}

func arrivalLine(change engine.Change) string {
	pools := make([]string, len(change.Pools))
	for i, pool := range change.Pools {
		pools[i] = fmt.Sprintf("%s %d/%d", pool.Pool, pool.To, pool.MaxTo)
	}
	return "joins with " + strings.Join(pools, ", ")
}

func poolLines(pool engine.PoolChange) []string {
	head := fmt.Sprintf("%s %d -> %s", pool.Pool, pool.From, Strong.Render(fmt.Sprint(pool.To)))
	if pool.MaxFrom != pool.MaxTo {
		head += fmt.Sprintf(", max %d -> %d", pool.MaxFrom, pool.MaxTo)
	}
	switch len(pool.Causes) {
	case 0:
		return []string{head}
	case 1:
		return []string{head + " (" + causeText(pool.Causes[0]) + ")"}
	}
	lines := []string{head + " (" + signed(pool.To-pool.From) + ")"}
	for _, cause := range pool.Causes {
		lines = append(lines, "  "+causeText(cause))
	}
	return lines
}

func causeText(cause engine.Cause) string { return signed(cause.Amount) + ": " + cause.Text }

// Activities gathers the changes of activity into a line for each, since a whole party usually changes at once.
func Activities(entry view.Entry) []string {
	var lines []string
	for _, activity := range rules.Activities {
		var names []string
		for _, change := range entry.Changes {
			// A camp always ends with the party awake.
			if change.Activity != nil && change.Activity.To == activity && change.Night == nil {
				names = append(names, change.Name)
			}
		}
		if len(names) > 0 {
			lines = append(lines, Faint.Render("Now "+activity.Doing()+": "+strings.Join(names, ", ")+"."))
		}
	}
	return lines
}
