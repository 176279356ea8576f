package engine

import (
	"cmp"
	"errors"
	"strings"
	"sync"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// missing is a stat or a pool that a formula read and the character lacks.
type missing struct{ *ruleset.Naming }

func (m missing) Error() string { return "needs " + m.ID }

func isMissing(err error) bool {
	_, is := errors.AsType[missing](err)
	return is
}

// values gives formulas one character's names. It holds until a stat, boost or condition changes.
type values struct {
	book      *ruleset.Book
	character *Character
	figures   ruleset.Figures
	// results are remembered by moment.evaluate.
	results []result
	// bleeding is as it was when they were made, and readBleeding is true if a rule has asked.
	bleeding     int64
	readBleeding bool
	// inFight and readFight are the same for being in a fight.
	inFight, readFight bool
	// fault is the first in a condition's changes.
	fault error
}

func newValues(book *ruleset.Book, c *Character) *values {
	v := spareValues.Get().(*values)
	figures := book.Defaults(c.Monster, v.figures.Known)
	for _, given := range c.Stats {
		figures.Forget(given.Name)
	}
	for i := range c.Pools {
		if c.Pools[i].EnteredMax != nil {
			figures.Forget(c.Pools[i].Name)
		}
	}
	for i := range c.Conditions {
		for _, effect := range c.Conditions[i].Effects {
			figures.Forget(effect.Target)
		}
		if written := c.Conditions[i].Declared(book); written != nil {
			for _, change := range written.Changes {
				figures.Forget(change.Target)
			}
		}
	}
	*v = values{book: book, character: c, figures: figures, bleeding: c.Bleeding(), results: v.results[:0]}
	return v
}

// spareValues come from the sheets of finished actions. Their room is a fifth of what a short action would allocate.
var spareValues = sync.Pool{New: func() any { return new(values) }}

func (v *values) scope() formula.Scope { return formula.Scope{Lookup: v.lookup} }

// scopeOf adds the names that speak of one pool.
func (v *values) scopeOf(pool *Pool) formula.Scope {
	return formula.Scope{Lookup: func(name string) (formula.Value, error) {
		if name == ruleset.NameMax || name == ruleset.NameCurrent || name == ruleset.NameTaken {
			return formula.Int(pool.part(name)), nil
		}
		return v.lookup(name)
	}}
}

func (v *values) lookup(name string) (formula.Value, error) {
	return v.read(name, v.book.Meaning(name))
}

func (v *values) read(name string, means *ruleset.Meaning) (formula.Value, error) {
	switch {
	case means.Stat != nil:
		return v.statAt(means.Place)
	case means.Pool != nil:
		most, err := v.maxAt(means.Place)
		return formula.Int(most), err
	case means.Condition != nil:
		return formula.Int(v.character.MarkNumber(name)), nil
	case name == ruleset.NameBleeding:
		v.readBleeding = true
		return formula.Int(v.bleeding), nil
	case name == ruleset.NameInFight && means.Option == nil:
		v.readFight = true
		return formula.Truth(v.inFight), nil
	case name == ruleset.NameMonster:
		return formula.Truth(v.character.Monster), nil
	}
	return v.book.Lookup(name)
}

func (v *values) statAt(place int) (formula.Value, error) {
	if v.figures.Known[place] == nil {
		value, err := v.stat(v.book.Stats[place])
		if err != nil {
			return value, err
		}
		v.figures.Known[place] = new(value)
	}
	return *v.figures.Known[place], nil
}

func (v *values) maxAt(place int) (int64, error) {
	known := &v.figures.Known[len(v.book.Stats)+place]
	if *known == nil {
		value, err := v.unboostedMax(v.book.Pools[place])
		if err != nil {
			return 0, err
		}
		*known = new(value)
	}
	return (*known).Number.Whole(), nil
}

// staysWithout reports whether a pool is not held, and is already known to have a maximum of 0.
func (v *values) staysWithout(place int) bool {
	known, id := v.figures.Known[len(v.book.Stats)+place], v.book.Pools[place].ID
	return known != nil && known.Number.IsZero() && v.character.poolIndex(id) < 0 &&
		(len(v.character.Conditions) == 0 || v.boosted(id, known.Number).IsZero())
}

func (v *values) stat(stat *ruleset.Stat) (value formula.Value, err error) {
	fallback := stat.DefaultFor(v.character.Monster)
	switch text, given := v.character.Stat(stat.ID); {
	case given:
		value, err = stat.Value(text)
	case fallback.Exists():
		value, err = stat.WorkOut(fallback, v.scope())
	default:
		err = missing{&stat.Naming}
	}
	if stat.Type.IsList() {
		return v.withWords(stat.ID, value, err)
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

// withWords adds to a list what boosts and conditions put in it, even for one who was given no such list.
func (v *values) withWords(stat string, own formula.Value, lacking error) (formula.Value, error) {
	for i := range v.character.Conditions {
		for _, effect := range v.effectsOn(stat, &v.character.Conditions[i]) {
			if effect.Target == stat && effect.Words != "" {
				own, lacking = formula.Word(strings.Join(lists.Union(ruleset.Kinds(own.Text), ruleset.Kinds(effect.Words)), ",")), nil
			}
		}
	}
	return own, lacking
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
		return formula.Value{}, missing{&pool.Naming}
	}
	return pool.WorkOut(v.scope())
}

// boosted adds, then multiplies and rounds up.
func (v *values) boosted(target string, n exact.Number) exact.Number {
	return v.adjusted(target, n, true)
}

// unreduced is boosted, with only the effects that raise.
func (v *values) unreduced(target string, n exact.Number) exact.Number {
	return v.adjusted(target, n, false)
}

func (v *values) adjusted(target string, n exact.Number, withReductions bool) exact.Number {
	factor, multiplied := exact.Int(1), false
	for i := range v.character.Conditions {
		for _, effect := range v.effectsOn(target, &v.character.Conditions[i]) {
			switch {
			case effect.Target != target || effect.Words != "" || (!withReductions && effect.change().Sign() < 0):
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
	if c.Off || (c.Sort == Boosted && v.isOutdone(c)) {
		return nil
	}
	written := c.Declared(v.book)
	if written == nil || len(written.Changes) == 0 || c != &v.character.Conditions[v.character.Find(Marked, c.Name)] {
		return c.Effects
	}
	var effects []Effect
	for _, change := range written.Changes {
		if change.Target != target {
			continue
		} else if change.By == nil {
			effects = append(effects, Effect{Target: target, Words: change.Words})
			continue
		}
		by, err := boundedNumber(change.By, v.scope())
		v.fault = cmp.Or(v.fault, err)
		if err == nil {
			effects = append(effects, Effect{Target: target, By: by, Multiplies: change.Multiplies})
		}
	}
	return effects
}

// kinds reads a stat that lists kinds of damage; one that is absent lists none.
func (v *values) kinds(stat string) []string {
	value, _ := v.lookup(stat)
	return ruleset.Kinds(value.Text)
}

// isOutdone reports whether a stronger boost of the same name counts in this one's place. Of two equals, the first counts.
func (v *values) isOutdone(boost *Condition) bool {
	earlier := true
	for i := range v.character.Conditions {
		other := &v.character.Conditions[i]
		if other == boost {
			earlier = false
		} else if other.Sort == Boosted && !other.Off && other.Name == boost.Name {
			if stronger, like := compareBoosts(other, boost); like && (stronger > 0 || (stronger == 0 && earlier)) {
				return true
			}
		}
	}
	return false
}
