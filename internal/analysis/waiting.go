package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/dice"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/gametime"
)

const (
	// falls is how often a forecast with dice in it is played.
	falls = 101
	// emptyRolls in a row are taken to mean that a rule's dice cannot pay.
	emptyRolls = 200
)

// hope is something to wait for. If it never comes, its pool holds the reason.
type hope struct {
	pool string
	met  func(*engine.Trial) bool
}

// waiting is one character living by one routine until its hopes are met.
type waiting struct {
	state   *engine.State
	who     *engine.Character
	routine Routine
	hopes   []hope
	// steps bounds the moments that one fall of the dice may work through.
	steps int
}

// waits is parallel to the hopes. It also gives the steps that it took.
func (w waiting) waits(ctx context.Context) (waits []When, taken int, err error) {
	samples := make([][]When, len(w.hopes))
	for fall := 0; fall < falls && taken < 4*w.steps; fall++ {
		trial, err := w.state.Trial(w.who.ID, Seed+dice.Seed(fmt.Sprint(fall)))
		if err != nil {
			return nil, 0, err
		}
		v := vigil{waiting: w, life: newLife(trial, w.routine), seen: make([]When, len(w.hopes)), open: len(w.hopes)}
		if err := v.keep(ctx); err != nil {
			return nil, 0, err
		}
		for i, when := range v.seen {
			samples[i] = append(samples[i], when)
		}
		if taken += v.taken; !v.diceCounted() {
			break
		}
	}
	waits = make([]When, len(samples))
	for i := range samples {
		waits[i] = median(samples[i])
	}
	return waits, taken, nil
}

// vigil is a waiting under one fall of the dice.
type vigil struct {
	waiting
	life *life
	seen []When
	// open counts the hopes not yet met, and taken the steps.
	open, taken int
}

// keep lives through ever longer spans, until a whole one brings nothing.
func (v *vigil) keep(ctx context.Context) error {
	watch := func() bool {
		v.taken++
		v.look()
		return v.open > 0 && v.taken < v.steps && ctx.Err() == nil
	}
	v.look()
	for span := gametime.Duration(0); v.open > 0; {
		span = max(2*span, v.patience())
		before := v.life.Fork().Character()
		if err := v.life.liveTo(min(v.life.age()+span, gametime.Longest), watch); err != nil {
			return err
		}
		switch {
		case ctx.Err() != nil:
			return ErrCancelled
		case v.taken >= v.steps:
			v.giveUp(Later)
		case !gainedSince(before, v.life.Character()) && !hasTimers(before):
			v.giveUp(Never)
		case v.life.age() == gametime.Longest:
			v.giveUp(Later)
		}
	}
	return nil
}

func (v *vigil) look() {
	for i, hope := range v.hopes {
		if v.seen[i].Outcome == "" && hope.met(v.life.Trial) {
			v.seen[i] = When{Outcome: Happens, In: new(v.life.age())}
			v.open--
		}
	}
}

func (v *vigil) giveUp(outcome Outcome) {
	for i, hope := range v.hopes {
		switch {
		case v.seen[i].Outcome != "":
		case outcome == Later:
			v.seen[i] = When{Outcome: Later, In: new(v.life.age()), Reason: "the forecast looks no further"}
		default:
			v.seen[i] = When{Outcome: Never, Reason: whyNot(v.who, v.life, hope.pool)}
		}
	}
	v.open = 0
}

// patience is a time in which every rule that can ever pay does so.
func (v *vigil) patience() gametime.Duration {
	c, cycle := v.life.Character(), v.routine.cycle()
	longest := v.state.Book.RoundLength
	for _, tally := range c.Tallies {
		rule, wait := v.state.Book.Rule(tally.Rule), tally.Per+cycle
		if rule.RollsDice() && c.Pool(tally.Pool).Taken() > 0 {
			wait *= emptyRolls
		}
		if rule.DailyLimit != nil {
			wait += gametime.Day
		}
		longest = max(longest, wait)
	}
	return longest
}

// diceCounted reports whether another fall of the dice could have gone otherwise.
func (v *vigil) diceCounted() bool {
	now := v.life.Character()
	return slices.ContainsFunc(now.Tallies, func(tally engine.Tally) bool {
		before := v.who.Pool(tally.Pool)
		return v.state.Book.Rule(tally.Rule).RollsDice() && (before == nil || !level(before).Equal(level(now.Pool(tally.Pool))))
	})
}

// level counts the fraction of a point, so that the slowest recovery still shows.
func level(pool *engine.Pool) exact.Number { return pool.Carry.Sub(exact.Int(pool.Taken())) }

func gainedSince(before, now *engine.Character) bool {
	return slices.ContainsFunc(now.Pools, func(pool engine.Pool) bool {
		earlier := before.Pool(pool.Name)
		return earlier == nil || level(&pool).Cmp(level(earlier)) > 0
	})
}

// hasTimers reports whether something will run out by itself, and so may change the outlook.
func hasTimers(c *engine.Character) bool {
	return len(c.Stuns) > 0 || len(c.Injuries) > 0 || slices.ContainsFunc(c.Boosts, func(b engine.Boost) bool { return b.Ends > 0 })
}
