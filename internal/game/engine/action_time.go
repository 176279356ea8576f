package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// SetActivity gives an activity that lasts until another is given. No time passes.
type SetActivity struct {
	Who      []ID
	Activity ruleset.Activity
}

func (a SetActivity) play(g *game) {
	g.each(a.Who, func(s *sheet) {
		if s.Pursuit != a.Activity && s.book.Pursuit(a.Activity) != nil {
			s.tell(Fact{Kind: "doing", Activity: a.Activity})
		}
		s.do(a.Activity, false)
	})
}

// Pass moves the clock for everybody. Those in Who, if any, are given Activity for that time.
type Pass struct {
	Time     gametime.Duration
	Who      []ID
	Activity ruleset.Activity
	NoSleep  bool
	// Keep lets an activity go on after its time is up.
	Keep   bool
	Anyway bool
	// Ambush is how far in it is stopped, or nil.
	Ambush *gametime.Duration
}

// Journey is a Pass under way, or what an ambush left of one.
type Journey struct {
	Left     gametime.Duration `json:"left"`
	Who      []ID              `json:"who,omitempty"`
	Activity ruleset.Activity  `json:"activity,omitempty"`
	// Nights is true if the whole was long enough to have them.
	Nights  bool `json:"nights,omitempty"`
	NoSleep bool `json:"no_sleep,omitempty"`
	Keep    bool `json:"keep,omitempty"`
	// Lasts keeps it from expiring while it is interrupted.
	Lasts bool `json:"lasts,omitempty"`
}

// IsMarch reports whether the time is spent getting somewhere, so that no amount of waiting makes up for it.
func (j *Journey) IsMarch(book *ruleset.Book) bool {
	return j.Activity != "" && book.Base(j.Activity) == ruleset.Active
}

func (a Pass) journey() Journey {
	nights := a.Time >= gametime.Day && !a.NoSleep
	return Journey{Left: a.Time, Who: a.Who, Activity: a.Activity, Nights: nights, NoSleep: a.NoSleep, Keep: a.Keep}
}

func (a Pass) play(g *game) {
	g.checkDanger(a.Anyway, a.Time)
	if a.Time >= NightLength(g.Book)/2 && a.Time >= gametime.Hour {
		g.noteNeglect()
		defer g.noteStillOwed()
	}
	journey := a.journey()
	journey.Lasts = journey.IsMarch(g.Book)
	broken := g.Night
	g.travel(journey, a.Ambush)
	// The same thing done afresh is easily taken for the rest of the journey.
	switch left := g.Interrupted(); {
	case g.Night != broken || left == nil || left.Journey == nil:
	case len(a.Who) > 0 && left.Journey.Activity == a.Activity:
		g.note(Fact{Kind: "not_the_journey", Time: left.Left()})
	case a.Time >= gametime.Day:
		g.noteWaitingMarch()
	}
}

func (g *game) travel(journey Journey, ambush *gametime.Duration) {
	time := journey.Left
	if ambush != nil && *ambush >= time {
		refuse("an ambush after %s would miss a journey of %s: make it earlier", *ambush, time)
	} else if ambush != nil {
		time = *ambush
	}
	trip := g.setOut(journey, time > 0)
	trip.pass(time)
	g.each(g.everyone(), func(s *sheet) {
		s.endDays(trip.daysOf(s.Character), trip.waking[s.ID], slices.Contains(trip.timed, s.ID), time)
		inspector{s}.noteObstacles(false)
	})
	journey.Left -= time
	if ambush != nil {
		g.ambush(g.restOfNight(journey, trip.watches))
	}
}

// endDays puts a character back to what it does by day.
func (s *sheet) endDays(days Schedule, waking ruleset.Activity, timed bool, time gametime.Duration) {
	if len(days.Parts) == 0 || time == 0 {
		return
	}
	last := len(days.Parts) - 1
	next, left := days.at(s.now())
	if atDawn := next == last && left == days.Parts[last].Length; atDawn || s.following == waking {
		s.do(waking, timed)
	} else {
		s.rise(s.doing, waking, timed)
	}
}

// Rounds moves the clock by some rounds' length.
type Rounds struct {
	Count int64
	// Keep lets an activity go on after its time is up.
	Keep bool
}

func (a Rounds) play(g *game) {
	time := gametime.Duration(a.Count) * g.Book.RoundLength
	if time > gametime.Longest {
		failf(usererror.TooLarge, "%d rounds is too long: the limit is %d years", a.Count, limits.Years)
	}
	g.passTime(time, true, func(s *sheet) passage { return s.goOn(time, a.Keep, true) })
}

// goOn is for one who is given nothing to do.
func (s *sheet) goOn(time gametime.Duration, keep, inRounds bool) passage {
	if time > 0 && !keep {
		s.endTimedActivity()
	}
	var days Schedule
	waking, timed := s.Own(), s.Timed
	if s.Away {
		days = (&State{Book: s.book, Clock: s.clock}).days(s.ID, waking, nil)
	}
	return passage{schedule: days, end: func() {
		s.endDays(days, waking, timed, time)
		inspector{s}.noteObstacles(inRounds)
	}}
}

// passage is how one character spends some time. end may be nil.
type passage struct {
	schedule Schedule
	end      func()
	// unplayed leaves the character as it is.
	unplayed bool
}

// passTime has everybody live through the same time, each in its own way. It reports whether an observer stopped one of them.
func (g *game) passTime(time gametime.Duration, byRounds bool, begin func(*sheet) passage) (halted bool) {
	if g.Clock.Elapsed+time > limits.ClockYears*gametime.Year {
		failf(usererror.TooLarge, "the campaign would be too old: the limit is %d game years", limits.ClockYears)
	}
	if g.Fight != nil && time > 0 {
		g.Fight.Lull = !byRounds
	}
	g.budget.total += time * gametime.Duration(len(g.Characters))
	everyone, passages := g.everyone(), make([]passage, 0, len(g.Characters))
	for first := true; first || time > 0; first = false {
		part, i := time, 0
		if !halted {
			part = g.untilTask(time)
		}
		g.each(everyone, func(s *sheet) {
			if first {
				passages = append(passages, begin(s))
			}
			s.opened, s.byRounds = s.now(), byRounds
			halted = halted || (!passages[i].unplayed && s.live(passages[i].schedule, part))
			s.opened, i = s.now(), i+1
			g.budget.done += part
		})
		if time -= part; !halted {
			halted = g.moveClock(part)
		}
	}
	for i, passage := range passages {
		if passage.end != nil {
			g.each(everyone[i:i+1], func(*sheet) { passage.end() })
		}
	}
	return halted
}

// moveClock brings the table's clock up to the characters', and reports whether an observer stops at what a task did.
func (g *game) moveClock(time gametime.Duration) (halted bool) {
	round := g.Book.RoundLength
	before := g.Clock.Elapsed / round
	if g.Clock = g.Clock.After(time); g.Fight != nil {
		g.Fight.Round += int64(g.Clock.Elapsed/round - before)
	}
	if !slices.ContainsFunc(g.Characters, func(c *Character) bool { return c.Task != nil }) {
		return false
	}
	g.endTasks(g.Clock.Elapsed%round == 0)
	observer := g.sheets[g.Characters[0].ID].observer
	return observer != nil && !observer()
}
