package pages

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
)

// roughly rounds a wait up to the two largest units in which it is written, so that it fits a card and is never too short.
func roughly(wait gametime.Duration) gametime.Duration {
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
	when.In = new(roughly(*when.In))
	if exact := when.Range; exact != nil {
		when.Range = &forecast.Range{Soonest: roughly(exact.Soonest)}
		if exact.Latest != nil {
			when.Range.Latest = new(roughly(*exact.Latest))
		}
	}
	return when.String()
}

func toTheMinute(when forecast.When) forecast.When {
	if when.Outcome == forecast.Happens {
		when.In = new(when.In.ToTheMinute())
	}
	return when
}

// fitLines is report.Fit without the seconds.
func fitLines(ways []forecast.Fit, who string) []string {
	ways = slices.Clone(ways)
	for i := range ways {
		ways[i].When = toTheMinute(ways[i].When)
	}
	return terminal.Fit(ways, who)
}

// bleed takes back the promise of a payment that the bleeding will outrun.
func (g *gauge) bleed() {
	if !g.Quick() {
		g.Next, g.Coming, g.Full, g.Stalled = nil, nil, "", []string{"falling until the bleeding stops"}
	}
}
