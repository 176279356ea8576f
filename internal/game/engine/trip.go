package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// trip is a Journey being played, by a command or by a Trial. It lays out each character's days and nights.
type trip struct {
	g       *game
	journey Journey
	// waking is what each character does by day, and timed lists those for whom that ends with the journey.
	waking map[ID]ruleset.Activity
	timed  []ID
	// watches are the standing watch as it is being kept, and were last set for a time of span.
	watches []Watch
	span    gametime.Duration
	// unplayed are the sentries whom a trial leaves as they are, since nothing can take them off the watch.
	unplayed []ID
}

// setOut gives everybody their activity for a journey. takesTime is false if an ambush stops it at once.
func (g *game) setOut(journey Journey, takesTime bool) *trip {
	t := &trip{g: g, journey: journey, waking: map[ID]ruleset.Activity{}}
	g.each(g.everyone(), func(s *sheet) {
		switch given := slices.Contains(journey.Who, s.ID); {
		case given && !takesTime:
			s.do(journey.Activity, true)
		case given:
			s.intend(journey.Activity, true)
		case takesTime && !journey.Keep:
			s.endTimedActivity()
		}
		t.waking[s.ID] = s.Own()
		if s.Timed {
			t.timed = append(t.timed, s.ID)
		}
	})
	if t.hasWatch() {
		t.setWatch()
	}
	return t
}

func (t *trip) hasWatch() bool { return t.journey.Nights && len(t.g.Rota) > 0 }

// setWatch tells of a sentry who is passed over only by night, since one who is down by day may be up by dusk.
func (t *trip) setWatch() {
	g, night := t.g, t.g.NightLength()
	sleeps := func(c *Character) bool { return len(t.daysOf(c).Parts) > 0 }
	if night > 0 && gametime.Day-g.Clock.Until(g.Book.Night.From) < night {
		t.watches = g.keptWatches(night, sleeps)
	} else {
		t.watches, _ = g.StandingWatches(night, sleeps)
	}
}

// daysOf gives someone who is away their nights however short the journey is.
func (t *trip) daysOf(c *Character) Schedule {
	switch {
	case c.Away && !t.journey.NoSleep:
	case !t.journey.Nights:
		return Schedule{}
	case !c.Monster:
		return t.g.days(c.ID, t.waking[c.ID], t.watches)
	}
	return t.g.days(c.ID, t.waking[c.ID], nil)
}

// pass plays some more of the journey. It stops short if an observer stops any of the characters.
func (t *trip) pass(time gametime.Duration) {
	for going := true; time > 0 && going; time -= t.span {
		last := t.span
		t.span = time
		if t.hasWatch() {
			// The watch changes only at dusk, and a trial may be picked up at any hour.
			if t.g.Book.Night != nil && t.g.Clock.TimeOfDay() == t.g.Book.Night.From {
				t.setWatch()
			}
			t.span = t.rotaHolds(time, last)
		}
		going = !t.g.passTime(t.span, false, func(s *sheet) passage {
			return passage{schedule: t.daysOf(s.Character), unplayed: slices.Contains(t.unplayed, s.ID)}
		})
	}
}

// rotaHolds is how long the same sentries will keep the watch: up to the first dusk after one of them drops or wakes up.
// It looks ahead by not much more than the last rota held, so that a sentry who drops every day costs no year's trial each time.
func (t *trip) rotaHolds(most, last gametime.Duration) gametime.Duration {
	g := t.g
	if g.Book.Night == nil {
		return most
	}
	toDusk := g.Clock.Until(g.Book.Night.From)
	for _, c := range g.Present() {
		s := g.sheets[c.ID]
		if !g.IsSentry(c.ID) || slices.Contains(t.unplayed, c.ID) || (s.staysUp() && hasSentry(t.watches, c.ID)) {
			continue
		}
		if most = min(most, (2*last/gametime.Day+30)*gametime.Day+toDusk); toDusk < gametime.Day {
			// Whatever has changed by then is seen at dusk, so there is no need to look ahead.
			return min(most, toDusk)
		}
		if slices.ContainsFunc(g.Characters, func(c *Character) bool { return c.Task != nil }) {
			// Someone else may bring the sentry round, which a trial of the sentry alone would not see.
			return min(most, toDusk)
		}
		trial, standing := s.fork(), c.State == OK
		trial.byRounds, trial.inFight = false, false
		trial.ledger, trial.stride = nil, 0
		trial.observer = func() bool { return (trial.State == OK) == standing && (s.observer == nil || s.observer()) }
		// A fault here is met again, and told, in the real thing.
		var changed bool
		_ = try(func() {
			trial.followGauges()
			changed = trial.live(t.daysOf(c), most)
		})
		if changed {
			most = min(most, trial.now()-g.Clock.Elapsed+trial.clock.Until(g.Book.Night.From)%gametime.Day)
		}
	}
	return most
}
