// Package view is what a GM or a player may see. The JSON of its views is promised.
// No view holds engine state. Table, Seat and CardSource do, out of reach of their callers, and make views from it.
package view

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Status is the whole table at one moment. Lengths of time are in game seconds.
type Status struct {
	Clock      Clock             `json:"clock"`
	Rules      string            `json:"rules"`
	RulesName  string            `json:"rules_name"`
	Options    []ruleset.Setting `json:"options"`
	Labels     Labels            `json:"labels"`
	Characters []Character       `json:"characters"`
	Fight      *Fight            `json:"fight,omitempty"`
	// NightLeft is what resume would play, or 0.
	NightLeft gametime.Duration `json:"night_left,omitempty"`
	// Rota is the standing watch, as the command rota takes it.
	Rota string `json:"rota,omitempty"`
}

type Clock struct {
	Elapsed gametime.Duration `json:"elapsed"`
	Day     int64             `json:"day"`
	// Time is HH:MM:SS.
	Time string `json:"time"`
	// Date is in the campaign's calendar, if the GM has given one.
	Date string `json:"date,omitempty"`
	// Start is the time of day at which the campaign began.
	Start gametime.Duration `json:"-"`
}

func ClockOf(clock gametime.Clock) Clock {
	return Clock{Elapsed: clock.Elapsed, Day: clock.Day(), Time: clock.Time(), Start: clock.Start}
}

// Now is the campaign's clock, with its date.
func Now(state *engine.State) Clock {
	clock := ClockOf(state.Clock)
	clock.Date = state.DateOf(clock.Day)
	return clock
}

// At is the campaign's clock at another time since its start.
func (c Clock) At(elapsed gametime.Duration) gametime.Clock {
	return gametime.Clock{Start: c.Start, Elapsed: elapsed}
}

// String reads "day 2, 06:00", or has the date in place of the day.
func (c Clock) String() string {
	return c.DateOrDay() + ", " + c.ShortTime()
}

type Fight struct {
	Round int64  `json:"round"`
	Order []Turn `json:"order"`
	// Asking is true while the round waits for the table's rolls.
	Asking bool `json:"asking,omitempty"`
	// Left are those who have left the fight. Anyone else who is not in the order has not rolled yet.
	Left []engine.ID `json:"left,omitempty"`
}

type Turn struct {
	ID         engine.ID `json:"id,omitempty"`
	Name       string    `json:"name"`
	Initiative int64     `json:"initiative"`
	Current    bool      `json:"current"`
	Down       bool      `json:"down"`
	Acted      bool      `json:"acted,omitempty"`
	// Owed is true while its roll for this round is not in.
	Owed bool `json:"owed,omitempty"`
}

// ForGM holds every secret.
func ForGM(state *engine.State) (Status, error) {
	status := Status{
		Clock: Now(state), Rota: engine.WatchList(state, state.Rota), Rules: state.Book.ID, RulesName: state.Book.Name,
		Options: state.Book.Settings, Labels: LabelsOf(state.Book), Characters: []Character{}, Fight: FightOf(state),
	}
	for _, c := range state.Characters {
		character, err := characterOf(state, c, awaited(state, c))
		if err != nil {
			return Status{}, err
		}
		status.Characters = append(status.Characters, character)
	}
	if left := state.Interrupted(); left != nil {
		status.NightLeft = left.Left()
	}
	return status, nil
}

// FightOf is the turn order as the GM sees it, or nil.
func FightOf(state *engine.State) *Fight {
	if state.Fight == nil {
		return nil
	}
	fight := &Fight{Round: state.Fight.Round, Asking: state.Fight.Asking}
	for _, turn := range state.Fight.Order {
		c := state.Character(turn.Who)
		fight.Order = append(fight.Order, Turn{
			c.ID, c.Name, turn.Initiative, c.ID == state.Fight.Current, c.State != engine.OK, turn.Acted, turn.Owed,
		})
	}
	fight.Left = each(state.Fight.Left, func(turn engine.Turn) engine.ID { return turn.Who })
	return fight
}

// rotaInWords reads "Aria, then Brann and Cael for 3 h".
func rotaInWords(state *engine.State) string {
	return strings.Join(each(state.Rota, func(watch engine.Watch) string {
		sentries := each(watch.Sentries, func(id engine.ID) string { return state.Character(id).Name })
		text := cmp.Or(phrase.Join(sentries, "and"), "nobody")
		if watch.Length > 0 {
			text += " for " + watch.Length.String()
		}
		return text
	}), ", then ")
}
