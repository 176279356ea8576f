package diff

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Entry is one heading of a ruleset, such as [action.rally] or [dying].
type Entry struct {
	// Collection is the field of ruleset.Ruleset that holds it, such as "Actions" or "Dying". A section has no ID and no Label.
	Collection, ID, Label string
	Keys                  []Key
	// compiled is such as a *ruleset.Action.
	compiled any
}

// Rule gives nil for an entry that is not a recovery rule.
func (e *Entry) Rule() *ruleset.Rule {
	rule, _ := e.compiled.(*ruleset.Rule)
	return rule
}

// Key gives the zero Key for one that is not set.
func (e *Entry) Key(path string) Key {
	return lists.Find(e.Keys, func(key Key) bool { return key.Path == path })
}

func (e *Entry) playsLike(other *Entry) bool {
	return slices.EqualFunc(e.Keys, other.Keys, func(a, b Key) bool { return a.Path == b.Path && a.meaning == b.meaning })
}

// collection is the entries of one field of the ruleset. A section has one, or none.
type collection struct {
	name    string
	entries []*Entry
}

// collections gives the same names in the same order for every ruleset.
func (r Rules) collections(v reflect.Value) (all []collection) {
	for field, value := range v.Fields() {
		switch {
		case r.skips(v.Type(), field):
		case field.Anonymous:
			all = append(all, r.collections(value)...)
		case value.Kind() == reflect.Slice:
			var entries []*Entry
			for _, item := range value.Seq2() {
				entries = append(entries, r.entry(field.Name, item))
			}
			all = append(all, collection{field.Name, lists.NonZero(entries...)})
		default:
			all = append(all, collection{field.Name, lists.NonZero(r.entry(field.Name, value))})
		}
	}
	return all
}

// entry gives nil for one that is absent or switched off.
func (r Rules) entry(collection string, v reflect.Value) *Entry {
	if v.IsZero() || r.SwitchedOff(v.Interface()) {
		return nil
	}
	e, inner := &Entry{Collection: collection, compiled: v.Interface()}, reflect.Indirect(v)
	if inner.Kind() == reflect.Struct {
		e.ID = textOf(inner, "ID")
		e.Label = cmp.Or(textOf(inner, "Label"), e.ID)
	}
	e.Keys = r.contents(Key{Field: "Ruleset." + collection}, inner)
	switch compiled := e.compiled.(type) {
	case *ruleset.Option:
		chosen, _ := r.Lookup(e.ID)
		e.drop("default")
		e.Keys = append(e.Keys, textKey("Option.Default", "default", compiled.Usual()), textKey("Option.Value", "value", chosen.Text))
	case *ruleset.Rule:
		r.simplify(e, compiled)
	}
	return e
}

func textOf(v reflect.Value, name string) string {
	if field := v.FieldByName(name); field.Kind() == reflect.String {
		return field.String()
	}
	return ""
}

func (e *Entry) drop(paths ...string) {
	e.Keys = slices.DeleteFunc(e.Keys, func(key Key) bool { return slices.Contains(paths, key.Path) })
}

// Nothing reports whether an amount comes to nothing for everyone.
func (r Rules) Nothing(amount *formula.Formula) bool {
	if amount == nil {
		return false
	}
	n, known := amount.Settle(r.Known()).Constant()
	return known && n.Sign() <= 0
}

// Never reports whether a condition holds for nobody.
func (r Rules) Never(when *formula.Formula) bool {
	if when == nil {
		return false
	}
	n, known := when.Settle(r.Known()).Constant()
	return known && n.IsZero()
}

// SwitchedOff is true of an entry, a step or an outcome that plays no part under these options.
func (r Rules) SwitchedOff(compiled any) bool {
	switch c := compiled.(type) {
	case *ruleset.Rule:
		if r.Nothing(c.Amount) {
			return true
		}
	case *ruleset.Stretch:
		// An action can grant a rest that never comes by itself.
		if !c.Drain && slices.ContainsFunc(r.Actions, func(a *ruleset.Action) bool { return a.Completes == c.ID }) {
			return false
		}
	case *ruleset.Stat:
		return r.ForPlayers && r.Monsters != nil && r.Monsters.KilledBy == c.ID
	case *ruleset.Pool, *ruleset.Threshold, *ruleset.Resistance, *ruleset.Action, *ruleset.Trigger, *ruleset.Regeneration,
		*ruleset.Step, *ruleset.CheckResult:
	default:
		return false
	}
	return r.Never(reflect.ValueOf(compiled).Elem().FieldByName("When").Interface().(*formula.Formula))
}

// orderMatters says whether two entries of one collection would play differently if they changed places.
// It does unless it is known not to.
func orderMatters(a, b *Entry) bool {
	switch first := a.compiled.(type) {
	case *ruleset.Option, *ruleset.Stat, ruleset.Term, *ruleset.Condition, *ruleset.Pursuit, *ruleset.Threshold, *ruleset.Action,
		*ruleset.Word, *ruleset.Chart, *ruleset.NamedFormula, ruleset.Letter:
		return false
	case *ruleset.Pool:
		return first.Absorbs != "" && first.Absorbs == b.compiled.(*ruleset.Pool).Absorbs
	case *ruleset.Trigger:
		return slices.ContainsFunc(first.On, func(on ruleset.Event) bool { return slices.Contains(b.compiled.(*ruleset.Trigger).On, on) })
	case *ruleset.Rule:
		second := b.Rule()
		meet := first.Pool == second.Pool || first.Pool == second.From || first.From == second.Pool ||
			first.From != "" && first.From == second.From
		return meet && (!isPlain(a) || !isPlain(b)) || readsPoints(first, ".") || readsPoints(second, ".")
	}
	return true
}

// readsPoints reports whether a rule reads what a pool holds: its own or, after a dot, any by name.
func readsPoints(rule *ruleset.Rule, before string) bool {
	return slices.ContainsFunc(rule.Formulas(), func(f *formula.Formula) bool {
		return slices.ContainsFunc(f.Names(), func(name string) bool {
			return strings.HasSuffix(name, before+ruleset.NameCurrent) || strings.HasSuffix(name, before+ruleset.NameTaken)
		})
	})
}
