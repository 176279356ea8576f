package engine

import (
	"reflect"
	"slices"

	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// Schedule is how one character spends its time. Nights, camps, journeys, routines and plans are all laid out as one.
type Schedule struct {
	// Parts follow one another from Began, over and over. With none, the character goes on as it is.
	Parts []Part
	// Began is a time since the campaign's start.
	Began gametime.Duration
}

type Part struct {
	Activity rules.Activity
	Length   gametime.Duration
}

// Cycle is the time after which it repeats.
func (s Schedule) Cycle() (length gametime.Duration) {
	for _, part := range s.Parts {
		length += part.Length
	}
	return length
}

// at gives the part that a moment falls in, and what is left of it.
func (s Schedule) at(moment gametime.Duration) (int, gametime.Duration) {
	cycle := s.Cycle()
	into := ((moment-s.Began)%cycle + cycle) % cycle
	i := 0
	for ; into >= s.Parts[i].Length; i++ {
		into -= s.Parts[i].Length
	}
	return i, s.Parts[i].Length - into
}

// Watch is a part of a night. With no sentries, everybody sleeps.
type Watch struct {
	Sentries []ID              `json:"sentries,omitempty"`
	Length   gametime.Duration `json:"length"`
}

// NightOf is one party member's share of some watches.
func NightOf(id ID, watches []Watch) (parts []Part) {
	for _, watch := range watches {
		activity := rules.Sleep
		if slices.Contains(watch.Sentries, id) {
			activity = rules.Watch
		}
		if last := len(parts) - 1; last >= 0 && activity == rules.Sleep && parts[last].Activity == activity {
			parts[last].Length += watch.Length
		} else {
			parts = append(parts, Part{activity, watch.Length})
		}
	}
	return parts
}

// NightLength is the length of the ruleset's night, or 0 if it has none.
func NightLength(book *rules.Book) gametime.Duration {
	if book.Night == nil {
		return 0
	}
	return (book.Night.To - book.Night.From + gametime.Day) % gametime.Day
}

// Days lays out the ruleset's nights, with these watches if any, for one who is active or resting by day. Anyone else goes on as it is.
func (s *State) Days(id ID, waking rules.Activity, watches []Watch) Schedule {
	night := NightLength(s.Book)
	if base := s.Book.Base(waking); night == 0 || (base != rules.Active && base != rules.Rest) {
		return Schedule{}
	}
	if len(watches) == 0 {
		watches = []Watch{{Length: night}}
	}
	return Schedule{append(NightOf(id, watches), Part{waking, gametime.Day - night}), s.Book.Night.From - s.Clock.Start}
}

// live passes time by a schedule. It stops short if the sheet's watch says so.
func (s *sheet) live(schedule Schedule, time gametime.Duration) {
	s.stop, s.halted = s.now()+time, false
	if len(schedule.Parts) == 0 {
		s.passTo(s.stop)
		return
	}
	var yesterday daySeen
	i, left := schedule.at(s.now())
	// Picked up in mid-part, it leaves alone one who came round and sleeps on.
	midway := left < schedule.Parts[i].Length && s.following == schedule.Parts[i].Activity
	for s.now() < s.stop && s.going() {
		if i == 0 && left == schedule.Parts[0].Length && schedule.Cycle() == gametime.Day {
			s.skipIdleDays(schedule, &yesterday)
		}
		if s.following = schedule.Parts[i].Activity; !midway && s.now() < s.stop {
			s.do(s.following, false)
		}
		s.passTo(min(s.now()+left, s.stop))
		i, midway = (i+1)%len(schedule.Parts), false
		left = schedule.Parts[i].Length
	}
}

// daySeen is a character at the start of a day, and how much had happened to it by then.
type daySeen struct {
	*Character
	at    gametime.Duration
	moved int
}

// skipIdleDays jumps over whole days in which only period counts would move.
func (s *sheet) skipIdleDays(schedule Schedule, yesterday *daySeen) {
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
	if idle < gametime.Day || !s.sameAs(yesterday, schedule) || s.roundsMatter() {
		return
	}
	skip := idle / gametime.Day * gametime.Day
	if s.now()-s.Since < gametime.Day {
		s.Since += skip
	}
	s.ledger.repeatDay(s.now(), skip)
	s.clock.Elapsed += skip
	for _, r := range s.rules {
		if _, always := s.runsBy(schedule, r); always && r.Pay.Counts() {
			s.Tallies[r.index].Count = (s.Tallies[r.index].Count + skip) % r.per
		}
	}
}

// runsBy reports whether a rule runs in some part of a schedule, and in every part.
func (s *sheet) runsBy(schedule Schedule, r *rule) (ever, always bool) {
	if s.State != OK {
		return r.runsIn(s.doing), r.runsIn(s.doing)
	}
	always = true
	for _, part := range schedule.Parts {
		ever, always = ever || r.runsIn(part.Activity), always && r.runsIn(part.Activity)
	}
	return ever, always
}

func isFading(c Condition) bool { return c.Fades != 0 }

// sameAs reports whether the last day moved no points, threw no dice, and left all else as it was, as every later day then will.
func (s *sheet) sameAs(yesterday *daySeen, schedule Schedule) bool {
	before := *yesterday
	// Most days that are not idle say so here, at no cost.
	if *yesterday = (daySeen{at: s.now(), moved: s.moved}); before.at != s.now()-gametime.Day || before.moved != s.moved {
		return false
	}
	if yesterday.Character = s.clone(); before.Character == nil {
		return false
	}
	before.Since = s.Since
	for _, r := range s.rules {
		if _, always := s.runsBy(schedule, r); always {
			before.Tallies[r.index] = s.Tallies[r.index]
		}
	}
	return reflect.DeepEqual(before.Character, yesterday.Character)
}
