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
	// name is the pool's or the mark's, and injury the injury's id.
	name   string
	injury engine.ConditionID
}

// aPool is the sort of a need that is no condition.
const aPool engine.Sort = ""

// goal is what the party is to reach. With no target, that is being fit.
type goal struct {
	who    []engine.ID
	target planner.Target
}

// wanted is the points that the goal asks of a pool, and false if it asks nothing.
func (g goal) wanted(who engine.ID, pool *engine.Pool) (int64, bool) {
	if g.target == nil {
		return pool.Max, pool.NeedsRest() && slices.Contains(g.who, who)
	}
	i := slices.IndexFunc(g.target, func(aim planner.Aim) bool { return aim.Who == who && aim.Pool == pool.Name })
	if i < 0 {
		return 0, false
	}
	return g.target[i].Wanted(pool), true
}

// short is how far a character is from having a need met: in points, rounds, or the condition's own number.
func (g goal) short(n need, c *engine.Character) int64 {
	switch n.sort {
	case aPool:
		if pool := c.Pool(n.name); pool != nil {
			if wanted, asked := g.wanted(c.ID, pool); asked {
				return max(wanted-pool.Current(), 0)
			}
		}
	case engine.Marked:
		return c.MarkNumber(n.name)
	case engine.Stunned:
		return c.StunnedFor()
	case engine.Injured:
		injury := n.injuryOf(c)
		return injury.Penalty - injury.Leaves
	}
	return 0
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
	if g.target != nil || !slices.Contains(g.who, c.ID) {
		return all
	}
	for i := range c.Conditions {
		switch held := &c.Conditions[i]; held.Sort {
		case engine.Injured:
			add(need{sort: engine.Injured, name: held.Name, injury: held.ID})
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
