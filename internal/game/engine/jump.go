package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// nextJump gives the longest step, up to most, that passes over nothing that matters.
func (t *timeline) nextJump(most gametime.Duration) gametime.Duration {
	jump := min(most, t.untilNextDue())
	if t.stride > 0 {
		jump = min(jump, t.stride)
	}
	toRoundEnd := t.book.RoundLength - t.now()%t.book.RoundLength
	if t.roundsMatter() {
		jump = min(jump, toRoundEnd)
	}
	var accruing []int
	for _, r := range t.rules {
		tally := &t.Tallies[r.index]
		runs := r.runsIn(t.doing)
		paying := runs && r.canPay() && t.room(r) > 0
		if tally.usedToday() || (paying && r.limited) {
			jump = min(jump, t.untilRenewal(r))
		}
		switch {
		case !runs:
		case r.Pay == ruleset.Smooth:
			if !paying || t.atLimit(r) {
				continue
			}
			jump = min(jump, t.withinLimitFor(r))
			// The carry is the pool's, so its first paying rule speaks for all.
			if !slices.Contains(accruing, r.pool) {
				accruing, jump = append(accruing, r.pool), min(jump, t.steadyFor(r))
			}
		case !paying && !t.countsOffers(r.pool, t.now()):
			if r.Pay == ruleset.TopUp {
				jump = min(jump, t.stop-t.pools[r.pool].topUpWindow-t.now())
			}
		case r.Pay == ruleset.PerRound:
			jump = min(jump, toRoundEnd)
		default:
			jump = min(jump, r.per-tally.Count)
		}
	}
	return jump
}

// untilNextDue is the time to the next end of a condition, a wait or a rest. It also plans the rests for that time.
func (t *timeline) untilNextDue() gametime.Duration {
	return min(t.untilNextTimer(), t.rests.planRests())
}

func (s *sheet) roundsMatter() bool {
	for i := range s.Conditions {
		if s.Conditions[i].byRounds() && !s.isHeld(&s.Conditions[i]) {
			return true
		}
	}
	return s.countingDown() || s.triggersLive()
}

func (t *timeline) untilNextTimer() gametime.Duration {
	next := t.now() + gametime.Longest
	consider := func(due gametime.Duration) {
		if due > t.now() {
			next = min(next, due)
		}
	}
	for i := range t.Conditions {
		c := &t.Conditions[i]
		if c.Ends > 0 && !t.isHeld(c) {
			consider(c.Ends)
		}
		consider(c.Fades)
		if per := t.wearsOffEvery(c); per > 0 {
			consider(t.now() + max(per-c.Worn, gametime.Second))
		}
	}
	for i := range t.Pools {
		if t.Pools[i].awaitsDay() {
			consider(t.now() + t.clock.Until(t.book.Day.Begins))
		}
	}
	for i := range t.Tallies {
		consider(t.Tallies[i].NotBefore)
	}
	return next - t.now()
}

// countsOffers reports whether a top-up needs to know what a pool is offered
// from a moment on. One that is full and will stay so needs only its last period.
func (t *timeline) countsOffers(pool int, from gametime.Duration) bool {
	window := t.pools[pool].topUpWindow
	return window > 0 && (t.stop-from <= window || len(t.Pools[pool].Wounds) > 0 || t.mayLose(pool))
}

// mayLose reports whether time alone could take from a pool.
func (t *timeline) mayLose(pool int) bool {
	return t.Bleeding() > 0 || t.pools[pool].isSource || t.book.Takes(t.Pools[pool].Name)
}

// steadyFor is how long a smooth rule can accrue before the second in which
// something gives: that second is then played by itself.
func (t *timeline) steadyFor(r *rule) gametime.Duration {
	margin, rate := t.margin(r), t.poolRate(r.pool)
	// Which rule earns a point decides which wound it heals, so rivals go point by point.
	if !rate.Equal(r.rate) {
		margin = 1
	}
	seconds := exact.Int(margin).Sub(t.Pools[r.pool].Carry).Div(rate).Ceil().Whole() - 1
	return max(gametime.Duration(seconds), gametime.Second)
}

// withinLimitFor is how long a smooth rule can pay its full rate; the second that reaches the limit is played by itself.
func (t *timeline) withinLimitFor(r *rule) gametime.Duration {
	if !r.limited {
		return gametime.Longest
	}
	return max(gametime.Duration(r.limit.Sub(t.Tallies[r.index].PointsToday).Div(r.rate).Whole()), gametime.Second)
}

// margin is the points that a rule can pay before anything else is affected.
func (t *timeline) margin(r *rule) int64 {
	if r.source >= 0 || t.pools[r.pool].isSource || t.pools[r.pool].watched {
		return 1
	}
	margin, pool := t.room(r), &t.Pools[r.pool]
	if r.pool == t.health {
		// The last line is where one who regenerates returns from the dead.
		for _, l := range [...]line{t.unconscious, t.dying, {drawn: true, below: 1}} {
			if l.crossedBy(pool.Current()) {
				margin = min(margin, l.below-pool.Current())
			}
		}
	}
	if r.pool < len(t.watchFor) && t.watchFor[r.pool] > pool.Current() {
		margin = min(margin, t.watchFor[r.pool]-pool.Current())
	}
	if t.observer != nil {
		for _, band := range t.pools[r.pool].bands {
			if pool.Taken() > band.past {
				margin = min(margin, pool.Taken()-band.past)
			}
		}
	}
	return margin
}
