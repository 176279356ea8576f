package view

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/wording"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// foresee adds the forecast as + Hour or a longer wait would play it and, for a pool that will not fill so, asleep.
// A glance is a bounded amount of work, and a card that cannot have one is still worth showing.
func (f *Card) foresee(state *engine.State, who *engine.Character) {
	now, err := forecast.Glance(context.Background(), state, who, forecast.Routine{Nights: true})
	if err != nil {
		return
	}
	asleep := sync.OnceValues(func() (forecast.Outlook, error) {
		return forecast.Glance(context.Background(), state, who, forecast.Only(ruleset.Sleep))
	})
	for _, pool := range now.Pools {
		i := slices.IndexFunc(f.Gauges, func(g Gauge) bool { return g.Name == pool.Pool })
		if i >= 0 && !f.Gauges[i].Pips && !pool.Full.Now() {
			f.Gauges[i].Full = fullOf(pool, asleep)
		}
	}
	for _, penalty := range now.Penalties {
		if penalty.Lifts.Outcome == forecast.Happens {
			f.Lifting = append(f.Lifting, fmt.Sprintf("the %s penalty lifts in %s", penalty.Label, roughlyWhen(penalty.Lifts)))
		}
	}
	if now.ComesRound != nil && now.ComesRound.Outcome == forecast.Happens && !mayNever(*now.ComesRound) {
		f.Waking = "wakes up in " + roughlyWhen(*now.ComesRound)
	}
}

// mayNever is true where the dice decide whether it happens at all, as they do for one who makes death saves.
func mayNever(when forecast.When) bool { return when.Range != nil && when.Range.Latest == nil }

func fullOf(pool forecast.PoolOutlook, asleep func() (forecast.Outlook, error)) string {
	happens, never := pool.Full.Outcome == forecast.Happens, pool.Full.Outcome == forecast.Never
	// A wait of a day is the first to have a night in it, so what sleep takes says more.
	if never || (happens && *pool.Full.In == gametime.Day) {
		outlook, err := asleep()
		switch when := outlook.Full(pool.Pool); {
		case err != nil:
		case when.Outcome == forecast.Happens:
			return "full after " + roughlyWhen(when) + " asleep"
		case when.Outcome == forecast.Never && never:
			return "never full: " + when.Reason
		}
	}
	if happens {
		return "full in " + roughlyWhen(pool.Full)
	}
	return ""
}

// Roughly rounds a wait up to the two largest units in which it is written, so that it fits a card and is never too short.
func Roughly(wait gametime.Duration) gametime.Duration {
	unit := gametime.Second
	switch {
	case wait >= 2*gametime.Day:
		unit = gametime.Hour
	case wait >= gametime.Hour:
		unit = gametime.Minute
	}
	return (wait + unit - 1) / unit * unit
}

// roughlyWhen is for something that happens.
func roughlyWhen(when forecast.When) string {
	when.In = new(Roughly(*when.In))
	if exact := when.Range; exact != nil {
		when.Range = &forecast.Range{Soonest: Roughly(exact.Soonest)}
		if exact.Latest != nil {
			when.Range.Latest = new(Roughly(*exact.Latest))
		}
	}
	return when.String()
}

func ToTheMinute(when forecast.When) forecast.When {
	if when.Outcome == forecast.Happens {
		when.In = new(when.In.ToTheMinute())
	}
	return when
}

// FitLines is wording.Fit without the seconds.
func FitLines(ways []forecast.Fit, who string) []string {
	ways = slices.Clone(ways)
	for i := range ways {
		ways[i].When = ToTheMinute(ways[i].When)
	}
	return wording.Fit(ways, who)
}
