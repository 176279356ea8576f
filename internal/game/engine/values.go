package engine

import (
	"cmp"
	"errors"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// missing is a stat or a pool that a formula read and the character lacks.
type missing struct{ name string }

func (m missing) Error() string { return "needs " + m.name }

func isMissing(err error) bool { return errors.As(err, new(missing)) }

// values gives formulas one character's names. It holds until a stat, boost or condition changes.
type values struct {
	book      *ruleset.Book
	character *Character
	// known keeps a chain of defaults from being worked out again at every link.
	known map[string]lookedUp
	// fault is the first in a condition's changes.
	fault error
}

type lookedUp struct {
	value formula.Value
	err   error
}

func newValues(book *ruleset.Book, c *Character) *values {
	return &values{book: book, character: c, known: map[string]lookedUp{}}
}

func (v *values) scope() formula.Scope { return formula.Scope{Lookup: v.lookup} }

// scopeOf adds the names that speak of one pool.
func (v *values) scopeOf(pool *Pool) formula.Scope {
	return formula.Scope{Lookup: func(name string) (formula.Value, error) {
		switch name {
		case ruleset.NameMax:
			return formula.Int(pool.Max), nil
		case ruleset.NameCurrent:
			return formula.Int(pool.Current()), nil
		case ruleset.NameTaken:
			return formula.Int(pool.Taken()), nil
		}
		return v.lookup(name)
	}}
}

func (v *values) lookup(name string) (formula.Value, error) {
	found, ok := v.known[name]
	if !ok {
		found.value, found.err = v.work(name)
		v.known[name] = found
	}
	return found.value, found.err
}

func (v *values) work(name string) (formula.Value, error) {
	if stat := v.book.Stat(name); stat != nil {
		return v.stat(stat)
	}
	if pool := v.book.Pool(name); pool != nil {
		return v.unboostedMax(pool)
	}
	if name == ruleset.NameMonster {
		return formula.Truth(v.character.Monster), nil
	}
	if v.book.Condition(name) != nil {
		return formula.Int(v.character.MarkNumber(name)), nil
	}
	return v.book.Lookup(name)
}

func (v *values) stat(stat *ruleset.Stat) (value formula.Value, err error) {
	fallback := stat.Default
	if v.character.Monster && stat.MonsterDefault.Exists() {
		fallback = stat.MonsterDefault
	}
	switch text, given := v.character.Stat(stat.ID); {
	case given:
		value, err = stat.Value(text)
	case fallback.Formula != nil:
		value.Number, err = fallback.Formula.Number(v.scope())
	case fallback.Exists():
		value, err = stat.Value(fallback.Value)
	default:
		err = missing{stat.ID}
	}
	if err != nil || !stat.Type.Numeric() {
		return value, err
	}
	if boosted := v.boosted(stat.ID, value.Number); !boosted.Equal(value.Number) {
		least, most := stat.Range()
		value.Number = exact.Min(exact.Max(boosted, least), most)
	}
	value.Shown = stat.Show(value.Number)
	return value, nil
}

func (v *values) unboostedMax(pool *ruleset.Pool) (formula.Value, error) {
	has, err := pool.When.Holds(v.scope())
	if err != nil {
		return formula.Value{}, err
	}
	if held := v.character.Pool(pool.ID); has && held != nil && held.EnteredMax != nil {
		return formula.Int(*held.EnteredMax), nil
	}
	if !has || pool.Max == nil {
		return formula.Value{}, missing{pool.ID}
	}
	n, err := pool.Max.Number(v.scope())
	return formula.Int(max(n.Whole(), 0)), err
}

// boosted adds, then multiplies and rounds up.
func (v *values) boosted(target string, n exact.Number) exact.Number {
	factor, multiplied := exact.Int(1), false
	for i := range v.character.Conditions {
		for _, effect := range v.effectsOn(target, &v.character.Conditions[i]) {
			switch {
			case effect.Target != target:
			case effect.Multiplies:
				factor, multiplied = factor.Mul(effect.By), true
			default:
				n = n.Add(effect.By)
			}
		}
	}
	if multiplied {
		return n.Mul(factor).Ceil()
	}
	return n
}

// effectsOn counts a ruleset's changes once, however many marks of that name there are.
func (v *values) effectsOn(target string, c *Condition) []Effect {
	written := c.Declared(v.book)
	if written == nil || len(written.Changes) == 0 || c != &v.character.Conditions[v.character.Find(Marked, c.Name)] {
		return c.Effects
	}
	var effects []Effect
	for _, change := range written.Changes {
		if change.Target != target {
			continue
		}
		by, err := boundedNumber(change.By, v.scope())
		v.fault = cmp.Or(v.fault, err)
		if err == nil {
			effects = append(effects, Effect{target, by, change.Multiplies})
		}
	}
	return effects
}

// kinds reads a stat that lists kinds of damage; one that is absent lists none.
func (v *values) kinds(stat string) []string {
	value, _ := v.lookup(stat)
	return ruleset.Kinds(value.Text)
}
