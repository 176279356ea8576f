package terminal

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/planner"
)

// Verdict is a plan's answer in sentences, without colour. Timed tells that the night's length was given.
func Verdict(plan planner.Plan, timed bool) []string {
	var lines []string
	switch {
	case plan.Reaches && plan.Command == "":
		lines = append(lines, "The party is at the target already: no night is needed.")
	case plan.Reaches && timed:
		lines = append(lines, fmt.Sprintf("A night of %s reaches the target.", plan.Length))
	case plan.Reaches:
		lines = append(lines, fmt.Sprintf("The shortest night that reaches the target is %s.", plan.Length))
	case plan.Nights == nil:
		lines = append(lines, "The nights do not reach the target.")
	case *plan.Nights == 1:
		lines = append(lines, fmt.Sprintf("A night of %s falls short of the target, but the active day after it makes up the rest.",
			plan.Length))
	case plan.Length == gametime.Day:
		lines = append(lines, fmt.Sprintf("One night cannot reach the target: %s of %s, one after another, would.",
			phrase.Count(int64(*plan.Nights), "night"), plan.Length))
	default:
		lines = append(lines, fmt.Sprintf("One night of %s cannot reach the target: %s would, each followed by an active day.", plan.Length,
			phrase.Count(int64(*plan.Nights), "night")))
	}
	for _, short := range plan.OutOfReach {
		lines = append(lines, fmt.Sprintf("%s gets no further than %d %s: %s.", short.Name, short.Reaches, short.Label, short.Reason))
	}
	if !plan.Reaches && plan.Command != "" {
		lines = append(lines, fmt.Sprintf("This night of %s brings back the most.", plan.Length))
	}
	if plan.Dice {
		lines = append(lines, "The rules roll dice, so the real night may go better or worse.")
	}
	return lines
}

func Plan(plan planner.Plan, timed bool) string {
	lines := Verdict(plan, timed)
	if plan.Command == "" {
		return Lines(lines)
	}
	watches := [][]string{Heading("from", "on watch", "for")}
	for _, watch := range plan.Watches {
		watches = append(watches, []string{watch.At, Strong.Render(watch.Sentry), watch.Length.String()})
	}
	lines = append(append(lines, ""), Columns(watches)...)
	pools := [][]string{Heading("name", "pool", "now", "after", "")}
	for _, pool := range plan.Pools {
		short := ""
		if pool.Short > 0 {
			short = Warning.Render(fmt.Sprintf("%d short", pool.Short))
		}
		pools = append(pools, []string{
			Strong.Render(pool.Name), pool.Pool, fmt.Sprint(pool.From), fmt.Sprintf("%d/%d", pool.To, pool.Max), short,
		})
	}
	if len(plan.Pools) > 0 {
		lines = append(append(lines, ""), Columns(pools, 2, 3)...)
	}
	return Lines(append(lines, "", "To play it: "+Strong.Render(plan.Command)))
}
