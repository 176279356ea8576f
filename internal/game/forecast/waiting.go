package forecast

import (
	"context"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

const (
	// A forecast with dice in it is played up to falls times, and at least fewestFalls times however long it is.
	falls, fewestFalls = 101, 4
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
	for fall := 0; fall < falls && taken < fewestFalls*min(w.steps, limits.ForecastDiceSteps); fall++ {
		a := attempt{waiting: w, seen: make([]When, len(w.goals)), open: len(w.goals)}
		if err := a.play(ctx, Seed+dice.Seed(fmt.Sprint(fall))); err != nil {
			return nil, 0, err
		}
		for i, when := range a.seen {
			samples[i] = append(samples[i], when)
		}
		taken += a.taken
		if !a.diceCounted() {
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
func (a *attempt) play(ctx context.Context, seed dice.Seed) (err error) {
	nights := len(a.routine.days(a.state, a.who.ID).Parts) > 0
	fromStart := nights && (a.who.Away || a.routine[0].Long)
	if a.life, err = newLife(a.state, a.who.ID, seed, a.routine, fromStart); err != nil {
		return err
	}
	if !nights || fromStart {
		return a.liveOn(ctx)
	}
	a.look()
	if err := a.life.liveTo(gametime.Day-gametime.Second, a.observer(ctx)); err != nil || a.open == 0 {
		return err
	}
	if a.taken >= a.steps {
		a.giveUp(Later)
		return nil
	}
	if a.life, err = newLife(a.state, a.who.ID, seed, a.routine, true); err != nil {
		return err
	}
	if err := a.life.liveTo(gametime.Day, func() bool { a.taken++; return a.taken < a.steps }); err != nil {
		return err
	}
	if a.life.age() < gametime.Day {
		a.giveUp(Later)
	}
	return a.liveOn(ctx)
}

func (a *attempt) observer(ctx context.Context) func() bool {
	return func() bool {
		if a.taken++; a.taken%limits.ForecastDiceSteps == 0 && a.diceCounted() {
			a.steps = a.taken
		}
		a.look()
		return a.open > 0 && a.taken < a.steps && ctx.Err() == nil
	}
}

// liveOn lives through ever longer spans, until a whole one brings nothing.
func (a *attempt) liveOn(ctx context.Context) error {
	observer := a.observer(ctx)
	a.look()
	for span := gametime.Duration(0); a.open > 0; {
		span = max(2*span, a.patience())
		before := a.life.Fork().Character()
		if err := a.life.liveTo(min(a.life.age()+span, gametime.Longest), observer); err != nil {
			return err
		}
		switch {
		case ctx.Err() != nil:
			return ErrCancelled
		case a.taken >= a.steps:
			a.giveUp(Later)
		case !GainedSince(before, a.life.Character()) && !hasTimers(before) && !eased(before, a.life.Character()):
			a.giveUp(Never)
		case a.life.age() == gametime.Longest:
			a.giveUp(Later)
		}
	}
	return nil
}

func (a *attempt) look() {
	for i, goal := range a.goals {
		if a.seen[i].Outcome == "" && goal.met(a.life.Trial) {
			a.seen[i] = When{Outcome: Happens, In: new(a.life.age())}
			a.open--
		}
	}
}

func (a *attempt) giveUp(outcome WaitKind) {
	for i, goal := range a.goals {
		switch {
		case a.seen[i].Outcome != "":
		case outcome == Later:
			a.seen[i] = When{Outcome: Later, In: new(a.life.age()), Reason: "the forecast looks no further"}
		default:
			a.seen[i] = When{Outcome: Never, Reason: whyNot(a.who, a.life, goal.pool)}
		}
	}
	a.open = 0
}

// patience is a time in which every rule that can ever pay does so.
func (a *attempt) patience() gametime.Duration {
	c, cycle := a.life.Character(), a.life.schedule.Cycle()
	longest := max(a.state.Book.RoundLength, a.life.LongestRest()+2*cycle)
	for _, tally := range c.Tallies {
		rule, wait := a.state.Book.Rule(tally.Rule), tally.Per+cycle
		if rule.RollsDice() && c.Pool(tally.Pool).Taken() > 0 {
			wait *= emptyRolls
		}
		if rule.DailyLimit != nil {
			wait += gametime.Day + rule.LimitGap
		}
		longest = max(longest, wait)
	}
	return longest
}

// diceCounted reports whether another fall of the dice could have gone otherwise.
func (a *attempt) diceCounted() bool {
	now := a.life.Character()
	return now.Rolls != a.who.Rolls || slices.ContainsFunc(now.Tallies, func(tally engine.Tally) bool {
		before := a.who.Pool(tally.Pool)
		return a.state.Book.Rule(tally.Rule).RollsDice() && (before == nil || !level(before).Equal(level(now.Pool(tally.Pool))))
	})
}

// level counts the fraction of a point, so that the slowest recovery still shows.
func level(pool *engine.Pool) exact.Number { return pool.Carry.Sub(exact.Int(pool.Taken())) }

// GainedSince reports whether any pool has risen, if only by a fraction of a point.
func GainedSince(before, now *engine.Character) bool {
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
