// Package view is what a GM or a player may see. Its JSON is promised, and it never holds engine state.
package view

import (
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// Status is the whole table at one moment. Lengths of time are in game seconds.
type Status struct {
	Clock      Clock           `json:"clock"`
	Rules      string          `json:"rules"`
	RulesName  string          `json:"rules_name"`
	Options    []rules.Setting `json:"options"`
	Characters []Character     `json:"characters"`
	Fight      *Fight          `json:"fight,omitempty"`
	// NightLeft is what resume would play, or 0.
	NightLeft gametime.Duration `json:"night_left,omitempty"`
}

type Clock struct {
	Elapsed gametime.Duration `json:"elapsed"`
	Day     int64             `json:"day"`
	// Time is HH:MM:SS.
	Time string `json:"time"`
}

func ClockOf(clock gametime.Clock) Clock { return Clock{clock.Elapsed, clock.Day(), clock.Time()} }

// At is the campaign's clock at another time since its start.
func (c Clock) At(elapsed gametime.Duration) gametime.Clock {
	timeOfDay, _ := gametime.ParseTimeOfDay(c.Time)
	return gametime.Clock{Start: gametime.Duration(c.Day-1)*gametime.Day + timeOfDay - c.Elapsed, Elapsed: elapsed}
}

// String reads "day 2, 06:00".
func (c Clock) String() string { return c.At(c.Elapsed).String() }

type Fight struct {
	Round int64  `json:"round"`
	Order []Turn `json:"order"`
}

type Turn struct {
	ID         engine.ID `json:"id,omitempty"`
	Name       string    `json:"name"`
	Initiative int64     `json:"initiative"`
	Current    bool      `json:"current"`
	Down       bool      `json:"down"`
}

// ForGM holds every secret.
func ForGM(state *engine.State) (Status, error) {
	status := Status{
		Clock: ClockOf(state.Clock), Rules: state.Book.ID, RulesName: state.Book.Name,
		Options: state.Book.Settings, Characters: []Character{},
	}
	for _, c := range state.Characters {
		character, err := InFull(state, c)
		if err != nil {
			return Status{}, err
		}
		status.Characters = append(status.Characters, character)
	}
	if state.Resumable() {
		status.NightLeft = state.Night.Left()
	}
	status.Fight = FightOf(state)
	return status, nil
}

// FightOf is the turn order as the GM sees it, or nil.
func FightOf(state *engine.State) *Fight {
	if state.Fight == nil {
		return nil
	}
	fight := &Fight{Round: state.Fight.Round}
	for _, turn := range state.Fight.Order {
		c := state.Character(turn.Who)
		fight.Order = append(fight.Order, Turn{c.ID, c.Name, turn.Initiative, c.ID == state.Fight.Current, c.State != engine.OK})
	}
	return fight
}
