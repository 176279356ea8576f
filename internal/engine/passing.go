package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// budget is what one command may still do, shared by its sheets.
type budget struct {
	// left is in steps.
	left    int
	monitor Monitor
	// done and total are the seconds that all characters have lived, and will.
	done, total gametime.Duration
	unheard     int
}

func newBudget() *budget { return &budget{left: limits.Steps} }

// charge counts steps against the limit, and lets the monitor have its say.
func (s *sheet) charge(steps int) {
	b := s.budget
	b.left -= steps
	if b.left < 0 {
		s.fail(s.tooManySteps())
	}
	b.unheard += steps
	if b.monitor != nil && b.unheard >= 500 {
		b.unheard = 0
		s.fail(b.monitor(int64(min(b.done+s.now()-s.opened, b.total)), int64(b.total)))
	}
}

func (s *sheet) going() bool { return s.err == nil && !s.halted }

func (s *sheet) passTo(until gametime.Duration) {
	// Each round of bleeding is a step, so an endless one can be refused before the work is done.
	if s.observer == nil && s.bleedsForever() && int64((s.stop-s.now())/s.book.RoundLength) > int64(s.budget.left) {
		s.fail(s.tooManySteps())
	}
	if s.Lingers != "" && s.now() < until {
		s.Lingers = ""
		s.settle(happening{})
	}
	for s.now() < until && s.going() {
		if s.beforeTime(); s.err != nil {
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
func (s *sheet) outlived() *rules.Condition {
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

func (s *sheet) bleedsForever() bool {
	if s.Bleeding() == 0 || s.book.MayStop() {
		return false
	}
	diesDying := s.dying.drawn && (s.dyingRounds > 0 || (s.Monster && s.book.Dying.MonstersDie))
	return !s.death.drawn && !s.diesWhenFelled(happening{}) && !diesDying
}

func (s *sheet) tooManySteps() error {
	fix := "pass less time at once"
	if s.Bleeding() > 0 {
		fix = "stanch " + phrase.Typed(s.Name) + " first, or " + fix
	}
	return refusal.New(refusal.TooLarge, "too much happens to %s in that time (the limit is %d steps): %s", s.Name, limits.Steps, fix)
}

// advance plays some seconds, of which only the last may hold anything but steady
// accrual. With one second it is the rules' own definition of a second.
func (s *sheet) advance(seconds gametime.Duration) {
	s.clock.Elapsed += seconds
	s.ledger.spent(s.book, s.doing, seconds)
	s.countRests(seconds)
	running := 0
	for _, r := range s.rules {
		if !r.runsIn(s.doing) {
			continue
		}
		if running++; r.Pay.Counts() {
			// Periods that end inside a jump had nothing to pay.
			count := &s.Tallies[r.index].Count
			*count = (*count+seconds-1)%r.per + 1
		}
	}
	for _, r := range s.rules {
		if r.Pay == rules.Smooth && r.runsIn(s.doing) {
			s.accrue(r, seconds)
		}
	}
	s.charge(rules.StepCost(running, len(s.rules)+len(s.Rests)+len(s.book.Triggers)))
	s.settle(happening{natural: true})
	if s.now()%s.book.RoundLength == 0 && s.err == nil {
		s.passRound()
	}
	for _, phase := range [...]func(*sheet){(*sheet).payPeriods, (*sheet).finishRests, (*sheet).expire, (*sheet).renewLimits} {
		if s.err == nil {
			phase(s)
		}
	}
}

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
	s.raise(event{on: rules.OnTurnStart})
	s.react()
}

// countTurn marks the turn that is beginning as one that counts towards what is on the character now.
func (s *sheet) countTurn() {
	for i := range s.Conditions {
		s.Conditions[i].Counting = s.Conditions[i].Turns > 0
	}
}

func (s *sheet) endTurn() {
	s.raise(event{on: rules.OnTurnEnd})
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
	if rate := s.Bleeding(); rate > 0 && s.health >= 0 && s.err == nil {
		s.wound(s.health, Wound{Points: rate}, "bleeding")
		s.settle(happening{})
	}
	if s.err != nil {
		return
	}
	for _, r := range s.rules {
		if r.Pay == rules.PerRound && r.runsIn(s.doing) {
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
		s.roundChanges++
		if s.DyingRounds++; s.DyingRounds >= s.dyingRounds {
			s.become(Dead, happening{})
			s.settle(happening{})
		}
	}
	s.raise(event{on: rules.OnRoundEnd})
	s.react()
}

// payRemedies pays the remedies at work.
func (s *sheet) payRemedies() {
	for i := 0; i < len(s.Conditions); i++ {
		if c := s.Conditions[i]; c.Sort == Mending && s.poolIndex(c.Pool) >= 0 {
			s.heal(s.poolIndex(c.Pool), c.Number, c.Natural, because(c.Name))
		}
	}
}

func (s *sheet) countingDown() bool { return s.State == Dying && s.dyingRounds > 0 }

// expire fades the injuries and ends the conditions that are due.
func (s *sheet) expire() {
	for i := range s.Conditions {
		if s.Conditions[i].Fades == s.now() {
			s.fade(&s.Conditions[i])
		}
	}
	s.runOut(func(c *Condition) bool { return c.Ends == s.now() })
}
