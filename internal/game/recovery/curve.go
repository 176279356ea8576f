package recovery

import (
	"cmp"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// curve is what rest alone brings back of one need, from now on. It is only an estimate for choosing what to do: it takes the
// rate to be the same however much is missing, and goes on beyond its last point as it did before.
type curve struct {
	points []point
	// onward is the gain in each second after the last point.
	onward float64
}

// point is the gain up to a moment. rate is the steady part of that since the point before; the rest came at this moment.
type point struct{ at, gain, rate float64 }

// never is longer than any wait, and short enough for the points that are missing to be added to it.
const never = 1e12

// slack keeps a rounding error from costing a whole period.
const slack = 1e-6

func (c *curve) last() point { return c.points[len(c.points)-1] }

// wait is the seconds until so many points are back.
func (c *curve) wait(points float64) float64 {
	if points <= 0 {
		return 0
	}
	i, _ := slices.BinarySearchFunc(c.points, points-slack, func(p point, wanted float64) int { return cmp.Compare(p.gain, wanted) })
	switch last := c.last(); {
	case i == len(c.points) && c.onward == 0:
		return never + points - last.gain
	case i == len(c.points):
		return last.at + (points-last.gain)/c.onward
	case i > 0 && c.points[i].rate > 0:
		before := c.points[i-1]
		return min(before.at+(points-before.gain)/c.points[i].rate, c.points[i].at)
	}
	return c.points[i].at
}

// gain is the points that are back after so many seconds.
func (c *curve) gain(seconds float64) float64 {
	i, _ := slices.BinarySearchFunc(c.points, seconds+slack, func(p point, at float64) int { return cmp.Compare(p.at, at) })
	before := c.points[max(i-1, 0)]
	if i == len(c.points) {
		return before.gain + (seconds-before.at)*c.onward
	}
	return min(before.gain+(seconds-before.at)*c.points[i].rate, c.points[i].gain)
}

// prospects are one character's curves.
type prospects struct {
	needs  []need
	curves []*curve
	// firstRest is the time until it next finishes a rest, or 0.
	firstRest gametime.Duration
	// wakes is the time until it can act again, or 0.
	wakes gametime.Duration
}

func (p *prospects) of(n need) *curve {
	if i := slices.Index(p.needs, n); i >= 0 {
		return p.curves[i]
	}
	return nil
}

// level rises as a need is met. A pool's counts the fraction of a point that it has earned.
func level(n need, c *engine.Character) float64 {
	if n.sort != aPool {
		return -float64(goal{}.short(n, c))
	}
	if pool := c.Pool(n.name); pool != nil {
		return float64(pool.Current()) + pool.Carry.Float()
	}
	return 0
}

// foresee rests a copy of a character for long enough that every rule pays twice. The pools that pay for healing start empty,
// so that their curves also say what spending more would cost.
func foresee(trial *engine.Trial, state *engine.State, needs []need, pays []string) *prospects {
	c, start := trial.Character(), trial.Clock().Elapsed
	// Days of bleeding would be played round by round, and would hide that a healer's points come back once she has stopped it.
	bleedsOn := c.Bleeding() > 0 && !stopsBleeding(trial.Fork(), state)
	if bleedsOn {
		trial.Stanch()
	}
	for _, pool := range pays {
		if c.Pool(pool) != nil && pool != state.Book.Damage.Pool {
			needs = lists.Union(needs, []need{{who: c.ID, name: pool}})
			trial.Empty(pool)
		}
	}
	found, from := &prospects{needs: needs}, make([]float64, len(needs))
	for i, n := range needs {
		from[i] = math.Floor(level(n, c))
		found.curves = append(found.curves, &curve{points: append(make([]point, 0, 32), point{gain: level(n, c) - from[i]})})
	}
	rests, down := slices.Clone(c.Rests[:len(state.Book.Rests)]), !trial.CanAct()
	observe := func() bool {
		age := trial.Clock().Elapsed - start
		for i, n := range needs {
			next := point{at: float64(age), gain: max(level(n, c)-from[i], found.curves[i].last().gain)}
			if n.sort == aPool && next.gain > found.curves[i].last().gain {
				next.rate = trial.Rate(n.name).Float()
			}
			found.curves[i].points = append(found.curves[i].points, next)
		}
		if down && trial.CanAct() {
			found.wakes, down = age, false
		}
		for i, was := range rests {
			if now := c.Rests[i]; found.firstRest == 0 && ((now.Done && !was.Done) || now.Gap > was.Gap || now.Count < was.Count) {
				found.firstRest = age
			}
			rests[i] = c.Rests[i]
		}
		return true
	}
	half := patience(trial, state.Book)
	usererror.Check(trial.Live(state.RestingDays(c.ID), 2*half, observe))
	for i, n := range needs {
		found.curves[i].extend(n, c, float64(half), state.Clock.Elapsed)
		if bleedsOn && n.sort == aPool && n.name == state.Book.Damage.Pool {
			found.curves[i] = &curve{points: []point{{}}}
		}
	}
	return found
}

// stopsBleeding reports whether a character's wounds soon close by themselves.
func stopsBleeding(trial *engine.Trial, state *engine.State) bool {
	c := trial.Character()
	usererror.Check(trial.Live(state.RestingDays(c.ID), gametime.Hour, func() bool { return c.Bleeding() > 0 && c.State.Alive() }))
	return c.Bleeding() == 0 && c.State.Alive()
}

// extend sets the rate after the last point. The character is as it stood then.
func (c *curve) extend(n need, then *engine.Character, half float64, start gametime.Duration) {
	last := c.last()
	c.onward = max(last.gain-c.gain(half), 0) / half
	if pool := then.Pool(n.name); n.sort == aPool && pool != nil && pool.Taken() == 0 && last.gain > 0 {
		// It filled, so its own pace says how long more would take.
		c.onward = last.gain / max(c.wait(last.gain), 1)
	}
	if i := then.Find(engine.Marked, n.name); n.sort == engine.Marked && i >= 0 && then.Conditions[i].Ends > 0 && c.onward == 0 {
		c.points = append(c.points, point{at: float64(then.Conditions[i].Ends - start), gain: last.gain + float64(then.MarkNumber(n.name))})
	}
	if c.onward < slack/half {
		c.onward = 0
	}
}

// patience is the whole days in which every rule and rest pays at least once.
func patience(trial *engine.Trial, book *ruleset.Book) gametime.Duration {
	longest := max(trial.LongestRest(), gametime.Day)
	for _, tally := range trial.Character().Tallies {
		longest = max(longest, tally.Per+book.Rule(tally.Rule).LimitGap)
	}
	if slices.ContainsFunc(trial.Character().Conditions, func(c engine.Condition) bool { return c.Fades > 0 }) {
		longest = max(longest, book.Injuries.FadeEvery)
	}
	return min((longest+gametime.Day-1)/gametime.Day*gametime.Day, limits.RecoveryYears*gametime.Year)
}
