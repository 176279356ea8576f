package forecast

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// progress compares a life's company before and after a span. It reports whether more waiting may bring something, and counts the rolls.
// Other sentries matter only while they may yet drop or wake up, since that changes the watch.
func progress(before, after []*engine.Character) (gained bool, rolls int64) {
	for i, was := range before {
		now := after[i]
		if gained = gained || was.State != now.State; i == 0 || was.State != engine.OK {
			gained = gained || GainedSince(was, now) || hasTimers(was) || eased(was, now) || healingLeft(now).Cmp(healingLeft(was)) < 0
			rolls += now.Rolls - was.Rolls
		}
	}
	return gained, rolls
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
// An injury's end is no such promise, because it moves away while the injury's pace is 0.
func hasTimers(c *engine.Character) bool {
	return slices.ContainsFunc(c.Conditions, func(held engine.Condition) bool { return held.RunsOut() && !isHealing(held) })
}

func isHealing(held engine.Condition) bool { return held.Fades != 0 }

// healingLeft is a measure that falls whenever an injury gets any closer to its end.
func healingLeft(c *engine.Character) (left exact.Number) {
	for _, held := range c.Conditions {
		if isHealing(held) {
			left = left.Add(exact.Int(int64(held.Ends-held.Fades) + 1)).Sub(held.Earned)
		}
	}
	return left
}

// eased reports whether any mark has fallen, as a rest or a turn may make it.
func eased(before, now *engine.Character) bool {
	return slices.ContainsFunc(before.Having(engine.Marked), func(mark engine.Condition) bool {
		return now.MarkNumber(mark.Name) < before.MarkNumber(mark.Name)
	})
}
