package forecast

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Curve is a pool over time. Each value holds until the next point, and several may share a moment.
type Curve []Point

type Point struct {
	At      gametime.Duration `json:"at"`
	Current int64             `json:"current"`
}

const (
	// Looks are spread over a curve's time, besides those at the moments when something happens.
	Looks = 120
	// mostPoints is more than a chart can show.
	mostPoints = 1000
)

// Curves gathers what an engine.Trace sees.
type Curves map[PoolOf]Curve

type PoolOf struct {
	Who  engine.ID
	Pool string
}

func (curves Curves) See(c *engine.Character, at gametime.Duration) {
	for _, pool := range c.Pools {
		key := PoolOf{c.ID, pool.Name}
		curves[key] = curves[key].with(Point{at, pool.Current()})
	}
}

// with adds a point. Of a level run only the ends are kept, and a curve that grows too long loses every other point.
func (c Curve) with(point Point) Curve {
	switch last := len(c) - 1; {
	case last >= 0 && c[last] == point:
		return c
	case last >= 1 && c[last].Current == point.Current && c[last-1].Current == point.Current:
		c[last] = point
		return c
	case len(c) >= mostPoints:
		// What is kept is spread over the time, so that a busy end does not crowd out the start.
		gap, kept := (point.At-c[0].At)/(mostPoints/2)+1, c[:1]
		for _, old := range c[1:] {
			if old.At-kept[len(kept)-1].At >= gap {
				kept = append(kept, old)
			}
		}
		c = kept
	}
	return append(c, point)
}

// Horizon is a time in which the waits that end all do so, with a little to spare.
func Horizon(waits []When) gametime.Duration {
	var longest gametime.Duration
	for _, wait := range waits {
		if wait.Outcome == Happens {
			longest = max(longest, *wait.In)
		}
	}
	if longest == 0 {
		return gametime.Day
	}
	return min(longest+longest/10, gametime.Longest)
}

// CurveOf follows one pool through a routine, with time counted from now. With dice it is one fall of them.
func CurveOf(
	ctx context.Context, state *engine.State, c *engine.Character, pool string, routine Routine, length gametime.Duration,
) (_ Curve, err error) {
	defer usererror.Catch(&err)
	return follow(ctx, state, c, routine, length, poolReader(pool)), nil
}

// reader gives a curve's value at a moment, if it has one.
type reader func(*engine.Trial) (value int64, has bool)

func poolReader(pool string) reader {
	return func(t *engine.Trial) (int64, bool) {
		if now := t.Character().Pool(pool); now != nil {
			return now.Current(), true
		}
		return 0, false
	}
}

// ValuesAt gives a pool's value after each of some times, which must be in order. With dice it is one fall of them.
// It also gives the steps that it took, and gives fewer values if they ran out.
func ValuesAt(
	state *engine.State, c *engine.Character, pool string, routine Routine, times []gametime.Duration, steps int,
) (values []int64, taken int, err error) {
	defer usererror.Catch(&err)
	l := newLife(state, c.ID, Seed, routine, steps)
	// The steps were taken even if they end in a fault.
	defer func() { taken = l.taken }()
	l.look = func() bool { return true }
	for _, time := range times {
		if l.liveTo(time); l.stopped {
			break
		}
		value, _ := poolReader(pool)(l.Trial)
		values = append(values, value)
	}
	return values, taken, nil
}

func follow(ctx context.Context, state *engine.State, c *engine.Character, routine Routine, length gametime.Duration, read reader) Curve {
	l := newLife(state, c.ID, Seed, routine, limits.ForecastSteps)
	var curve Curve
	l.look = func() bool {
		if value, has := read(l.Trial); has {
			curve = curve.with(Point{l.age(), value})
		}
		return ctx.Err() == nil
	}
	l.look()
	for i := gametime.Duration(1); i <= Looks && !l.stopped; i++ {
		l.liveTo(length * i / Looks)
	}
	usererror.Check(Cancelled(ctx))
	return curve
}
