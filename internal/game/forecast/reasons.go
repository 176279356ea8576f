package forecast

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// whyNot says what keeps a pool from filling, in a life that has stopped bringing anything back.
func whyNot(start *engine.Character, l *life, pool string) string {
	c := l.Character()
	switch {
	case !c.State.Alive() && start.State.Alive():
		return "will be " + string(c.State) + " first"
	case !c.State.Alive():
		return "is " + string(c.State)
	case c.Bleeding() > 0:
		return fmt.Sprintf("is bleeding %d a round", c.Bleeding())
	}
	i := slices.IndexFunc(c.Pools, func(p engine.Pool) bool { return p.Name == pool })
	named := func(held engine.Condition) bool { return held.Name == pool }
	switch held := slices.IndexFunc(c.Conditions, named); {
	case i >= 0:
	case slices.ContainsFunc(c.Conditions, func(held engine.Condition) bool { return named(held) && held.Untreated() }):
		return "waits for treatment"
	case held >= 0 && c.Conditions[held].Sort == engine.Injured:
		return forGood
	case start.Pool(pool) == nil:
		return "nothing takes it off by itself"
	default:
		return "will lose that pool"
	}
	standings := []engine.PoolStanding{l.Standing().Pools[i]}
	for _, stretch := range l.schedule.Parts {
		doing := l.Fork()
		doing.Do(stretch.Activity)
		standings = append(standings, doing.Standing().Pools[i])
	}
	// The rule that comes nearest to paying is the best reason.
	var obstacles []engine.Unpaid
	for _, standing := range standings {
		if len(standing.Prospects) > 0 {
			return whyUnpaid(l, standing.Prospects[0])
		}
		obstacles = append(obstacles, standing.Obstacles...)
	}
	if len(obstacles) == 0 {
		return "no rule brings any more back"
	}
	if i := slices.IndexFunc(obstacles, func(u engine.Unpaid) bool { return u.Reason != engine.NoRule }); i >= 0 {
		return obstacles[i].Text
	}
	return obstacles[0].Text
}

// whyUnpaid is for a rule that runs and has room, and yet never pays.
func whyUnpaid(l *life, prospect engine.Prospect) string {
	for _, tally := range l.Character().Tallies {
		if longest := longestIn(l.schedule, tally.During); tally.Rule == prospect.Rule && longest < tally.Per {
			return fmt.Sprintf("recovery needs %s unbroken, and the routine gives only %s", tally.Per, longest)
		}
	}
	return prospect.Text + " comes to nothing"
}
