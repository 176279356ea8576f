package terminal

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/present/wording"
)

func Plan(plan planner.Plan, timed bool) string {
	lines := wording.Verdict(plan, timed)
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
			Strong.Render(pool.Name), pool.Label, fmt.Sprint(pool.From), fmt.Sprintf("%d/%d", pool.To, pool.Max), short,
		})
	}
	if len(plan.Pools) > 0 {
		lines = append(append(lines, ""), Columns(pools, 2, 3)...)
	}
	return Lines(append(lines, "", "To play it: "+Strong.Render(plan.Command)))
}
