package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

// skipIdleDays jumps over whole days in which only period counts would move.
func (s *sheet) skipIdleDays(schedule Schedule, quiet *quietDays) {
	idle := min(s.stop-s.now(), s.untilNextTimer()-1)
	if idle < gametime.Day || (s.book.Injuries.Pace != nil && slices.ContainsFunc(s.Conditions, isFading)) {
		return
	}
	for _, r := range s.rules {
		ever, always := s.runsBy(schedule, r)
		// A period that every day breaks off pays tomorrow only if it paid today, dice apart.
		mayPay := (always || r.RollsDice()) && r.canPay() && s.room(r) > 0
		if s.Tallies[r.index].usedToday() || (ever && (mayPay || s.countsOffers(r.pool, s.now()))) {
			return
		}
		if ever {
			idle = min(idle, s.stop-s.now()-s.pools[r.pool].topUpWindow-gametime.Day)
		}
	}
	if idle < gametime.Day {
		return
	}
	cycle := s.repeatsAfter(quiet, schedule)
	if cycle == 0 || s.roundsMatter() {
		return
	}
	skip := idle / cycle * cycle
	if s.now()-s.Since < gametime.Day {
		s.Since += skip
	}
	s.ledger.repeatRests(s.now()-cycle, skip)
	s.clock.Elapsed += skip
	for _, r := range s.rules {
		if _, always := s.runsBy(schedule, r); always && r.Pay.Counts() {
			s.Tallies[r.index].Count = (s.Tallies[r.index].Count + skip) % r.per
		}
	}
}

// runsBy reports whether a rule runs in some part of a schedule, and in every part.
func (s *sheet) runsBy(schedule Schedule, r *rule) (ever, always bool) {
	if s.State != OK || len(schedule.Parts) == 0 {
		return r.runsIn(s.doing), r.runsIn(s.doing)
	}
	always = true
	for _, part := range schedule.Parts {
		ever, always = ever || r.runsIn(part.Activity), always && r.runsIn(part.Activity)
	}
	return ever, always
}

func isFading(c Condition) bool { return c.Fades != 0 }

// mostMornings is how far back a repeat is looked for. A rest that can be taken every 20 hours repeats after five days.
const mostMornings = 7

// quietDays holds a character as it began some days, oldest first, since its points last moved or its rules were last worked out.
type quietDays struct {
	mornings []morning
	turnover turnover
}

type morning struct {
	Character
	at gametime.Duration
}

// repeatsAfter gives the days since the character was last just as it is now, as it then will be again and again; or else 0.
func (s *sheet) repeatsAfter(quiet *quietDays, schedule Schedule) gametime.Duration {
	if now := s.turnover(); quiet.turnover != now {
		quiet.mornings, quiet.turnover = quiet.mornings[:0], now
	}
	for i := len(quiet.mornings) - 1; i >= 0; i-- {
		// skipIdleDays moves these on by itself, so they may differ.
		before := &quiet.mornings[i]
		before.Since = s.Since
		for _, r := range s.rules {
			if _, always := s.runsBy(schedule, r); always {
				before.Tallies[r.index] = s.Tallies[r.index]
			}
		}
		if before.equal(s.Character) {
			return s.now() - before.at
		}
	}
	if len(quiet.mornings) == mostMornings {
		quiet.mornings = slices.Delete(quiet.mornings, 0, 1)
	}
	quiet.mornings = slices.Grow(quiet.mornings, 1)[:len(quiet.mornings)+1]
	today := &quiet.mornings[len(quiet.mornings)-1]
	today.copyFrom(s.Character)
	today.at = s.now()
	return 0
}
