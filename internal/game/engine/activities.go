package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// do gives the character an activity of its own, at once.
func (s *sheet) do(activity ruleset.Activity, timed bool) {
	s.Paused = ""
	s.intend(activity, timed)
}

// intend is do for an activity that is about to be passed in, and so may yet give way to a sleep that was paused.
func (s *sheet) intend(activity ruleset.Activity, timed bool) {
	s.Activity, s.Pursuit, s.Timed = activity, "", timed && activity != ruleset.Active
	if !slices.Contains(ruleset.Activities, activity) {
		s.Activity, s.Pursuit = s.book.Base(activity), activity
	}
	s.settle(happening{})
}

func (s *sheet) wake() { s.do(ruleset.Active, false) }

func (s *sheet) endTimedActivity() {
	if s.Timed {
		s.intend(ruleset.Active, false)
	}
}

// rise ends a schedule. What the character was doing is paused, and keeps its counts, until the next command shows whether it goes on.
func (s *sheet) rise(paused, activity ruleset.Activity, timed bool) {
	if s.State != OK || paused == activity {
		paused = ""
	}
	s.Paused = paused
	s.intend(activity, timed)
}

// followActivity ends what a change of activity ends.
func (s *sheet) followActivity() {
	if s.State != OK {
		s.Paused = ""
	}
	doing, was := s.Doing(), s.counted
	counted := cmp.Or(s.Paused, doing)
	if doing != s.doing || counted != was {
		s.loseCounts(doing, counted)
		s.doing, s.counted = doing, counted
	}
	if counted != was {
		s.wakeLimits(was)
		s.Since, s.announced = s.now(), false
		for i, rest := range s.book.Stretches() {
			s.Rests[i].Done = s.Rests[i].Done && slices.Contains(rest.Runs, counted)
		}
	}
	if !s.announced && !s.breakingCamp() {
		s.announced = true
		s.raise(event{on: ruleset.OnActivity, subject: string(counted)})
	}
}

// breakingCamp is true until a command shows what follows a night. Nobody has rested or moved yet, so triggers hear of neither.
func (c *Character) breakingCamp() bool { return c.Paused == ruleset.Rest }

// loseCounts ends the periods that run neither in the activity now taken up nor in one that is paused.
func (s *sheet) loseCounts(doing, paused ruleset.Activity) {
	for _, r := range s.rules {
		tally := &s.Tallies[r.index]
		if tally.Count == 0 || r.runsIn(doing) || r.runsIn(paused) {
			continue
		}
		// What is left over after whole periods is no broken one.
		if r.canPay() && s.room(r) > 0 && s.now()-s.Since <= tally.Count {
			s.ledger.broken(r, tally.Count, s.book.Base(s.counted))
		}
		tally.Count, tally.Offered = 0, exact.Number{}
	}
}

// waitsForWaking reports whether a rule's daily limit holds on through the new day, in an activity.
func (s *sheet) waitsForWaking(r *rule, activity ruleset.Activity) bool {
	if !r.LimitWaits || !r.runsIn(activity) {
		return false
	}
	base := s.book.Base(activity)
	return base == ruleset.Sleep || base == ruleset.Meditate
}

// wakeLimits starts again the daily limits whose new day came during the sleep that has just ended.
func (s *sheet) wakeLimits(was ruleset.Activity) {
	for _, r := range s.rules {
		if s.waitsForWaking(r, was) && gametime.Day-s.clock.Until(s.book.Day.Begins) < (s.now()-s.Since)%gametime.Day {
			s.Tallies[r.index].newDay()
		}
	}
}

// renewLimits is the last thing in a second.
func (t *timeline) renewLimits() {
	newDay := t.clock.TimeOfDay() == t.book.Day.Begins
	for i := 0; newDay && i < len(t.Pools); i++ {
		if t.Pools[i].awaitsDay() {
			t.refill(&t.Pools[i], Fact{Kind: "new_day"})
		}
	}
	for _, r := range t.rules {
		if !r.limited {
			continue
		}
		if tally := &t.Tallies[r.index]; tally.NotBefore <= t.now() {
			tally.NotBefore = 0
		}
		due := newDay
		if t.waitsForWaking(r, t.doing) && t.now() > t.Since {
			due = (t.now()-t.Since)%gametime.Day == 0
		}
		if due {
			t.Tallies[r.index].newDay()
		}
	}
}

// untilRenewal is the time to the next moment at which a rule's limit may start again.
func (t *timeline) untilRenewal(r *rule) gametime.Duration {
	if t.waitsForWaking(r, t.doing) {
		return gametime.Day - (t.now()-t.Since)%gametime.Day
	}
	return t.clock.Until(t.book.Day.Begins)
}
