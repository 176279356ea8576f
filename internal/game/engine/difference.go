package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// Difference tells how one stored state differs from another, as undo and redo
// need. It plays no rules: why is the one cause of every change to a pool.
func Difference(before, after *State, why Kind) Outcome {
	outcome := Outcome{From: before.Clock, To: after.Clock, Changes: []Change{}}
	tell := func(fact Fact) []Event { return []Event{{after.Clock.Elapsed, fact}} }
	earlier, later := before.ByID(), after.ByID()
	for _, old := range before.Characters {
		if later[old.ID] == nil {
			outcome.Changes = append(outcome.Changes, Change{ID: old.ID, Name: old.Name, Events: tell(Fact{Kind: "removed"})})
		}
	}
	for _, c := range after.Characters {
		change, old := Change{ID: c.ID, Name: c.Name}, earlier[c.ID]
		if old == nil {
			old, change.Events = c, tell(Fact{Kind: "restored"})
		}
		change.State, change.Activity = shift(old.State, c.State), shift(old.Activity, c.Activity)
		if change.State != nil {
			change.Events = tell(Fact{Kind: "state_restored", State: c.State})
		}
		if lost := conditionsOnlyIn(old, c, before); len(lost) > 0 {
			change.Events = append(change.Events, tell(Fact{Kind: "conditions_lost", Names: lost})...)
		}
		if regained := conditionsOnlyIn(c, old, after); len(regained) > 0 {
			change.Events = append(change.Events, tell(Fact{Kind: "conditions_restored", Names: regained})...)
		}
		for _, name := range lists.Union(poolNames(c), poolNames(old)) {
			// A pool that comes or goes, such as a beast's hit points, counts as empty on the other side.
			was, now := cmp.Or(old.Pool(name), &Pool{}), cmp.Or(c.Pool(name), &Pool{})
			if was.Current() != now.Current() || was.Max != now.Max {
				causes := []Cause{{Amount: now.Current() - was.Current(), Fact: Fact{Kind: why}}}
				label := after.Book.LabelOf(name)
				if c.Pool(name) == nil {
					label = before.Book.LabelOf(name)
				}
				change.Pools = append(change.Pools, PoolChange{name, label, was.Current(), now.Current(), was.Max, now.Max, causes})
			}
		}
		if len(change.Pools)+len(change.Events) > 0 || change.Activity != nil {
			outcome.Changes = append(outcome.Changes, change)
		}
	}
	if fight := after.Fight; fight != nil && fight.Current != "" && (before.Fight == nil || before.Fight.Current != fight.Current) {
		outcome.Notes = []Note{{Fact{Kind: "turn", N: fight.Round, Name: later[fight.Current].Name}}}
	}
	return outcome
}

func poolNames(c *Character) []string {
	return lists.Map(c.Pools, func(p Pool) string { return p.Name })
}

func conditionsOnlyIn(one, other *Character, of *State) (labels []string) {
	for _, held := range one.Conditions {
		written := held.Declared(of.Book)
		quiet := written != nil && written.Quiet
		same := func(c Condition) bool { return c.Sort == held.Sort && c.Name == held.Name }
		more := len(lists.Filter(one.Conditions, same)) > len(lists.Filter(other.Conditions, same))
		if !quiet && more && !slices.Contains(labels, held.Label(of.Book)) {
			labels = append(labels, held.Label(of.Book))
		}
	}
	return labels
}
