package ruleset

import (
	"errors"
	"slices"

	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Figures are a character's stats and then the maxima of its pools, in the ruleset's order. One that is nil has still to be worked out.
//
// A ruleset may have a hundred, and most are the same for nearly everyone. So a book works them out once, for a character
// who has been given nothing, and each character works out only those that its own values bear on.
type Figures struct {
	Known []*formula.Value
	book  *Book
	// readers lists, for each figure, those that read it when the book worked them out.
	readers [][]int
}

// Defaults gives the figures of a character who has been given nothing and has no conditions. The caller may change Known,
// which takes over room if that is not nil.
func (b *Book) Defaults(monster bool, room []*formula.Value) Figures {
	figures := b.partyDefaults
	if monster {
		figures = b.monsterDefaults
	}
	own := figures()
	own.Known = append(room[:0], own.Known...)
	return own
}

// Forget drops a stat or a maximum that is not the default for this character, and all that was worked out from it.
func (f Figures) Forget(name string) {
	if place, is := f.book.figure(name); is {
		f.forget(place)
	}
}

func (f Figures) forget(place int) {
	if f.Known[place] != nil {
		f.Known[place] = nil
		for _, reader := range f.readers[place] {
			f.forget(reader)
		}
	}
}

func (b *Book) figure(name string) (place int, is bool) {
	means := b.Meaning(name)
	if means.Pool != nil {
		return len(b.Stats) + means.Place, means.Part == ""
	}
	return means.Place, means.Stat != nil
}

// errNoDefault is for a figure that each character must work out, or find that it lacks.
var errNoDefault = errors.New("has no default")

// defaulter works out a book's defaults. It leaves out any that fails, or that reads a condition or anything else of the moment.
type defaulter struct {
	Figures
	monster bool
	tried   []bool
}

func (b *Book) workOutDefaults(monster bool) Figures {
	count := len(b.Stats) + len(b.Pools)
	d := defaulter{Figures{make([]*formula.Value, count), b, make([][]int, count)}, monster, make([]bool, count)}
	for place := range count {
		d.settle(place)
	}
	return d.Figures
}

func (d *defaulter) settle(place int) {
	if d.tried[place] {
		return
	}
	d.tried[place] = true
	// A table takes what it cannot read for "other", so a formula may come to something even though a name failed.
	complete := true
	scope := formula.Scope{Lookup: func(name string) (formula.Value, error) {
		value, err := d.read(name, place)
		complete = complete && err == nil
		return value, err
	}}
	if value, err := d.workOut(place, scope); err == nil && complete {
		d.Known[place] = &value
	}
}

func (d *defaulter) read(name string, reader int) (formula.Value, error) {
	place, is := d.book.figure(name)
	switch {
	case name == NameMonster && *d.book.Meaning(name) == undeclared:
		return formula.Truth(d.monster), nil
	case !is:
		return d.book.Lookup(name)
	}
	if d.settle(place); d.Known[place] == nil {
		return formula.Value{}, errNoDefault
	}
	if !slices.Contains(d.readers[place], reader) {
		d.readers[place] = append(d.readers[place], reader)
	}
	return *d.Known[place], nil
}

func (d *defaulter) workOut(place int, scope formula.Scope) (formula.Value, error) {
	if place < len(d.book.Stats) {
		stat := d.book.Stats[place]
		fallback := stat.DefaultFor(d.monster)
		if !fallback.Exists() {
			return formula.Value{}, errNoDefault
		}
		value, err := stat.WorkOut(fallback, scope)
		if err == nil && stat.Type.Numeric() {
			value.Shown = stat.Show(value.Number)
		}
		return value, err
	}
	pool := d.book.Pools[place-len(d.book.Stats)]
	if has, err := pool.When.Holds(scope); err != nil || !has || pool.Max == nil {
		return formula.Value{}, errNoDefault
	}
	return pool.WorkOut(scope)
}

// DefaultFor is what a character who was not given the stat has in its place.
func (s *Stat) DefaultFor(monster bool) Default {
	if monster && s.MonsterDefault.Exists() {
		return s.MonsterDefault
	}
	return s.Default
}

// WorkOut gives the value of one of the stat's defaults.
func (s *Stat) WorkOut(fallback Default, scope formula.Scope) (formula.Value, error) {
	if fallback.Formula == nil {
		return s.Value(fallback.Value)
	}
	n, err := fallback.Formula.Number(scope)
	return formula.Value{Number: n}, err
}

// WorkOut gives the maximum of a pool that has a formula for it.
func (p *Pool) WorkOut(scope formula.Scope) (formula.Value, error) {
	n, err := p.Max.Number(scope)
	return formula.Int(max(n.Whole(), 0)), err
}
