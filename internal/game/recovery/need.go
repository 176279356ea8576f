// Package recovery plays a party's way back to health, healers included. It is a policy that plays ordinary actions, not a search:
// at each moment people help whoever would take longest, and a second pass drops what saved no time.
package recovery

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// need is one thing that a character has to get back, or to be rid of.
type need struct {
	who  engine.ID
	sort engine.Sort
	// name is the pool's or the condition's, and injury the id of an injury or a lost limb.
	name   string
	injury engine.ConditionID
}

// aPool is the sort of a need that is no condition.
const aPool engine.Sort = ""

// goal is what the party is to reach. With no target, that is being fit.
type goal struct {
	who    []engine.ID
	target planner.Target
	// health is the pool that damage takes.
	health string
}

// wanted is the points that the goal asks of a pool, and false if it asks nothing.
func (g goal) wanted(c *engine.Character, pool *engine.Pool) (int64, bool) {
	if g.target == nil {
		return pool.Max, pool.Back != engine.BackNever && slices.Contains(g.who, c.ID)
	}
	i := slices.IndexFunc(g.target, func(aim planner.Aim) bool { return aim.Who == c.ID && aim.Pool == pool.Name })
	if i < 0 {
		// Whatever the target is, nobody is left to die.
		return 1, c.State == engine.Dying && pool.Name == g.health
	}
	return g.target[i].Wanted(pool), true
}

// short is how far a character is from having a need met: in points, rounds, or the condition's own number.
func (g goal) short(n need, c *engine.Character) int64 {
	switch n.sort {
	case aPool:
		if pool := c.Pool(n.name); pool != nil {
			if wanted, asked := g.wanted(c, pool); asked {
				return max(wanted-pool.Current(), 0)
			}
		}
	case engine.Marked:
		return c.MarkNumber(n.name)
	case engine.Stunned:
		return c.StunnedFor()
	case engine.Bleeding:
		return c.Bleeding()
	case engine.Maimed:
		if n.injuryOf(c).Sort == engine.Maimed {
			return 1
		}
	case engine.Injured:
		injury := n.injuryOf(c)
		return injury.Penalty - injury.Leaves
	}
	return 0
}

// endsOnADate is true of a need that says itself when it will be met, if it ever will.
func (n need) endsOnADate() bool { return n.sort == engine.Injured || n.sort == engine.Maimed }

// isMortal is true of a need that someone may die of.
func (g goal) isMortal(n need, c *engine.Character) bool {
	return n.sort == engine.Bleeding || (c.State == engine.Dying && n.sort == aPool && n.name == g.health)
}

// injuryOf gives the zero Condition for one that has gone.
func (n need) injuryOf(c *engine.Character) engine.Condition {
	return lists.Find(c.Conditions, func(held engine.Condition) bool { return held.ID == n.injury })
}

// needs lists those of a living character that are not met.
func (g goal) needs(book *ruleset.Book, c *engine.Character, penalties []engine.Penalty) (all []need) {
	add := func(n need) {
		if n.who = c.ID; g.short(n, c) > 0 && !slices.Contains(all, n) {
			all = append(all, n)
		}
	}
	for i := range c.Pools {
		add(need{name: c.Pools[i].Name})
	}
	if !slices.Contains(g.who, c.ID) {
		return all
	}
	if add(need{sort: engine.Bleeding}); g.target != nil {
		return all
	}
	for i := range c.Conditions {
		switch held := &c.Conditions[i]; held.Sort {
		case engine.Injured, engine.Maimed:
			add(need{sort: held.Sort, name: held.Name, injury: held.ID})
		case engine.Stunned:
			add(need{sort: engine.Stunned})
		case engine.Marked:
			written := cmp.Or(held.Declared(book), &ruleset.Condition{})
			burdens := func(p engine.Penalty) bool {
				return p.Kind == engine.FromMark && p.Name == held.Label(book) && p.Value < 0
			}
			// One that follows a test goes with whatever the test reads.
			if written.While == nil && (written.KnocksOut || written.HoldsClock || slices.ContainsFunc(penalties, burdens)) {
				add(need{sort: engine.Marked, name: held.Name})
			}
		}
	}
	return all
}
