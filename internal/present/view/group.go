package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Group is one or more characters, as the GM's forms for all of them at once need them.
type Group struct {
	Members []Member
	Book    *ruleset.Book
	Blow    BlowForm
	// Everyone includes the members.
	Everyone []Member
	// HasTurn is true if any has a place in a fight.
	HasTurn, InFight bool
	// HasWeakness is true if any has one.
	HasWeakness bool
}

// Group takes ids as a form sends them, with commas between.
func (t Table) Group(ids string) (Group, error) {
	state := t.state
	group := Group{Book: state.Book, Blow: t.BlowForm(), Everyone: each(state.Characters, memberOf), InFight: t.InFight()}
	for id := range strings.SplitSeq(ids, ",") {
		found, err := t.Find(id)
		if err != nil {
			return Group{}, err
		}
		c := state.Character(found.ID)
		group.Members, group.HasTurn = append(group.Members, memberOf(c)), group.HasTurn || hasTurn(state, c)
		if state.Book.Weakness != nil && !group.HasWeakness {
			standing, err := state.Standing(c)
			if err != nil {
				return Group{}, err
			}
			group.HasWeakness = len(standing.Weaknesses) > 0
		}
	}
	return group, nil
}

// IDs is what Table.Group takes, and Who what a command does.
func (g Group) IDs() string {
	return strings.Join(lists.Map(g.Members, func(m Member) string { return string(m.ID) }), ",")
}

func (g Group) Who() string {
	return refsOf(lists.Map(g.Members, func(m Member) Named { return m.Named }))
}

// Title is a name, or "5 selected".
func (g Group) Title() string {
	if len(g.Members) == 1 {
		return g.Members[0].Name
	}
	return fmt.Sprint(len(g.Members), " selected")
}

// Monsters is true if all are, and Party if none is.
func (g Group) Monsters() bool {
	return !slices.ContainsFunc(g.Members, func(m Member) bool { return !m.Monster })
}

func (g Group) Party() bool {
	return !slices.ContainsFunc(g.Members, func(m Member) bool { return m.Monster })
}

func (g Group) Activities() []Choice { return activityChoices(g.Book, g.Who(), "") }

// Markable leaves out the ruleset's bookkeeping.
func (g Group) Markable() []*ruleset.Condition {
	return lists.Filter(g.Book.Conditions, func(c *ruleset.Condition) bool { return !c.Quiet && c.While == nil })
}

// Chip is a condition that is worth a button of its own.
type Chip struct {
	ruleset.Naming
	// Timed is true of one that does nothing without a length of time.
	Timed bool
}

// Chips are the conditions to which the rules give an icon or, under rules that give none, all that need no number.
func (g Group) Chips() []Chip {
	all := g.Markable()
	chosen := lists.Filter(all, func(c *ruleset.Condition) bool { return c.Icon != "" })
	if len(chosen) == 0 {
		chosen = lists.Filter(all, func(c *ruleset.Condition) bool { return c.Pips == 0 })
	}
	chosen = lists.Filter(chosen, func(c *ruleset.Condition) bool {
		return !slices.ContainsFunc(g.Book.Letters, func(letter ruleset.Letter) bool { return letter.Means == c.ID })
	})
	return lists.Map(chosen, func(c *ruleset.Condition) Chip { return Chip{c.Naming, c.HoldsClock} })
}

// Boostable lists what a boost can raise.
func (g Group) Boostable() (all []ruleset.Naming) {
	for _, pool := range g.Book.Pools {
		if !pool.Optional && !pool.Open {
			all = append(all, pool.Naming)
		}
	}
	for _, stat := range g.Book.Stats {
		if (stat.Type.Numeric() || stat.Type == ruleset.TypeKinds) && (g.Book.Uses(stat.ID) || stat.BesideName != "") && !stat.ListedIfSet {
			all = append(all, stat.Naming)
		}
	}
	return all
}
