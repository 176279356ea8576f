package engine

import "github.com/recoup-rpg/recoup/internal/rules/ruleset"

// turnTaker plays a sheet's turns and the ends of its rounds, whether a timeline or the order of a fight brings them.
type turnTaker struct{ *sheet }

// passRound ends a round, with the turn that the character would have had if turns were being taken.
func (tt turnTaker) passRound() {
	tt.runOut(func(c *Condition) bool {
		switch {
		case c.Until == "" || (tt.order != nil && tt.order.index(c.Until) >= 0) || tt.isHeld(c):
			return false
		case c.UntilEnd && !c.Counting && c.Until == tt.holder:
			// A round from now it is the same character's turn again, and that turn has only begun.
			c.Counting = true
			return false
		}
		return true
	})
	switch {
	case tt.order != nil && tt.place != outside:
		tt.endRound()
	case tt.place == holding:
		tt.endTurn()
		tt.endRound()
		tt.beginTurn()
	case tt.place == acted:
		tt.endRound()
		tt.beginTurn()
		tt.endTurn()
	default:
		tt.beginTurn()
		tt.endTurn()
		tt.endRound()
	}
}

func (tt turnTaker) beginTurn() {
	tt.turnBegun = true
	tt.countTurn()
	tt.raise(event{on: ruleset.OnTurnStart})
	tt.react()
}

// countTurn marks the turn that is beginning as one that counts towards what is on the character now.
func (tt turnTaker) countTurn() {
	for i := range tt.Conditions {
		if c := &tt.Conditions[i]; c.Turns > 0 {
			c.Counting = !tt.isHeld(c)
		}
	}
}

func (tt turnTaker) endTurn() {
	tt.settleOwed(ruleset.Rolled, ruleset.Dropped)
	tt.raise(event{on: ruleset.OnTurnEnd})
	tt.react()
	tt.runOut(func(c *Condition) bool {
		if !c.Counting || c.Turns == 0 {
			return false
		} else if tt.isHeld(c) {
			c.Counting = false
			return false
		}
		c.Counting, c.Turns = false, c.Turns-1
		return c.Turns == 0
	})
}

func (tt turnTaker) endRound() {
	if tt.Bleeding() > 0 && tt.health >= 0 {
		for i := range tt.Conditions {
			if c := &tt.Conditions[i]; c.Sort == Bleeding {
				tt.wound(tt.health, c.wound(), Fact{Kind: KindBleeding})
			}
		}
		tt.settle(happening{})
	}
	for _, r := range tt.rules {
		if r.Pay == ruleset.PerRound && r.runsIn(tt.doing) {
			tt.regenerate(r)
		}
	}
	tt.settle(happening{regrown: true})
	if len(tt.Conditions) > 0 {
		tt.together(tt.payRemedies)
		tt.wearOff()
	}
	tt.turnBegun = false
	if tt.countingDown() {
		tt.DyingRounds++
		if tt.DyingRounds >= tt.dyingRounds {
			tt.become(Dead, happening{})
			tt.settle(happening{})
		}
	}
	tt.raise(event{on: ruleset.OnRoundEnd})
	tt.react()
}

func (tt turnTaker) payRemedies() {
	for i := 0; i < len(tt.Conditions); i++ {
		if c := tt.Conditions[i]; c.Sort == Healing && tt.poolIndex(c.Pool) >= 0 {
			tt.heal(tt.healedFor(tt.poolIndex(c.Pool)), c.Number, c.Natural, because(named(c.Name)))
		}
	}
}

func (s *sheet) countingDown() bool {
	return s.State == Dying && s.dyingRounds > 0 && !s.holdsDeath(s.book, 0)
}
