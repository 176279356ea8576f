package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Schedule is how one character spends its time. Nights, camps, journeys, routines and plans are all laid out as one.
type Schedule struct {
	// Parts follow one another from Began, over and over. With none, the character goes on as it is.
	Parts []Part
	// Began is a time since the campaign's start.
	Began gametime.Duration
}

type Part struct {
	Activity ruleset.Activity
	Length   gametime.Duration
}

// Cycle is the time after which it repeats.
func (s Schedule) Cycle() (length gametime.Duration) {
	for _, part := range s.Parts {
		length += part.Length
	}
	return length
}

func (s Schedule) has(activity ruleset.Activity) bool {
	return slices.ContainsFunc(s.Parts, func(part Part) bool { return part.Activity == activity })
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

// hasNights reports whether one who spends the day like this sleeps at night.
func hasNights(book *ruleset.Book, waking ruleset.Activity) bool {
	base := book.Base(waking)
	return NightLength(book) > 0 && (base == ruleset.Active || base == ruleset.Rest)
}

// days lays out the ruleset's nights, with these watches if any, for one who is active or resting by day. Anyone else goes on as it is.
func (s *State) days(id ID, waking ruleset.Activity, watches []Watch) Schedule {
	if !hasNights(s.Book, waking) {
		return Schedule{}
	}
	if len(watches) == 0 {
		watches = []Watch{{Length: NightLength(s.Book)}}
	}
	return Schedule{append(NightOf(id, watches), Part{waking, gametime.Day - lengthOf(watches)}), s.Book.Night.From - s.Clock.Start}
}

// live passes time by a schedule. It stops short if the sheet's observer says so.
func (s *sheet) live(schedule Schedule, time gametime.Duration) {
	s.stop, s.halted = s.now()+time, false
	s.sleepless = schedule.has(ruleset.Watch) && !schedule.has(ruleset.Sleep)
	if len(schedule.Parts) == 0 {
		s.keepOn()
		return
	}
	var quiet quietDays
	i, left := schedule.at(s.now())
	// Picked up in mid-part, it leaves alone one who came round and sleeps on.
	midway := left < schedule.Parts[i].Length && s.following == schedule.Parts[i].Activity
	for s.now() < s.stop && s.going() {
		if i == 0 && left == schedule.Parts[0].Length && schedule.Cycle() == gametime.Day {
			s.skipIdleDays(schedule, &quiet)
		}
		s.following = schedule.Parts[i].Activity
		if !midway && s.now() < s.stop {
			s.do(s.following, false)
		}
		s.passTo(min(s.now()+left, s.stop))
		i, midway = (i+1)%len(schedule.Parts), false
		left = schedule.Parts[i].Length
	}
}

// keepOn passes the time in the present activity. Rests come round even for one who needs nothing, so a long time is taken
// in whole days, of which the idle can be skipped. Not so under an observer, which would count those stops among its steps.
func (s *sheet) keepOn() {
	var quiet quietDays
	for len(s.Rests) > 0 && s.observer == nil && s.stop-s.now() > gametime.Week && s.going() {
		days := max(s.nextJump(s.stop-s.now())/gametime.Day, 1)
		s.passTo(s.now() + days*gametime.Day)
		if s.going() {
			s.skipIdleDays(Schedule{}, &quiet)
		}
	}
	if s.going() {
		s.passTo(s.stop)
	}
}
