package engine

import (
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// budget is what one command may still do, shared by its sheets.
type budget struct {
	// left is in steps.
	left    int
	monitor Monitor
	// done and total are the seconds that all characters have lived, and will.
	done, total gametime.Duration
	unheard     int
	// told is the bytes that tell steps have put into the explanations.
	told int
}

func newBudget() *budget { return &budget{left: limits.Steps} }

// charge counts steps against the limit, and lets the monitor have its say.
func (s *sheet) charge(steps int) {
	b := s.budget
	b.left -= steps
	if b.left < 0 {
		fail(s.tooManySteps())
	}
	b.unheard += steps
	if b.monitor != nil && b.unheard >= 500 {
		b.unheard = 0
		check(b.monitor(int64(min(b.done+s.now()-s.opened, b.total)), int64(b.total)))
	}
}

func (t *timeline) bleedsForever() bool {
	if t.Bleeding() == 0 || t.book.MayStop() {
		return false
	}
	diesDying := t.dying.drawn && (t.dyingRounds > 0 || (t.Monster && t.book.Dying.MonstersDie))
	return !t.death.drawn && !t.diesWhenFelled(happening{}) && !diesDying
}

func (s *sheet) tooManySteps() error {
	fix := "pass less time at once"
	if s.Bleeding() > 0 {
		fix = "stanch " + phrase.Typed(s.Name) + " first, or " + fix
	}
	return usererror.New(usererror.TooLarge, "too much happens to %s in that time (the limit is %d steps): %s", s.Name, limits.Steps, fix)
}
