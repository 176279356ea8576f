package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// leastRun is the fewest rounds that are worth trying to take at once.
const leastRun = 4

// roundSkipper takes a run of like rounds at once.
type roundSkipper struct{ *timeline }

// run plays one round for someone who bleeds, and then repeats its changes for as many more as are sure to be like it.
// Whatever makes one round unlike another happens near an edge: a full or empty pool, a line, a ceiling or a limit.
// It is false if it played nothing.
func (k roundSkipper) run(until gametime.Duration) bool {
	round := k.book.RoundLength
	if k.now()%round != 0 || until-k.now() < leastRun*round || k.Bleeding() == 0 || !k.onlyBleeds() || k.nextJump(round) < round {
		return false
	}
	// What falls due in a round does not happen again in the next.
	if k.untilNextDue() == round {
		return false
	}
	if k.lastRound == nil {
		k.lastRound = new(Character)
	}
	k.lastRound.copyFrom(k.Character)
	before, told := k.turnover(), k.ledger.amounts()
	k.advance(round)
	after := k.turnover()
	if after.messages != before.messages || after.profile != before.profile {
		return true
	}
	rounds := int64(min(until-k.now(), k.untilNextDue()-1, cmp.Or(k.stride, gametime.Longest)) / round)
	// No pool can stray further within a round than all the points that move in it.
	rounds = min(k.likeForTallies(rounds), k.likeForPools(after.points-before.points+1))
	if rounds <= 0 || !k.changedOnlyInCounts() {
		return true
	}
	k.repeatRound(rounds)
	k.ledger.repeat(told, rounds)
	k.charge(int(rounds))
	return true
}

// changedOnlyInCounts reports whether the last round changed nothing but what repeatRound carries forward.
func (k roundSkipper) changedOnlyInCounts() bool {
	before := *k.lastRound
	before.Pools, before.Tallies, before.Rests = k.Pools, k.Tallies, k.Rests
	return before.equal(k.Character)
}

// onlyBleeds reports whether nothing else goes by rounds, or looks at each point.
func (k roundSkipper) onlyBleeds() bool {
	for i := range k.Conditions {
		if c := &k.Conditions[i]; c.Sort != Bleeding && c.byRounds() {
			return false
		}
	}
	watched := slices.ContainsFunc(k.pools, func(p poolProfile) bool { return p.watched })
	return !watched && !k.countingDown() && !k.triggersLive() && len(k.book.TriggersOn(ruleset.OnHealing)) == 0
}

// likeForTallies cuts a number of rounds to those in which no period ends and no limit is met.
func (k roundSkipper) likeForTallies(rounds int64) int64 {
	round := k.book.RoundLength
	for _, r := range k.rules {
		was, now := &k.lastRound.Tallies[r.index], &k.Tallies[r.index]
		if r.Pay.Counts() && r.runsIn(k.doing) {
			if now.Count != was.Count+round {
				return 0
			}
			rounds = min(rounds, int64((r.per-now.Count-1)/round))
		}
		if !r.limited {
			continue
		}
		rounds = min(rounds, int64((k.untilRenewal(r)-1)/round))
		switch used := now.PointsToday.Sub(was.PointsToday); {
		case used.Sign() < 0 || now.PaymentsToday != was.PaymentsToday:
			return 0
		case used.Sign() > 0:
			rounds = min(rounds, r.limit.Sub(now.PointsToday).Div(used).Whole()-1)
		}
		// An offer is cut to what the limit has left, whether or not the pool can use it.
		if k.pools[r.pool].topUpWindow > 0 && !now.PointsToday.Equal(was.PointsToday) {
			return 0
		}
	}
	return rounds
}

// likeForPools is the rounds for which every pool that moves stays further than reach from all its edges.
func (k roundSkipper) likeForPools(reach int64) int64 {
	rounds := int64(limits.Steps)
	for i := range k.Pools {
		was, now := &k.lastRound.Pools[i], &k.Pools[i]
		switch earned := now.Carry.Sub(was.Carry); earned.Sign() {
		case -1:
			return 0
		case 1:
			rounds = min(rounds, exact.Int(1).Sub(now.Carry).Div(earned).Ceil().Whole()-1)
		}
		if slices.Equal(was.Wounds, now.Wounds) && was.Max == now.Max {
			continue
		}
		moved := movedWound(was, now)
		if moved < 0 {
			return 0
		}
		drift := now.Current() - was.Current()
		for _, edge := range k.edgesOf(i, now.Wounds[moved].Points) {
			switch distance := edge - now.Current(); {
			case max(distance, -distance) <= 2*reach:
				return 0
			case (distance > 0) == (drift > 0):
				rounds = min(rounds, (max(distance, -distance)-2*reach)/max(drift, -drift))
			}
		}
	}
	return rounds
}

// movedWound gives the place of the one wound whose size has changed, or -1 if the wounds differ in any other way.
func movedWound(was, now *Pool) int {
	if len(was.Wounds) != len(now.Wounds) {
		return -1
	}
	moved := -1
	for i, wound := range now.Wounds {
		switch old := was.Wounds[i]; {
		case old == wound:
		case moved >= 0 || old.Kind != wound.Kind || old.Weakness != wound.Weakness:
			return -1
		default:
			moved = i
		}
	}
	return moved
}

// edgesOf gives the values of a pool at which the rules begin to treat it otherwise.
func (k roundSkipper) edgesOf(i int, wound int64) []int64 {
	pool := &k.Pools[i]
	edges := append(make([]int64, 0, 16), pool.Current()+wound, 0, k.pools[i].floor, pool.Max-limits.Points)
	if i == k.health {
		edges = append(edges, k.unconscious.below, k.dying.below, k.death.below)
	}
	for _, band := range k.pools[i].bands {
		edges = append(edges, pool.Max-band.past)
	}
	for _, r := range k.rules {
		if r.pool == i {
			edges = append(edges, r.ceiling)
		}
	}
	return edges
}

func (k roundSkipper) repeatRound(rounds int64) {
	times, seconds := exact.Int(rounds), gametime.Duration(rounds)*k.book.RoundLength
	again := func(now *exact.Number, was exact.Number) {
		if !now.Equal(was) {
			*now = now.Add(now.Sub(was).Mul(times))
		}
	}
	for i := range k.Pools {
		was, now := &k.lastRound.Pools[i], &k.Pools[i]
		again(&now.Carry, was.Carry)
		if drift := now.Taken() - was.Taken(); drift != 0 {
			now.Wounds[movedWound(was, now)].Points += rounds * drift
		}
	}
	for i := range k.Tallies {
		was, now := &k.lastRound.Tallies[i], &k.Tallies[i]
		now.Count += (now.Count - was.Count) * gametime.Duration(rounds)
		again(&now.Offered, was.Offered)
		again(&now.PointsToday, was.PointsToday)
	}
	k.clock.Elapsed += seconds
	k.ledger.spent(k.book, k.doing, seconds)
	k.rests.countRests(seconds)
	k.hitsSeen, k.lowest = k.hits(), min(k.lowest, k.hits())
}
