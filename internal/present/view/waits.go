package view

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/wording"
)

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
