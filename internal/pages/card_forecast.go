package pages

import (
	"context"
	"fmt"
	"slices"
	"sync"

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
	asleep := sync.OnceValues(func() (analysis.Outlook, error) {
		return analysis.Glance(context.Background(), state, who, analysis.Only(rules.Sleep))
	})
	for _, pool := range now.Pools {
		i := slices.IndexFunc(f.Gauges, func(g gauge) bool { return g.Name == pool.Pool })
		if i >= 0 && !f.Gauges[i].Pips && !pool.Full.Now() {
			f.Gauges[i].Full = fullOf(pool, asleep)
		}
	}
	for _, penalty := range now.Penalties {
		if penalty.Lifts.Outcome == analysis.Happens {
			f.Lifting = append(f.Lifting, fmt.Sprintf("the %s penalty lifts in %s", penalty.Name, roughlyWhen(penalty.Lifts)))
		}
	}
	if now.ComesRound != nil && now.ComesRound.Outcome == analysis.Happens && !mayNever(*now.ComesRound) {
		f.Waking = "comes round in " + roughlyWhen(*now.ComesRound)
	}
}

// mayNever is true where the dice decide whether it happens at all, as they do for one who makes death saves.
func mayNever(when analysis.When) bool { return when.Range != nil && when.Range.Latest == nil }

func fullOf(pool analysis.PoolOutlook, asleep func() (analysis.Outlook, error)) string {
	happens, never := pool.Full.Outcome == analysis.Happens, pool.Full.Outcome == analysis.Never
	// A wait of a day is the first to have a night in it, so what sleep takes says more.
	if never || (happens && *pool.Full.In == gametime.Day) {
		outlook, err := asleep()
		switch when := outlook.Full(pool.Pool); {
		case err != nil:
		case when.Outcome == analysis.Happens:
			return "full after " + roughlyWhen(when) + " asleep"
		case when.Outcome == analysis.Never && never:
			return "never full: " + when.Reason
		}
	}
	if happens {
		return "full in " + roughlyWhen(pool.Full)
	}
	return ""
}
