package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// pass lets time go by in the character's present activity.
func (s *sheet) pass(time gametime.Duration) {
	s.stop = s.now() + time
	s.passTo(s.stop)
}

func (s *sheet) passTo(moment gametime.Duration) {
	// Each round of bleeding is a step, so an endless one can be refused before the work is done.
	if s.watch == nil && s.bleedsForever() && int64((s.stop-s.now())/s.book.RoundLength) > int64(*s.steps) {
		s.fail(s.tooManySteps())
	}
	for s.now() < moment && s.err == nil {
		if *s.steps--; *s.steps < 0 {
			s.fail(s.tooManySteps())
			return
		}
		if s.monitor != nil && *s.steps%256 == 0 {
			s.fail(s.monitor(int64(limits.Steps-*s.steps), limits.Steps))
		}
		s.step(s.nextJump(moment - s.now()))
		if s.watch != nil && s.err == nil && !s.watch() {
			return
		}
	}
}

func (s *sheet) bleedsForever() bool {
	diesOfIt := s.death.drawn || s.diesWhenFelled(happening{}) || (s.dying.drawn && (s.dyingRounds > 0 || (s.Monster && s.book.Dying.MonstersDie)))
	return s.Bleeding > 0 && !diesOfIt
}

func (s *sheet) tooManySteps() error {
	mend := "pass less time at once"
	if s.Bleeding > 0 {
		mend = "stanch " + phrase.Typed(s.Name) + " first, or " + mend
	}
	return refusal.New(refusal.TooLarge, "too much happens to %s in that time (the limit is %d steps): %s", s.Name, limits.Steps, mend)
}

// step plays some seconds, of which only the last may hold anything but steady
// accrual. With one second it is the rules' own definition of a second.
func (s *sheet) step(seconds gametime.Duration) {
	s.clock.Elapsed += seconds
	s.ledger.spent(s.doing, seconds)
	for _, r := range s.rules {
		if count := &s.Tallies[r.index].Count; r.Pay.Counts() && r.runsIn(s.doing) {
			// Periods that end inside a jump had nothing to pay.
			*count = (*count+seconds-1)%r.per + 1
		}
	}
	for _, r := range s.rules {
		if r.Pay == rules.Smooth && r.runsIn(s.doing) {
			s.accrue(r, seconds)
		}
	}
	s.settle(happening{natural: true})
	if s.now()%s.book.RoundLength == 0 {
		s.endRound()
	}
	s.payPeriods()
	s.expire()
	if s.clock.TimeOfDay() == s.book.Day.Begins {
		for i := range s.Tallies {
			s.Tallies[i].PaymentsToday, s.Tallies[i].PointsToday = 0, exact.Number{}
		}
	}
}

func (s *sheet) endRound() {
	if s.Bleeding > 0 && s.health >= 0 {
		s.wound(s.health, Wound{Points: s.Bleeding}, "bleeding")
		s.settle(happening{})
	}
	for _, r := range s.rules {
		if r.Pay == rules.PerRound && r.runsIn(s.doing) {
			s.regenerate(r)
		}
	}
	s.settle(happening{})
	if len(s.Stuns) > 0 {
		if s.Stuns[0].Rounds--; s.Stuns[0].Rounds == 0 {
			s.Stuns = s.Stuns[1:]
		}
		if len(s.Stuns) == 0 {
			s.ledger.event(s.now(), "is no longer stunned")
		}
	}
	if s.countingDown() {
		if s.DyingRounds++; s.DyingRounds >= s.dyingRounds {
			s.become(Dead, happening{})
			s.settle(happening{})
		}
	}
}

func (s *sheet) countingDown() bool { return s.State == Dying && s.dyingRounds > 0 }

// expire ends the boosts, regrows the limbs and fades the injuries that are due.
func (s *sheet) expire() {
	var ended []string
	s.Boosts = slices.DeleteFunc(s.Boosts, func(boost Boost) bool {
		if boost.Ends == s.now() {
			ended = append(ended, boost.Name)
			s.ledger.event(s.now(), "loses the boost "+boost.Name)
		}
		return boost.Ends == s.now()
	})
	if len(ended) > 0 && s.restate(phrase.Join(ended, "and")+" ended") != nil {
		return
	}
	s.Limbs = slices.DeleteFunc(s.Limbs, func(limb Limb) bool {
		if limb.Regrows == s.now() {
			s.ledger.event(s.now(), "regrows the "+limb.Name)
		}
		return limb.Regrows == s.now()
	})
	for i := range s.Injuries {
		if injury := &s.Injuries[i]; injury.Fades == s.now() {
			injury.Penalty -= (injury.Penalty + injury.Days - 1) / injury.Days
			injury.Days--
			injury.Fades += s.book.Injuries.FadeEvery
			if injury.Penalty == 0 {
				s.ledger.event(s.now(), "is over the "+injury.Name)
			}
		}
	}
	s.Injuries = slices.DeleteFunc(s.Injuries, func(injury Injury) bool { return injury.Penalty == 0 })
}
