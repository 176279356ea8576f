package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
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
		for _, fact := range conditionChanges(old, c, before.Book, after.Book) {
			change.Events = append(change.Events, tell(fact)...)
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
		outcome.Notes = []Note{{Fact{Kind: KindTurn, N: fight.Round, Name: later[fight.Current].Name}}}
	}
	return outcome
}

func poolNames(c *Character) []string {
	return lists.Map(c.Pools, func(p Pool) string { return p.Name })
}

// conditionChanges tells of each sort of condition in its own words.
func conditionChanges(old, now *Character, oldBook, book *ruleset.Book) (facts []Fact) {
	if old.Bleeding() != now.Bleeding() {
		facts = append(facts, Fact{Kind: "bleeds", N: now.Bleeding()})
	}
	if old.StunnedFor() != now.StunnedFor() {
		facts = append(facts, Fact{Kind: "stunned", N: now.StunnedFor()})
	}
	tell := func(conditions []Condition, book *ruleset.Book, others Kind, kinds map[Sort]Kind) {
		var labels []string
		for _, c := range conditions {
			switch kind, label := kinds[c.Sort], c.Label(book); {
			case c.Sort == Injured:
				facts = append(facts, Fact{Kind: kind, Name: injuryCalled(book, label)})
			case kind != "":
				facts = append(facts, Fact{Kind: kind, Name: label, Other: injuryCalled(book, c.Detail)})
			case c.Sort == Bleeding || c.Sort == Held || c.Sort == Stunned:
			// The change of state has told of a knock-out.
			case label != string(Unconscious) || old.State == now.State:
				labels = lists.Union(labels, []string{label})
			}
		}
		if len(labels) > 0 {
			facts = append(facts, Fact{Kind: others, Names: labels})
		}
	}
	tell(conditionsOnlyIn(old, now, oldBook), oldBook, "conditions_lost",
		map[Sort]Kind{Injured: "injury_gone", Boosted: "boost_ended", Owed: "dismissed"})
	tell(conditionsOnlyIn(now, old, book), book, "conditions_restored",
		map[Sort]Kind{Injured: "injury_back", Boosted: "boost_back", Owed: KindOwes})
	return facts
}

// conditionsOnlyIn gives one of each name that the first character has more of.
func conditionsOnlyIn(one, other *Character, book *ruleset.Book) (found []Condition) {
	for _, held := range one.Conditions {
		written := held.Declared(book)
		quiet := written != nil && written.Quiet
		same := func(c Condition) bool {
			return c.Sort == held.Sort && c.Name == held.Name && (c.Sort != Owed || c.Detail == held.Detail)
		}
		more := len(lists.Filter(one.Conditions, same)) > len(lists.Filter(other.Conditions, same))
		if !quiet && more && !slices.ContainsFunc(found, same) {
			found = append(found, held)
		}
	}
	return found
}
