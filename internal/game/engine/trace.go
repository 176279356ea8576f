package engine

import (
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

// Trace looks on while an action passes time, for drawing curves.
type Trace struct {
	// Every is the longest time between two looks at a character.
	Every gametime.Duration
	// See must not keep the character.
	See func(c *Character, at gametime.Duration)
}

// Apply is the package's Apply, with the same result.
func (t *Trace) Apply(state *State, action Action, seed dice.Seed) (*State, Outcome, error) {
	return apply(state, action, seed, t, nil)
}

func (t *Trace) follow(s *sheet) {
	if t == nil {
		return
	}
	s.stride, s.observer = t.Every, func() bool {
		t.See(s.Character, s.now())
		return true
	}
}
