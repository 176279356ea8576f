package forecast

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

const (
	// A forecast with dice in it is played up to falls times, and at least fewestFalls times however long it is.
	falls, fewestFalls = 101, 4
	// enoughFalls is the fewest whose soonest and latest hold nine waits in ten.
	enoughFalls = 19
	// emptyRolls in a row are taken to mean that the dice cannot pay. A chance of one in a hundred misses so often once in 23,000 times.
	emptyRolls = 1000
)

// goal is something to wait for. name is the pool or the condition that holds the reason if it never comes,
// or "" for whichever is still in the way.
type goal struct {
	name string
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
	// from is the earliest age at which a goal counts as met.
	from gametime.Duration
}

// samples has, for each goal, the wait under each fall of the dice. It also gives the steps that it took.
func (w waiting) samples(ctx context.Context) (samples [][]When, taken int) {
	samples = make([][]When, len(w.goals))
	budget := fewestFalls * min(w.steps, limits.ForecastDiceSteps)
	// costs holds the most steps that each goal has taken.
	costs := make([]int, len(w.goals))
	for fall := range falls {
		a := attempt{waiting: w, seen: make([]When, len(w.goals)), costs: costs}
		for i := range w.goals {
			// Once slow goals have used up the budget, quick ones get a little more, so that they are not judged by a few falls.
			quick := fall < enoughFalls && costs[i] > 0 && costs[i] <= budget/2/enoughFalls
			if taken < budget || quick {
				a.open = append(a.open, i)
			}
		}
		if len(a.open) == 0 {
			break
		}
		a.play(ctx, Seed+dice.Seed(strconv.Itoa(fall)))
		for i, when := range a.seen {
			if when.Outcome != "" {
				samples[i] = append(samples[i], when)
			}
		}
		taken += a.life.taken
		if !a.noteDice() {
			break
		}
	}
	return samples, taken
}

// attempt is a waiting under one fall of the dice.
type attempt struct {
	waiting
	life *life
	seen []When
	// open lists the goals not yet met.
	open, costs []int
	// rolled is true once another fall of the dice could have gone otherwise.
	rolled bool
}

// play lives through ever longer spans, until a whole one brings nothing.
func (a *attempt) play(ctx context.Context, seed dice.Seed) {
	a.life = newLife(a.state, a.who.ID, seed, a.routine, a.steps)
	l := a.life
	l.look = func() bool {
		a.look()
		tooLong := (l.taken+1)%limits.ForecastDiceSteps == 0 && a.noteDice()
		return len(a.open) > 0 && !tooLong && ctx.Err() == nil
	}
	if a.look(); len(a.open) > 0 && l.awaitsNights() {
		l.liveTo(gametime.Day - gametime.Second)
		a.noteDice()
		l.liveTo(gametime.Day)
	}
	var span gametime.Duration
	var failedRolls int64
	for len(a.open) > 0 && !l.stopped && l.age() < gametime.Longest {
		span = max(2*span, a.patience())
		before := l.Company()
		if l.liveTo(min(l.age()+span, gametime.Longest)); l.stopped {
			break
		}
		// A run of failed rolls looks like a cycle, but is not one.
		switch gained, rolls := progress(before, l.Company()); {
		case gained:
			failedRolls = 0
		case rolls == 0 || failedRolls+rolls >= emptyRolls:
			a.giveUp(Never)
		default:
			failedRolls += rolls
		}
	}
	a.giveUp(Later)
	usererror.Check(Cancelled(ctx))
}

func (a *attempt) look() {
	a.open = slices.DeleteFunc(a.open, func(i int) bool {
		met := a.goals[i].met(a.life.Trial) && a.life.age() >= a.from
		if met {
			a.seen[i] = When{Outcome: Happens, In: new(a.life.age())}
			a.costs[i] = max(a.costs[i], a.life.taken+min(int(a.life.age()), 1))
		}
		return met
	})
}

func (a *attempt) giveUp(outcome WaitKind) {
	for _, i := range a.open {
		a.costs[i] = math.MaxInt
		if outcome == Later {
			a.seen[i] = When{Outcome: Later, In: new(a.life.age()), Reason: "the forecast looks no further"}
		} else {
			a.seen[i] = When{Outcome: Never, Reason: whyNot(a.who, a.life, a.goals[i].name)}
		}
	}
	a.open = nil
}

// patience is a time in which every rule that can ever pay does so.
func (a *attempt) patience() gametime.Duration {
	c, cycle := a.life.Character(), a.life.schedule().Cycle()
	longest := max(a.state.Book.RoundLength, a.life.LongestRest()+2*cycle)
	if slices.ContainsFunc(c.Conditions, isHealing) {
		longest = max(longest, 2*a.state.Book.Injuries.FadeEvery)
	}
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

// noteDice updates rolled, and returns it.
func (a *attempt) noteDice() bool {
	now := a.life.Character()
	a.rolled = a.rolled || now.Rolls != a.who.Rolls || slices.ContainsFunc(now.Tallies, func(tally engine.Tally) bool {
		if !a.state.Book.Rule(tally.Rule).RollsDice() {
			return false
		}
		before := a.who.Pool(tally.Pool)
		return before == nil || before.Taken() > 0
	})
	if !a.rolled && a.state.IsSentry(a.who.ID) {
		a.rolled = slices.ContainsFunc(a.life.Company()[1:], func(other *engine.Character) bool {
			before := a.state.Character(other.ID)
			return other.Rolls != before.Rolls || (before.State != engine.OK && a.state.Book.RecoversByDice())
		})
	}
	return a.rolled
}
