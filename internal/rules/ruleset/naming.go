package ruleset

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

var separators = strings.NewReplacer(" ", "", "_", "", "-", "")

// Answers reports whether a typed word means this, whatever its case and spacing.
func (n Naming) Answers(word string) bool {
	word = separators.Replace(strings.ToLower(word))
	same := func(name string) bool { return separators.Replace(strings.ToLower(name)) == word }
	return same(n.ID) || same(n.Label) || slices.ContainsFunc(n.Aliases, same)
}

type named interface {
	Identified
	Answers(word string) bool
}

// called prefers an id, so that an alias never hides one.
func called[T named](items []T, word string) T {
	id := strings.ToLower(word)
	if i := slices.IndexFunc(items, func(item T) bool { return item.id() == id }); i >= 0 {
		return items[i]
	}
	return lists.Find(items, func(item T) bool { return item.Answers(word) })
}

// PoolCalled finds a pool by what a user typed.
func (r *Ruleset) PoolCalled(word string) (*Pool, error) {
	if pool := called(r.Pools, word); pool != nil {
		return pool, nil
	}
	return nil, usererror.Unknown("pool", word, IDs(r.Pools))
}

// OptionCalled finds an option by what a user typed.
func (r *Ruleset) OptionCalled(word string) (*Option, error) {
	if option := called(r.Options, word); option != nil {
		return option, nil
	}
	return nil,
		usererror.New(usererror.NotFound, "%s has no option %s: %s", r.ID, usererror.Quote(word), usererror.Hint(word, IDs(r.Options)))
}

// PoolOrStat finds at most one of a pool and a stat by what a user typed.
func (r *Ruleset) PoolOrStat(word string) (*Pool, *Stat) {
	if stat := r.Stat(strings.ToLower(word)); stat != nil {
		return nil, stat
	}
	if pool := called(r.Pools, word); pool != nil {
		return pool, nil
	}
	return nil, called(r.Stats, word)
}

// PoolOrStatCalled is PoolOrStat for a word that must be one of them.
func (r *Ruleset) PoolOrStatCalled(word string) (*Pool, *Stat, error) {
	if pool, stat := r.PoolOrStat(word); pool != nil || stat != nil {
		return pool, stat, nil
	}
	known := append(IDs(r.Pools), IDs(r.Stats)...)
	return nil, nil, usererror.New(usererror.NotFound, "%s has no stat %s: %s", r.ID, usererror.Quote(word), usererror.Hint(word, known))
}

// QualityCalled and InjuryTypeCalled find one by what a user typed, or give nil.
func (r *Ruleset) QualityCalled(word string) *Word    { return called(r.Qualities, word) }
func (r *Ruleset) InjuryTypeCalled(word string) *Word { return called(r.InjuryTypes, word) }

// LabelOf is the label of the pool or the stat with an id, or else the id.
func (r *Ruleset) LabelOf(id string) string {
	switch pool, stat := r.Pool(id), r.Stat(id); {
	case pool != nil:
		return pool.Label
	case stat != nil:
		return stat.Label
	}
	return id
}
