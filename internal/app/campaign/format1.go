package campaign

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Undo writes old parts back, so what format 1 stored is read for good.

// storedCharacter is a character of any format. Format 1 kept each sort of condition in a list of its own.
type storedCharacter struct {
	engine.Character
	On []storedCondition `json:"on"`

	Marks    []string `json:"conditions"`
	Bleeding int64    `json:"bleeding"`
	Boosts   []struct {
		Name    string            `json:"name"`
		Effects []engine.Effect   `json:"effects"`
		Ends    gametime.Duration `json:"ends"`
	} `json:"boosts"`
	Stuns []struct {
		Penalty int64 `json:"penalty"`
		Rounds  int64 `json:"rounds"`
	} `json:"stuns"`
	Injuries []struct {
		Name    string            `json:"name"`
		Penalty int64             `json:"penalty"`
		Days    int64             `json:"days"`
		Fades   gametime.Duration `json:"fades"`
	} `json:"injuries"`
	Limbs []struct {
		Name    string            `json:"name"`
		Regrows gametime.Duration `json:"regrows"`
	} `json:"limbs"`
}

// storedCondition is a condition of any format. Format 2 had no ids, and kept an injury's pace as a whole number.
type storedCondition struct {
	engine.Condition
	Pace int64 `json:"pace"`
}

// current gives it in today's shape. It needs the state's rules and clock.
func (s *storedCharacter) current(state *engine.State) *engine.Character {
	c := &s.Character
	add := func(condition engine.Condition) { c.Conditions = append(c.Conditions, condition) }
	for _, stored := range s.On {
		if stored.Pace > 0 {
			stored.Slowest, stored.Paced = exact.Int(stored.Pace), true
		}
		add(stored.Condition)
	}
	if s.Bleeding > 0 {
		add(engine.Condition{Sort: engine.Bleeding, Number: s.Bleeding})
	}
	for _, stun := range s.Stuns {
		add(engine.Condition{Sort: engine.Stunned, Penalty: stun.Penalty, Rounds: stun.Rounds})
	}
	for _, injury := range s.Injuries {
		// The days left are counted from the last fading.
		ends := max(injury.Fades-state.Book.Injuries.FadeEvery+gametime.Duration(injury.Days)*gametime.Day, state.Clock.Elapsed+1)
		add(engine.Condition{Sort: engine.Injured, Name: injury.Name, Penalty: injury.Penalty, Ends: ends, Fades: min(injury.Fades, ends)})
	}
	for _, limb := range s.Limbs {
		add(engine.Condition{Sort: engine.Maimed, Name: limb.Name, Ends: limb.Regrows})
	}
	for _, boost := range s.Boosts {
		add(engine.Condition{Sort: engine.Boosted, Name: boost.Name, Effects: boost.Effects, Ends: boost.Ends})
	}
	for _, mark := range s.Marks {
		add(engine.Condition{Sort: engine.Marked, Name: mark})
	}
	c.NumberConditions(0)
	return c
}

// keepMarch marks a broken march of an older format as one that lasts, if it could still be resumed there.
func keepMarch(state *engine.State) {
	if night := state.Night; night != nil && night.Journey != nil && state.Clock.Elapsed-night.Stopped <= night.Left() {
		night.Journey.Lasts = night.Journey.IsMarch(state.Book)
	}
}

// storedFight is a fight of any format. Format 1 kept only the order, in which all above the present turn had acted.
type storedFight struct {
	engine.Fight
	Places []engine.Turn `json:"order"`
}

func (s *storedFight) current(state *engine.State) *engine.Fight {
	if s == nil {
		return nil
	}
	// Format 2 kept the place of one who was removed until the round's end.
	s.Left = slices.DeleteFunc(s.Left, func(turn engine.Turn) bool { return state.Character(turn.Who) == nil })
	if s.Places == nil {
		return &s.Fight
	}
	fight := engine.Fight{Order: s.Places, Current: s.Current, Round: s.Round}
	for i := range fight.Order {
		turn := &fight.Order[i]
		turn.Opened = true
		if turn.Who == s.Current {
			break
		}
		turn.Acted, turn.Closed = true, true
		if c := state.Character(turn.Who); s.Begun && c != nil && c.State == engine.OK {
			fight.Begun = true
		}
	}
	return &fight
}
