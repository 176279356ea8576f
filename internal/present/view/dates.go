package view

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Dated gives an entry its dates from the calendar as it is set now, so that correcting the date corrects the whole log.
func (e Entry) Dated(state *engine.State) Entry {
	if state.Calendar == nil {
		return e
	}
	e.Dates = map[int64]string{}
	add := func(day int64) {
		if e.Dates[day] == "" {
			e.Dates[day] = state.DateOf(day)
		}
	}
	add(e.Clock.Day)
	add(e.Began().Day)
	for _, change := range e.Changes {
		for _, event := range change.Events {
			add(e.At(event.At).Day)
		}
	}
	e.Clock.Date = e.Dates[e.Clock.Day]
	return e
}

// At is the clock at one of the entry's moments, given as the time since the campaign's start.
func (e Entry) At(elapsed gametime.Duration) Clock {
	if elapsed == e.Clock.Elapsed {
		return e.Clock
	}
	clock := ClockOf(e.Clock.At(elapsed))
	clock.Date = e.Dates[clock.Day]
	return clock
}

// Began is the clock before the command.
func (e Entry) Began() Clock { return e.At(e.Clock.Elapsed - e.Passed) }

// DateOrDay is the date or, without a calendar, "day 2".
func (c Clock) DateOrDay() string {
	if c.Date != "" {
		return c.Date
	}
	return fmt.Sprint("day ", c.Day)
}

func (c Clock) HourAndMinute() string { return c.At(c.Elapsed).HourAndMinute() }
func (c Clock) ShortTime() string     { return c.At(c.Elapsed).ShortTime() }
