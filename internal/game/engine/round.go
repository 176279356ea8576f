package engine

import (
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// passRound ends a round, with the turn that the character would have had if turns were being taken.
func (s *sheet) passRound() {
	s.runOut(func(c *Condition) bool { return c.Until != "" && (s.order == nil || s.order.index(c.Until) < 0) })
	switch {
	case s.order != nil && s.place != outside:
		s.endRound()
	case s.place == holding:
		s.endTurn()
		s.endRound()
		s.beginTurn()
	case s.place == acted:
		s.endRound()
		s.beginTurn()
		s.endTurn()
	default:
		s.beginTurn()
		s.endTurn()
		s.endRound()
	}
}

func (s *sheet) beginTurn() {
	s.turnBegun = true
	s.countTurn()
	s.raise(event{on: ruleset.OnTurnStart})
	s.react()
}

// countTurn marks the turn that is beginning as one that counts towards what is on the character now.
func (s *sheet) countTurn() {
	for i := range s.Conditions {
		s.Conditions[i].Counting = s.Conditions[i].Turns > 0
	}
}

func (s *sheet) endTurn() {
	s.raise(event{on: ruleset.OnTurnEnd})
	s.react()
	s.runOut(func(c *Condition) bool {
		if !c.Counting {
			return false
		}
		c.Counting, c.Turns = false, c.Turns-1
		return c.Turns == 0
	})
}

func (s *sheet) endRound() {
	if s.Bleeding() > 0 && s.health >= 0 && s.err == nil {
		for i := range s.Conditions {
			if c := &s.Conditions[i]; c.Sort == Bleeding {
				s.wound(s.health, c.wound(), Fact{Kind: "bleeding"})
			}
		}
		s.settle(happening{})
	}
	if s.err != nil {
		return
	}
	for _, r := range s.rules {
		if r.Pay == ruleset.PerRound && r.runsIn(s.doing) {
			s.regenerate(r)
		}
	}
	s.settle(happening{regrown: true})
	if len(s.Conditions) > 0 {
		s.together(s.payRemedies)
		s.wearOff()
	}
	s.turnBegun = false
	if s.countingDown() {
		s.DyingRounds++
		if s.DyingRounds >= s.dyingRounds {
			s.become(Dead, happening{})
			s.settle(happening{})
		}
	}
	s.raise(event{on: ruleset.OnRoundEnd})
	s.react()
}

// payRemedies pays the remedies at work.
func (s *sheet) payRemedies() {
	for i := 0; i < len(s.Conditions); i++ {
		if c := s.Conditions[i]; c.Sort == Healing && s.poolIndex(c.Pool) >= 0 {
			s.heal(s.poolIndex(c.Pool), c.Number, c.Natural, because(named(c.Name)))
		}
	}
}

func (s *sheet) countingDown() bool { return s.State == Dying && s.dyingRounds > 0 }
