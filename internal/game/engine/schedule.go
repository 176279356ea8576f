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

// Longest is the most time that counts between two parts that break it off, or gametime.Longest if none does.
func (s Schedule) Longest(counts, breaks func(Part) bool) (longest gametime.Duration) {
	if !slices.ContainsFunc(s.Parts, breaks) {
		return gametime.Longest
	}
	var run gametime.Duration
	// Twice round, for a run that spans the schedule's end.
	for _, part := range slices.Concat(s.Parts, s.Parts) {
		if breaks(part) {
			run = 0
		} else if counts(part) {
			run += part.Length
		}
		longest = max(longest, run)
	}
	return longest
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
