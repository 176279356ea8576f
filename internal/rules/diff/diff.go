// Package diff finds how two compiled rulesets play differently. It knows no sentences: package ruletext words what it finds.
// Notes, labels, the spelling of formulas, and whatever the options switch off do not count.
package diff

import (
	"reflect"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Rules is one side of a comparison.
type Rules struct {
	*ruleset.Book
	// ForPlayers leaves out all that is only for monsters.
	ForPlayers bool
}

// Known gives a formula the names that are the same for every character.
func (r Rules) Known() formula.Scope {
	return formula.Scope{Lookup: func(name string) (formula.Value, error) {
		if name == ruleset.NameMonster && r.ForPlayers {
			return formula.Truth(false), nil
		}
		return r.Lookup(name)
	}}
}

// Diff is every way in which two rulesets play differently.
type Diff struct {
	Rates   []Rate
	Changes []Change
	Orders  []Order
}

// Change is an entry that differs. From is nil for one that was added, and To for one that was removed.
type Change struct {
	From, To *Entry
	// Keys are those that differ, if the entry is on both sides.
	Keys []KeyChange
}

// KeyChange has the zero Key on a side where the key is not set.
type KeyChange struct{ From, To Key }

// Order lists the entries of one collection that have changed places in a way that matters, as they stand on each side.
type Order struct{ From, To []*Entry }

// Same reports whether two books play alike.
func Same(a, b *ruleset.Book) bool {
	d := Between(Rules{Book: a}, Rules{Book: b})
	return len(d.Rates)+len(d.Changes)+len(d.Orders) == 0
}

// anonymous lists the collections whose ids nothing else can name, so that renaming an entry changes nothing.
var anonymous = []string{"Thresholds", "Resistances", "Drains", "Triggers"}

func Between(from, to Rules) (d Diff) {
	after := to.collections(reflect.ValueOf(*to.Ruleset))
	for i, before := range from.collections(reflect.ValueOf(*from.Ruleset)) {
		if before.name == "Recovery" {
			d.compareRecovery(from, to, before.entries, after[i].entries)
			continue
		}
		pairs := match(before.entries, after[i].entries, slices.Contains(anonymous, before.name))
		for _, p := range pairs {
			if p.From == nil || p.To == nil {
				d.Changes = append(d.Changes, p)
			} else if keys := p.changedKeys(); len(keys) > 0 {
				d.Changes = append(d.Changes, Change{p.From, p.To, keys})
			}
		}
		d.addOrder(swapped(pairs, after[i].entries), before.entries, after[i].entries)
	}
	return d
}

// match pairs entries by id, in the first side's order. If they may be renamed, it first pairs those that play alike.
func match(from, to []*Entry, renamable bool) []Change {
	pairs, left := make([]Change, len(from)), slices.Clone(to)
	for _, fits := range []func(a, b *Entry) bool{
		func(a, b *Entry) bool { return a.ID == b.ID && a.playsLike(b) },
		func(a, b *Entry) bool { return renamable && a.playsLike(b) },
		func(a, b *Entry) bool { return a.ID == b.ID },
	} {
		for i, e := range from {
			if pairs[i].From = e; pairs[i].To != nil {
				continue
			}
			if j := slices.IndexFunc(left, func(other *Entry) bool { return fits(e, other) }); j >= 0 {
				pairs[i].To = left[j]
				left = slices.Delete(left, j, j+1)
			}
		}
	}
	for _, e := range left {
		pairs = append(pairs, Change{To: e})
	}
	return pairs
}

func (p Change) changedKeys() (changes []KeyChange) {
	for _, key := range p.From.Keys {
		// A table is not told that the default is now what it has chosen.
		if now := p.To.Key(key.Path); now.meaning != key.meaning && (key.Field != "Option.Default" || now.Text != p.To.Key("value").Text) {
			changes = append(changes, KeyChange{key, now})
		}
	}
	for _, key := range p.To.Keys {
		if p.From.Key(key.Path).Field == "" {
			changes = append(changes, KeyChange{To: key})
		}
	}
	return changes
}

// swapped gives the pairs that have changed places with another where that matters.
func swapped(pairs []Change, to []*Entry) (moved []Change) {
	pairs = lists.Filter(pairs, func(p Change) bool { return p.From != nil && p.To != nil })
	places := map[*Entry]int{}
	for i, e := range to {
		places[e] = i
	}
	for i, first := range pairs {
		for _, second := range pairs[i+1:] {
			if places[first.To] > places[second.To] && orderMatters(first.To, second.To) {
				moved = append(moved, first, second)
			}
		}
	}
	return moved
}

func (d *Diff) addOrder(moved []Change, before, after []*Entry) {
	if len(moved) == 0 {
		return
	}
	was := func(e *Entry) bool {
		return slices.ContainsFunc(moved, func(p Change) bool { return p.From.ID == e.ID })
	}
	is := func(e *Entry) bool { return slices.ContainsFunc(moved, func(p Change) bool { return p.To.ID == e.ID }) }
	d.Orders = append(d.Orders, Order{lists.Filter(before, was), lists.Filter(after, is)})
}
