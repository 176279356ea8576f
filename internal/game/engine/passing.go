package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func (s *sheet) going() bool { return s.err == nil && !s.halted }

func (s *sheet) passTo(until gametime.Duration) {
	// Each round of bleeding is a step, so an endless one can be refused before the work is done.
	if s.observer == nil && s.bleedsForever() && int64((s.stop-s.now())/s.book.RoundLength) > int64(s.budget.left) {
		s.fail(s.tooManySteps())
	}
	if s.Paused != "" && s.now() < until {
		s.Paused = ""
		s.settle(happening{})
	}
	for s.now() < until && s.going() {
		s.beforeTime()
		if s.err != nil {
			return
		}
		if !s.runLikeRounds(until) {
			s.advance(s.nextJump(until - s.now()))
		}
		s.halted = s.observer != nil && s.err == nil && !s.observer()
	}
}

// beforeTime is what follows from time being about to pass in the present activity.
func (s *sheet) beforeTime() {
	// The end of one may set off a trigger that gives another.
	for depth := 0; s.err == nil; depth++ {
		outlived := s.outlived()
		if outlived == nil {
			break
		}
		if depth > limits.TriggerDepth {
			s.failOnLoop(limits.TriggerDepth, "in a row", outlived.ID, outlived.At)
		}
		s.runOut(s.cannotLast)
	}
	if s.book.Injuries.Pace != nil {
		s.notePace()
	}
}

// outlived gives the first condition that does not last in the present activity, or nil.
func (s *sheet) outlived() *ruleset.Condition {
	for i := range s.Conditions {
		if s.cannotLast(&s.Conditions[i]) {
			return s.Conditions[i].Declared(s.book)
		}
	}
	return nil
}

func (s *sheet) cannotLast(c *Condition) bool {
	written := c.Declared(s.book)
	return written != nil && len(written.LastsWhile) > 0 && !slices.Contains(written.LastsWhile, s.doing)
}

// advance plays some seconds, of which only the last may hold anything but steady
// accrual. With one second it is the rules' own definition of a second.
func (s *sheet) advance(seconds gametime.Duration) {
	s.clock.Elapsed, s.lastStep = s.now()+seconds, seconds
	moved := s.pointsMoved
	s.ledger.spent(s.book, s.doing, seconds)
	s.countRests(seconds)
	running := 0
	for _, r := range s.rules {
		if !r.runsIn(s.doing) {
			continue
		}
		running++
		if r.Pay.Counts() {
			// Periods that end inside a jump had nothing to pay.
			count := &s.Tallies[r.index].Count
			*count = (*count+seconds-1)%r.per + 1
		}
	}
	for _, r := range s.rules {
		if r.Pay == ruleset.Smooth && r.runsIn(s.doing) {
			s.accrue(r, seconds)
		}
	}
	s.charge(ruleset.StepCost(running, len(s.rules)+len(s.Rests)+len(s.book.Triggers)))
	s.settle(happening{natural: true})
	// Where the ends of rounds were passed over as idle, so is the last of them, unless points have just moved.
	idle := seconds > s.book.RoundLength && s.pointsMoved == moved && s.order == nil
	if s.now()%s.book.RoundLength == 0 && s.err == nil && !idle {
		s.passRound()
	}
	for _, phase := range [...]func(*sheet){(*sheet).payPeriods, (*sheet).finishRests, (*sheet).expire, (*sheet).renewLimits} {
		if s.err == nil {
			phase(s)
		}
	}
}

// expire fades the injuries and ends the conditions that are due.
func (s *sheet) expire() {
	for i := range s.Conditions {
		if s.Conditions[i].Fades == s.now() {
			s.fade(&s.Conditions[i])
		}
	}
	s.runOut(func(c *Condition) bool { return c.Ends == s.now() })
}
