package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// SetActivity gives an activity that lasts until another is given. No time passes.
type SetActivity struct {
	Who      []ID
	Activity rules.Activity
}

func (a SetActivity) play(g *game) error {
	return g.each(a.Who, func(s *sheet) error {
		s.do(a.Activity, false)
		return nil
	})
}

// Pass moves the clock for everybody. Those in Who, if any, are given Activity for that time.
type Pass struct {
	Time     gametime.Duration
	Who      []ID
	Activity rules.Activity
	NoSleep  bool
	// Keep lets no activity lapse.
	Keep   bool
	Anyway bool
}

func (a Pass) play(g *game) error {
	if err := g.checkDanger(a.Anyway); err != nil {
		return err
	}
	return g.passTime(a.Time, func(s *sheet) {
		if slices.Contains(a.Who, s.ID) {
			s.do(a.Activity, true)
		} else if a.Time > 0 && !a.Keep {
			s.lapse()
		}
		if a.Time >= gametime.Day && !a.NoSleep {
			s.passWithNights(a.Time)
		} else {
			s.pass(a.Time)
		}
		s.afterTime(false)
	})
}

// Rounds moves the clock by some rounds' length.
type Rounds struct{ Count int64 }

func (a Rounds) play(g *game) error {
	time := gametime.Duration(a.Count) * g.Book.RoundLength
	if time > gametime.Longest {
		return refusal.New(refusal.TooLarge, "%d rounds is too long: the limit is %d years", a.Count, limits.Years)
	}
	return g.passTime(time, func(s *sheet) {
		s.lapse()
		s.pass(time)
		s.afterTime(true)
	})
}

// passTime has everybody live through the same time, each in its own way.
func (g *game) passTime(time gametime.Duration, live func(*sheet)) error {
	if g.Clock.Elapsed+time > limits.ClockYears*gametime.Year {
		return refusal.New(refusal.TooLarge, "the campaign would be too old: the limit is %d game years", limits.ClockYears)
	}
	err := g.each(g.everyone(), func(s *sheet) error {
		live(s)
		return nil
	})
	before := g.Clock.Elapsed / g.Book.RoundLength
	if g.Clock = g.Clock.After(time); g.Fight != nil {
		g.ownFight().Round += int64(g.Clock.Elapsed/g.Book.RoundLength - before)
	}
	return err
}

func (s *sheet) lapse() {
	if s.Lapses {
		s.wake()
	}
}

func (s *sheet) afterTime(inRounds bool) {
	if s.err == nil {
		s.noteObstacles(inRounds)
	}
}
