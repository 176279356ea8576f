// Package wording puts changes, forecasts and odds into English, for the terminal, the pages and the API alike.
package wording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
)

// PoolChange follows a character's name: "takes 14 poison damage (32 → 18 HP)".
// Where the line cannot say every cause, they are listed after it, each with its amount.
func PoolChange(p engine.PoolChange) (line string, causes []string) {
	p.Causes = summed(p.Causes)
	causes = lists.Map(p.Causes, func(c engine.Cause) string { return fmt.Sprintf("%+d: %s", c.Amount, sentence.Say(c.Fact)) })
	figures, moved := fmt.Sprintf("%d → %d", p.From, p.To), p.To-p.From
	if blow, is := blowIn(p); is && p.Label != "" {
		line = fmt.Sprintf("takes %d %s (%s %s)", -blow.Amount, sentence.Say(engine.Fact{Kind: blow.Kind, Name: blow.Name}), figures,
			p.Label)
		return withReasons(line, sentence.Each(blow.Parts)), nil
	}
	if p.MaxFrom != p.MaxTo {
		figures += fmt.Sprintf(", max %d → %d", p.MaxFrom, p.MaxTo)
	}
	// A change of format 1 or 2 has no label, and its causes are only text. It is laid out as those releases did.
	if p.Label == "" {
		if len(causes) == 1 {
			return p.Pool + " " + figures + " (" + causes[0] + ")", nil
		}
		return p.Pool + " " + figures, causes
	}
	verb, only := "regains", engine.Kind("")
	if len(p.Causes) == 1 {
		only = p.Causes[0].Kind
	}
	switch {
	case only == engine.KindCounterSet:
		return withReasons(fmt.Sprintf("has the counter %s (%d/%d)", p.Label, p.To, p.MaxTo), sentence.Each(p.Causes[0].Parts)), nil
	case moved == 0 && p.MaxFrom != p.MaxTo && only != "":
		line = fmt.Sprintf("has a new maximum (%d/%d → %d/%d %s)", p.From, p.MaxFrom, p.To, p.MaxTo, p.Label)
		return withReasons(line, []string{sentence.Say(p.Causes[0].Fact)}), nil
	case moved == 0:
		return fmt.Sprintf("has no change in %s (%s)", p.Label, figures), causes
	case only == engine.KindSpent || only == engine.KindCost:
		verb = "spends"
	case moved < 0:
		verb = "loses"
	case p.MaxTo > p.MaxFrom:
		verb = "gains"
	}
	line = fmt.Sprintf("%s %s (%s)", verb, phrase.Points(max(moved, -moved), p.Label), figures)
	switch only {
	case "":
		return line, causes
	case engine.KindSpent, engine.KindHealed:
		return line, nil
	}
	return withReasons(line, []string{sentence.Say(p.Causes[0].Fact)}), nil
}

// summed makes one cause of a rule's payments that read alike, such as regeneration before and after waking.
func summed(causes []engine.Cause) (sums []engine.Cause) {
	for _, cause := range causes {
		i := slices.IndexFunc(sums, func(old engine.Cause) bool {
			return cause.Rule != "" && old.Rule == cause.Rule && len(cause.Rolls) == 0 && sentence.Say(old.Fact) == sentence.Say(cause.Fact)
		})
		if i < 0 {
			sums = append(sums, cause)
		} else {
			sums[i].Amount += cause.Amount
		}
	}
	return sums
}

// blowIn finds a change that is one blow, though the pool may have stopped at its floor.
func blowIn(p engine.PoolChange) (engine.Cause, bool) {
	if len(p.Causes) == 0 || p.Causes[0].Kind != engine.KindDamage {
		return engine.Cause{}, false
	}
	return p.Causes[0], !slices.ContainsFunc(p.Causes[1:], func(c engine.Cause) bool { return c.Kind != engine.KindFloor })
}

func withReasons(line string, reasons []string) string {
	if len(reasons) == 0 {
		return line
	}
	return line + ": " + strings.Join(reasons, "; ")
}

// Unpaid follows a character's name: "gets no power points: woken after 5 h of the 8 needed".
func Unpaid(u engine.Unpaid) string { return shortfall(u, u.Label) }

func shortfall(u engine.Unpaid, labels string) string {
	if u.Kind == "" || u.Kind == engine.KindRestUnderWay {
		return sentence.Say(u.Fact)
	}
	if u.Partly {
		labels = "more " + labels
	}
	switch u.Reason {
	case engine.NotYet:
		labels += " yet"
	case engine.NoRule:
		labels += " back"
	}
	return "gets no " + labels + ": " + sentence.Say(u.Fact)
}

// Shortfalls is Unpaid for each, with the pools that wait for the same thing in one line.
func Shortfalls(all []engine.Unpaid) (lines []string) {
	for left := slices.Clone(all); len(left) > 0; {
		first := left[0]
		labels := []string{first.Label}
		left = slices.DeleteFunc(left[1:], func(u engine.Unpaid) bool {
			same := u.Reason == engine.NotYet && u.Partly == first.Partly && u.Equal(&first.Fact)
			if same {
				labels = append(labels, u.Label)
			}
			return same
		})
		lines = append(lines, shortfall(first, phrase.Join(labels, "or")))
	}
	return lines
}
