package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// isHeld reports whether a condition's time stands still, as a mortal wound's does under lifekeeping.
func (s *sheet) isHeld(c *Condition) bool {
	written := c.Declared(s.book)
	return written != nil && written.HoldsClock && !written.HoldsDeath && s.holdsDeath(s.book, 0)
}

// holdsDeath reports whether a condition holds the countdown to death, and will at least until some moment.
func (c *Character) holdsDeath(book *ruleset.Book, until gametime.Duration) bool {
	for i := range c.Conditions {
		held := &c.Conditions[i]
		if written := held.Declared(book); written != nil && written.HoldsDeath && (until == 0 || held.Ends >= until || !held.RunsOut()) {
			return true
		}
	}
	return false
}

// knockedOut reports whether a condition keeps the character unconscious, whatever its hits.
func (s *sheet) knockedOut() bool {
	for i := range s.Conditions {
		if written := s.Conditions[i].Declared(s.book); written != nil && written.KnocksOut {
			return true
		}
	}
	return false
}

// wearsOffEvery is the time in which a condition loses 1 in the present activity, or 0 if it loses none.
func (s *sheet) wearsOffEvery(c *Condition) gametime.Duration {
	if !s.book.AnyWearsOff() {
		return 0
	}
	written := c.Declared(s.book)
	if written == nil || written.WearsOff == nil || !slices.Contains(written.WearsOffDuring, s.doing) {
		return 0
	}
	return max(s.length(written.Label, written.WearsOff, s.present()), gametime.Second)
}

// countConditions comes first in a step of time, and so goes by how things stood as that began.
func (t *timeline) countConditions(seconds gametime.Duration) {
	for i := range t.Conditions {
		c := &t.Conditions[i]
		if c.Ends > 0 && t.isHeld(c) {
			c.Ends += seconds
		}
		if t.wearsOffEvery(c) > 0 {
			c.Worn += seconds
		}
	}
}

// wearDown takes a point off each condition that has been worn long enough. The last point is its end.
func (t *timeline) wearDown() {
	var lowered []*ruleset.Condition
	for i := range t.Conditions {
		c := &t.Conditions[i]
		switch per := t.wearsOffEvery(c); {
		case per == 0 || c.Worn < per:
		case c.Number > 1:
			c.Number, c.Worn, lowered = c.Number-1, 0, append(lowered, c.Declared(t.book))
		default:
			c.Ends = t.now()
		}
	}
	for _, written := range lowered {
		if t.tells(written) {
			t.ledger.latest(t.now(), Fact{Kind: kindLowered, Name: written.Label, N: t.MarkNumber(written.ID)})
		}
		t.followMark(written)
	}
}

const kindLowered Kind = "lowered"

// followTests gives and takes the conditions that hold exactly while a test does. Triggers are held while it works.
func (s *sheet) followTests() {
	for pass, settled := 0, false; !settled; pass++ {
		settled = true
		for _, written := range s.book.Following() {
			has := s.MarkNumber(written.ID) > 0
			switch wanted := s.holds(written.Label, written.While, s.present()) && !s.isImmuneTo(written); {
			case wanted == has:
				continue
			case pass > limits.TriggerDepth:
				failf(usererror.BadRules, "for %s, the condition %s keeps coming and going (%s line %d): its while must not depend on it",
					s.Name, written.ID, written.At.File, written.At.Line)
			case wanted:
				s.mark(Condition{Name: written.ID}, ruleset.Replace)
			default:
				s.unmark(0, written.ID, allOf)
			}
			settled = false
		}
	}
}

func (s *sheet) isImmuneTo(written *ruleset.Condition) bool {
	return written != nil && slices.ContainsFunc(s.book.Immunities(), func(stat *ruleset.Stat) bool {
		return slices.ContainsFunc(s.values.kinds(stat.ID), written.Answers)
	})
}

// countFromTurn notes whose turn it is as some rounds begin, where the rules count from there.
func (s *sheet) countFromTurn(c *Condition) {
	if s.book.Round.FromTurn && s.fight != nil && c.Ends > 0 && (c.Ends-s.now())%s.book.RoundLength == 0 {
		c.From = s.fight.Current
	}
}

// awaitTurns lets what is due now last until the turn in which it began, if that turn is still to come in this round.
func (t *timeline) awaitTurns() {
	for i := range t.Conditions {
		c := &t.Conditions[i]
		if c.Ends != t.now() || c.From == "" || t.fight == nil {
			continue
		}
		// The order's own round has just ended, so every turn is to come.
		if (t.order != nil && t.order.index(c.From) >= 0) || t.fight.placeOf(c.From) == waiting {
			c.Ends, c.From, c.Until = 0, "", c.From
		}
	}
}
