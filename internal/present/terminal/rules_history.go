package terminal

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const noDifference = "They play just the same."

// differenceLines keeps each difference on one line, so that it can be searched for and quoted.
func differenceLines(differences []ruletext.Difference, lead string) []string {
	if len(differences) == 0 {
		return []string{lead + noDifference}
	}
	return prefixed(lead, lists.Map(differences, ruletext.Difference.String))
}

func Diff(diff ruletext.Diff) string {
	lines := append([]string{Strong.Render("From " + diff.From), Strong.Render("  to " + diff.To), ""},
		differenceLines(diff.Differences, "- ")...)
	if len(diff.Party) > 0 {
		lines = append(lines, "", Strong.Render("For this party"))
	}
	for _, effect := range diff.Party {
		switch {
		case effect.Refused != "":
			lines = append(lines, Strong.Render(effect.Name), "  "+Warning.Render(effect.Refused))
		case len(effect.Differences) == 0:
			lines = append(lines, Strong.Render(effect.Name)+" gets the same from a night's sleep or rest.")
		default:
			rows := lists.Map(effect.Differences,
				func(d ruletext.Difference) []string { return []string{"  " + d.Heading(), d.From, "-> " + d.To} })
			lines = append(append(lines, Strong.Render(effect.Name)), Columns(rows)...)
		}
	}
	if diff.Dice {
		lines = append(lines, Faint.Render("Dice are rolled: these figures are one way that they may fall."))
	}
	return Lines(lines)
}

var statusStyles = map[ruleset.Status]lipgloss.Style{ruleset.Accepted: Good, ruleset.Proposed: Warning, ruleset.Rejected: Bad}

func Tracker(tracker ruletext.Tracker) string {
	lines := []string{Strong.Render(tracker.Name)}
	for rest := tracker.Versions; len(rest) > 0; {
		last, lead := rest[len(rest)-1], "Versions: "
		first := slices.IndexFunc(rest, func(version ruletext.Version) bool { return version.Ruleset == last.Ruleset })
		if last.Inherited {
			lead = "Versions of " + last.Ruleset + ", chosen by the extends line: "
		}
		lines, rest = append(lines, hanging(lead, strings.Join(lists.Map(rest[first:], versionText), ", "), 2)...), rest[:first]
	}
	if len(tracker.Decisions) == 0 {
		lines = append(lines, "", tracker.Empty())
	}
	for _, d := range tracker.Decisions {
		status := statusStyles[d.Status].Render(string(d.Status))
		lines = append(lines, "", status+"  "+Strong.Render(d.ID)+"  "+Faint.Render(strings.TrimSuffix(d.Topic+"; "+d.Place(), "; ")))
		lines = append(lines, hanging("  ", d.Summary, 2)...)
		if d.Reason != "" {
			lines = append(lines, hanging("  Why: ", d.Reason, 2)...)
		}
		lines = append(lines, faintly(d.Link, 2)...)
		if d.Verdict != "" {
			lines = append(lines, hanging("  Verdict: ", d.Verdict, 2)...)
		}
		lines = append(lines, faintly(d.VerdictLink, 2)...)
		if d.Trying {
			lines = append(lines, "  This campaign is trying it. End that: adopt -"+d.ID)
		} else if d.Try != "" {
			lines = append(lines, "  See it: rules diff "+diffArguments(d))
			if !d.InPlay {
				lines = append(lines, "  Try it: adopt "+phrase.Typed(d.Try))
			}
		}
	}
	return Lines(lines)
}

func diffArguments(d ruletext.Decision) string {
	if d.Untried() != "" {
		return phrase.Typed(d.Untried()) + " " + phrase.Typed(d.Try)
	}
	return d.Try
}

func versionText(version ruletext.Version) string {
	text := version.ID
	if version.Date != "" && version.Date != version.ID {
		text += " (" + version.Date + ")"
	}
	if version.Ours {
		text += " [we play this]"
	} else if version.Beneath {
		text += " [we build on this]"
	}
	return text
}
