package planner

import (
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Target is what a plan is to bring about. Of the pools that it does not name, it asks nothing.
type Target []Aim

// Aim is the least that one pool should hold.
type Aim struct {
	Who  engine.ID
	Pool string
	// Share of the maximum, which a boost may change in the night, and Points are added up. One of them is 0.
	Share  exact.Number
	Points int64
}

var whole = exact.Int(1)

// Wanted is the points that the aim asks of its pool.
func (a Aim) Wanted(pool *engine.Pool) int64 {
	switch {
	case a.Share.IsZero():
		return a.Points
	case a.Share.Equal(whole):
		return pool.Max
	}
	return a.Share.Mul(exact.Int(pool.Max)).Ceil().Whole()
}

// short is the points that the aim's character lacks.
func (a Aim) short(c *engine.Character) int64 {
	pool := c.Pool(a.Pool)
	if c.ID != a.Who || pool == nil {
		return 0
	}
	return max(a.Wanted(pool)-pool.Current(), 0)
}

func (t Target) short(c *engine.Character) (points int64) {
	for _, aim := range t {
		points += aim.short(c)
	}
	return points
}

// FullTarget is every pool of the living at its maximum.
func FullTarget(who []*engine.Character) (target Target) {
	for _, c := range lists.Filter(who, func(c *engine.Character) bool { return c.State.Alive() }) {
		for _, pool := range c.Pools {
			if pool.NeedsRest() {
				target = append(target, Aim{Who: c.ID, Pool: pool.Name, Share: whole})
			}
		}
	}
	return target
}
