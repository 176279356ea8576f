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

// goal is something to wait for. If it never comes, its pool holds the reason.
type goal struct {
	pool string
	met  func(*engine.Trial) bool
}

// waiting is one character living by one routine until its goals are met.
type waiting struct {
	state   *engine.State
	who     *engine.Character
	routine Routine
	goals   []goal
	// steps bounds the moments that one fall of the dice may work through.
	steps int
}

// waits is parallel to the goals. It also gives the steps that it took.
func (w waiting) waits(ctx context.Context) (waits []When, taken int, err error) {
	samples := make([][]When, len(w.goals))
	for fall := 0; fall < falls && taken < 4*w.steps; fall++ {
		v := attempt{waiting: w, seen: make([]When, len(w.goals)), open: len(w.goals)}
		if err := v.play(ctx, Seed+dice.Seed(fmt.Sprint(fall))); err != nil {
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

// attempt is a waiting under one fall of the dice.
type attempt struct {
	waiting
	life *life
	seen []When
	// open counts the goals not yet met, and taken the steps.
	open, taken int
}

// play tries less than a day without nights, and then a day or more with them, since that is how the time would be passed.
// One who is away, or on a journey, has them either way.
func (v *attempt) play(ctx context.Context, seed dice.Seed) (err error) {
	nights := len(v.routine.days(v.state, v.who.ID).Parts) > 0
	fromStart := nights && (v.who.Away || v.routine[0].Long)
	if v.life, err = newLife(v.state, v.who.ID, seed, v.routine, fromStart); err != nil {
		return err
	}
	if !nights || fromStart {
		return v.keep(ctx)
	}
	v.look()
	if err := v.life.liveTo(gametime.Day-gametime.Second, v.watch(ctx)); err != nil || v.open == 0 {
		return err
	}
	if v.taken >= v.steps {
		v.giveUp(Later)
		return nil
	}
	if v.life, err = newLife(v.state, v.who.ID, seed, v.routine, true); err != nil {
		return err
	}
	if err := v.life.liveTo(gametime.Day, func() bool { v.taken++; return v.taken < v.steps }); err != nil {
		return err
	}
	if v.life.age() < gametime.Day {
		v.giveUp(Later)
	}
	return v.keep(ctx)
}

func (v *attempt) watch(ctx context.Context) func() bool {
	return func() bool {
		v.taken++
		v.look()
		return v.open > 0 && v.taken < v.steps && ctx.Err() == nil
	}
}

// keep lives through ever longer spans, until a whole one brings nothing.
func (v *attempt) keep(ctx context.Context) error {
	watch := v.watch(ctx)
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
		case !gainedSince(before, v.life.Character()) && !hasTimers(before) && !eased(before, v.life.Character()):
			v.giveUp(Never)
		case v.life.age() == gametime.Longest:
			v.giveUp(Later)
		}
	}
	return nil
}

func (v *attempt) look() {
	for i, goal := range v.goals {
		if v.seen[i].Outcome == "" && goal.met(v.life.Trial) {
			v.seen[i] = When{Outcome: Happens, In: new(v.life.age())}
			v.open--
		}
	}
}

func (v *attempt) giveUp(outcome Outcome) {
	for i, goal := range v.goals {
		switch {
		case v.seen[i].Outcome != "":
		case outcome == Later:
			v.seen[i] = When{Outcome: Later, In: new(v.life.age()), Reason: "the forecast looks no further"}
		default:
			v.seen[i] = When{Outcome: Never, Reason: whyNot(v.who, v.life, goal.pool)}
		}
	}
	v.open = 0
}

// patience is a time in which every rule that can ever pay does so.
func (v *attempt) patience() gametime.Duration {
	c, cycle := v.life.Character(), v.life.schedule.Cycle()
	longest := max(v.state.Book.RoundLength, v.life.LongestRest()+2*cycle)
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
func (v *attempt) diceCounted() bool {
	now := v.life.Character()
	return now.Rolls != v.who.Rolls || slices.ContainsFunc(now.Tallies, func(tally engine.Tally) bool {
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
	return slices.ContainsFunc(c.Conditions, func(held engine.Condition) bool { return held.RunsOut() })
}

// eased reports whether any mark has fallen, as a rest or a turn may make it.
func eased(before, now *engine.Character) bool {
	return slices.ContainsFunc(before.Having(engine.Marked), func(mark engine.Condition) bool {
		return now.MarkNumber(mark.Name) < before.MarkNumber(mark.Name)
	})
}
