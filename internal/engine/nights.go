package engine

import (
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// passWithNights lets time go by, with the nights asleep for one who is active or resting.
func (s *sheet) passWithNights(time gametime.Duration) {
	night, waking, lapses := s.book.Night, s.Activity, s.Lapses
	if night == nil || (waking != rules.Active && waking != rules.Rest) {
		s.pass(time)
		return
	}
	s.stop = s.now() + time
	for s.now() < s.stop && s.err == nil {
		toDusk, toDawn := s.clock.Until(night.From), s.clock.Until(night.To)
		if toDusk < toDawn {
			s.passTo(min(s.now()+toDusk, s.stop))
			continue
		}
		s.do(rules.Sleep, false)
		if s.passTo(min(s.now()+toDawn, s.stop)); s.err == nil {
			s.do(waking, lapses)
			s.skipIdleDays()
		}
	}
	if s.err == nil {
		s.do(waking, lapses)
	}
}

// skipIdleDays jumps, from a dawn, over whole days in which only period counts would move.
func (s *sheet) skipIdleDays() {
	byDay, byNight := s.doing, s.doing
	if s.State == OK {
		byNight = rules.Sleep
	}
	idle := min(s.stop-s.now(), s.untilNextTimer()-1)
	if s.roundsMatter() {
		return
	}
	for _, r := range s.rules {
		if s.Tallies[r.index].usedToday() {
			return
		}
		if !r.runsIn(byDay) && !r.runsIn(byNight) {
			continue
		}
		if (r.canPay() && s.room(r) > 0) || s.countsOffers(r.pool, s.now()) {
			return
		}
		idle = min(idle, s.stop-s.now()-s.pools[r.pool].topUpWindow)
	}
	skip := idle / gametime.Day * gametime.Day
	s.clock.Elapsed += skip
	// A count that either half of the day breaks is at nothing each dawn.
	for _, r := range s.rules {
		if count := &s.Tallies[r.index].Count; r.Pay.Counts() && r.runsIn(byDay) && r.runsIn(byNight) {
			*count = (*count + skip) % r.per
		}
	}
}
