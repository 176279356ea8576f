package engine

import (
	"reflect"
	"slices"

	"github.com/recoup-rpg/recoup/internal/gametime"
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

// longestCycle is the most days over which a repeat is looked for. A rest that comes round every 20 hours repeats after five.
const longestCycle = 7

// quietDays is a character at the start of each of the last days in a row that moved no points.
type quietDays struct {
	// mornings has the latest first, which was at last.
	mornings []*Character
	last     gametime.Duration
	moved    int
}

// repeatsAfter gives the days since the character was last just as it is now, as it then will be again and again; or else 0.
func (s *sheet) repeatsAfter(quiet *quietDays, schedule Schedule) gametime.Duration {
	// Most days that are not idle say so here, at no cost.
	if quiet.last != s.now()-gametime.Day || quiet.moved != s.moved {
		*quiet = quietDays{last: s.now(), moved: s.moved}
		return 0
	}
	today, earlier := s.clone(), quiet.mornings
	quiet.last = s.now()
	quiet.mornings = append([]*Character{today}, earlier[:min(len(earlier), longestCycle-1)]...)
	for i, before := range earlier {
		before.Since = s.Since
		for _, r := range s.rules {
			if _, always := s.runsBy(schedule, r); always {
				before.Tallies[r.index] = s.Tallies[r.index]
			}
		}
		if reflect.DeepEqual(before, today) {
			return gametime.Duration(i+1) * gametime.Day
		}
	}
	return 0
}
