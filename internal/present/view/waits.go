package view

import (
	"context"
	"slices"
	"sync"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/wording"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// foresee adds the forecast as a wait would play it and, for a pool that will not fill so, asleep.
// A glance is a bounded amount of work, and a card that cannot have one is still worth showing.
func (f *Card) foresee(state *engine.State, who *engine.Character) {
	now, err := forecast.Glance(context.Background(), state, who, forecast.Routine{Nights: true})
	if err != nil {
		return
	}
	sleeping := sync.OnceValues(func() (forecast.Outlook, error) {
		return forecast.Glance(context.Background(), state, who, forecast.Only(ruleset.Sleep))
	})
	asleep := func(read func(forecast.Outlook) forecast.When) forecast.When {
		outlook, err := sleeping()
		if err != nil {
			return forecast.When{}
		}
		return read(outlook)
	}
	for _, pool := range now.Pools {
		i := slices.IndexFunc(f.Gauges, func(g Gauge) bool { return g.Name == pool.Pool })
		// Whether someone who is dying lives at all is the question, and not how long they would then take.
		if i < 0 || f.Gauges[i].Pips || pool.Full.Now() || (who.State == engine.Dying && mayNever(pool.Full)) {
			continue
		}
		slept := func() forecast.When {
			return asleep(func(o forecast.Outlook) forecast.When { return o.Full(pool.Pool) })
		}
		if wait := waitFor(pool.Full, state.NightLength(), slept); wait != "" {
			f.Gauges[i].Full = "full " + wait
		} else if pool.Full.Outcome == forecast.Never && slept().Outcome == forecast.Never {
			f.Gauges[i].Full = "never full: " + slept().Reason
		}
	}
	for i, penalty := range now.Penalties {
		slept := func() forecast.When {
			return asleep(func(o forecast.Outlook) forecast.When { return o.Penalties[i].Lifts })
		}
		if penalty.Lifts.Outcome == forecast.Happens {
			f.Lifting = append(f.Lifting, "the "+penalty.Label+" penalty lifts "+waitFor(penalty.Lifts, state.NightLength(), slept))
		}
	}
	if now.ComesRound != nil && now.ComesRound.Outcome == forecast.Happens && !mayNever(*now.ComesRound) {
		f.Waking = "wakes up in " + roughlyWhen(*now.ComesRound)
	}
}

// mayNever is true where the dice decide whether it happens at all, as they do for one who makes death saves.
func mayNever(when forecast.When) bool { return when.Range != nil && when.Range.Latest == nil }

// waitFor reads "in 5 h" or "after 6 h asleep", and is "" if that is not known. A wait of a day or more has a night in it,
// so what sleep takes says more, if one night is enough.
func waitFor(now forecast.When, night gametime.Duration, asleep func() forecast.When) string {
	happens := now.Outcome == forecast.Happens
	if now.Outcome == forecast.Never || (happens && *now.In >= gametime.Day) {
		if when := asleep(); when.Outcome == forecast.Happens && (!happens || *now.In == gametime.Day || *when.In <= night) {
			return "after " + roughlyWhen(when) + " asleep"
		}
	}
	if happens {
		return "in " + roughlyWhen(now)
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
