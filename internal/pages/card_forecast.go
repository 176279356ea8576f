package pages

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/analysis"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// foresee adds the forecast as + Hour or a longer wait would play it and, for a pool that will not fill so, asleep.
// A glance is a bounded amount of work, and a card that cannot have one is still worth showing.
func (f *cardView) foresee(state *engine.State, who *engine.Character) {
	now, err := analysis.Glance(context.Background(), state, who, analysis.Routine(nil).WithNights())
	if err != nil {
		return
	}
	for _, pool := range now.Pools {
		switch i := slices.IndexFunc(f.Gauges, func(g gauge) bool { return g.Name == pool.Pool }); {
		case i < 0 || f.Gauges[i].Pips:
		case pool.Full.Now():
		case pool.Full.Outcome == analysis.Happens && *pool.Full.In == gametime.Day:
			// A wait of a day is the first to have a night in it, so what sleep takes says more.
			if f.Gauges[i].Full = fullAsleep(state, who, pool.Pool); !strings.HasPrefix(f.Gauges[i].Full, "full") {
				f.Gauges[i].Full = "full in " + roughlyWhen(pool.Full)
			}
		case pool.Full.Outcome == analysis.Happens:
			f.Gauges[i].Full = "full in " + roughlyWhen(pool.Full)
		case pool.Full.Outcome == analysis.Never:
			f.Gauges[i].Full = fullAsleep(state, who, pool.Pool)
		}
	}
	for _, penalty := range now.Penalties {
		if penalty.Lifts.Outcome == analysis.Happens {
			f.Lifting = append(f.Lifting, fmt.Sprintf("the %s penalty lifts in %s", penalty.Name, roughlyWhen(penalty.Lifts)))
		}
	}
	if now.ComesRound != nil && now.ComesRound.Outcome == analysis.Happens {
		f.Waking = "comes round in " + roughlyWhen(*now.ComesRound)
	}
}

func fullAsleep(state *engine.State, who *engine.Character, pool string) string {
	asleep, err := analysis.Glance(context.Background(), state, who, analysis.Only(rules.Sleep))
	switch when := asleep.Full(pool); {
	case err != nil || when.Outcome == analysis.Later:
		return ""
	case when.Outcome == analysis.Never:
		return "never full: " + when.Reason
	default:
		return "full after " + roughlyWhen(when) + " asleep"
	}
}
