package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// nextJump gives the longest step, up to most, that passes over nothing that matters.
func (s *sheet) nextJump(most gametime.Duration) gametime.Duration {
	jump := min(most, s.untilNextDue())
	if s.stride > 0 {
		jump = min(jump, s.stride)
	}
	toRoundEnd := s.book.RoundLength - s.now()%s.book.RoundLength
	if s.roundsMatter() {
		jump = min(jump, toRoundEnd)
	}
	var accruing []int
	for _, r := range s.rules {
		tally := &s.Tallies[r.index]
		runs := r.runsIn(s.doing)
		paying := runs && r.canPay() && s.room(r) > 0
		if tally.usedToday() || (paying && r.limited) {
			jump = min(jump, s.untilRenewal(r))
		}
		switch {
		case !runs:
		case r.Pay == ruleset.Smooth:
			if !paying || s.atLimit(r) {
				continue
			}
			jump = min(jump, s.withinLimitFor(r))
			// The carry is the pool's, so its first paying rule speaks for all.
			if !slices.Contains(accruing, r.pool) {
				accruing, jump = append(accruing, r.pool), min(jump, s.steadyFor(r))
			}
		case !paying && !s.countsOffers(r.pool, s.now()):
			if r.Pay == ruleset.TopUp {
				jump = min(jump, s.stop-s.pools[r.pool].topUpWindow-s.now())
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
func (s *sheet) untilNextDue() gametime.Duration { return min(s.untilNextTimer(), s.planRests()) }

func (s *sheet) roundsMatter() bool {
	for i := range s.Conditions {
		if s.Conditions[i].byRounds() {
			return true
		}
	}
	return s.countingDown() || s.triggersLive()
}

func (s *sheet) untilNextTimer() gametime.Duration {
	next := s.now() + gametime.Longest
	consider := func(due gametime.Duration) {
		if due > s.now() {
			next = min(next, due)
		}
	}
	for i := range s.Conditions {
		consider(s.Conditions[i].Ends)
		consider(s.Conditions[i].Fades)
	}
	for i := range s.Tallies {
		consider(s.Tallies[i].NotBefore)
	}
	return next - s.now()
}

// countsOffers reports whether a top-up needs to know what a pool is offered
// from a moment on. One that is full and will stay so needs only its last period.
func (s *sheet) countsOffers(pool int, from gametime.Duration) bool {
	window := s.pools[pool].topUpWindow
	return window > 0 && (s.stop-from <= window || len(s.Pools[pool].Wounds) > 0 || s.mayLose(pool))
}

// mayLose reports whether time alone could take from a pool.
func (s *sheet) mayLose(pool int) bool {
	return s.Bleeding() > 0 || s.pools[pool].isSource || s.book.Takes(s.Pools[pool].Name)
}

// steadyFor is how long a smooth rule can accrue before the second in which
// something gives: that second is then played by itself.
func (s *sheet) steadyFor(r *rule) gametime.Duration {
	margin, rate := s.margin(r), s.poolRate(r.pool)
	// Which rule earns a point decides which wound it heals, so rivals go point by point.
	if !rate.Equal(r.rate) {
		margin = 1
	}
	seconds := exact.Int(margin).Sub(s.Pools[r.pool].Carry).Div(rate).Ceil().Whole() - 1
	return max(gametime.Duration(seconds), gametime.Second)
}

// withinLimitFor is how long a smooth rule can pay its full rate; the second that reaches the limit is played by itself.
func (s *sheet) withinLimitFor(r *rule) gametime.Duration {
	if !r.limited {
		return gametime.Longest
	}
	return max(gametime.Duration(r.limit.Sub(s.Tallies[r.index].PointsToday).Div(r.rate).Whole()), gametime.Second)
}

// poolRate is what the smooth rules that are paying add to a pool's carry each second.
func (s *sheet) poolRate(pool int) (rate exact.Number) {
	for _, r := range s.rules {
		if r.pool == pool && r.Pay == ruleset.Smooth && r.runsIn(s.doing) && s.room(r) > 0 && !s.atLimit(r) {
			rate = rate.Add(r.rate)
		}
	}
	return rate
}

// margin is the points that a rule can pay before anything else is affected.
func (s *sheet) margin(r *rule) int64 {
	if r.source >= 0 || s.pools[r.pool].isSource || s.pools[r.pool].watched {
		return 1
	}
	margin, pool := s.room(r), &s.Pools[r.pool]
	if r.pool == s.health {
		// The last line is where one who regenerates returns from the dead.
		for _, l := range [...]line{s.unconscious, s.dying, {drawn: true, below: 1}} {
			if l.crossedBy(pool.Current()) {
				margin = min(margin, l.below-pool.Current())
			}
		}
	}
	if s.observer != nil {
		for _, band := range s.pools[r.pool].bands {
			if pool.Taken() > band.past {
				margin = min(margin, pool.Taken()-band.past)
			}
		}
	}
	return margin
}
