// Package ruleset is the ruleset format: reading files, layering them and checking them.
package ruleset

import (
	"cmp"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Format is the newest ruleset format that this program reads.
const Format = 1

// Ruleset is a checked ruleset with all its layers applied. It is immutable.
type Ruleset struct {
	// mistakes are the problems that only OpenStrictly refuses.
	mistakes Problems
	entries  []Entry
	readers  map[string][]string
	// readBesidesActions has the names that some formula outside an action reads.
	readBesidesActions map[string]bool

	// Warnings are about what can be played, but may not be meant.
	Warnings Problems
	// ID is "rmu@draft-3" for a built-in ruleset, and the name that a file gives itself.
	ID      string
	Name    string
	Summary string
	// Lineage is the ruleset's own file first, then those that it extends.
	Lineage []Origin

	Options []*Option
	Stats   []*Stat
	Pools   []*Pool
	Kinds   []Term
	// Qualities are what a blow can be besides its type, such as magical.
	Qualities     []*Word
	InjuryTypes   []*Word
	Charts        []*Chart
	Formulas      []*NamedFormula
	Conditions    []*Condition
	Pursuits      []*Pursuit
	Thresholds    []*Threshold
	Recovery      []*Rule
	Resistances   []*Resistance
	Rests, Drains []*Stretch
	Actions       []*Action
	Triggers      []*Trigger
	Labels        Labels
	Mechanisms
}

// Note says where a figure comes from.
type Note struct {
	Why    string
	Source string
	Link   string
	// Assumed marks a figure that fills a gap in the source; Assumption may say which part.
	Assumed    bool
	Assumption string
	// At is the heading that last changed it.
	At Position
}

// Term is a kind of damage.
type Term struct {
	ID string
	// Weapon marks a kind that weapons deal, which is what a stat block's "from nonmagical attacks" is about.
	Weapon bool
	Note
}

// Word is something that a ruleset only gives a name, for commands to take and formulas to read.
type Word struct {
	Naming
	Note
}

// Naming is what a pool, stat or option is called.
type Naming struct {
	ID    string
	Label string
	// Aliases are other names that people type or head a column with.
	Aliases []string
}

type Pool struct {
	Naming
	// Max gives the pool to those who were given no maximum; it may be nil.
	Max  *formula.Formula
	When *formula.Formula
	// Floor is the least that it may hold. Where it is nil that is zero, unless the pool is Bottomless.
	Floor      *formula.Formula
	Bottomless bool
	// Absorbs is the pool in whose place it takes blows, and SpillsInto the one that loses what it loses below zero.
	Absorbs, SpillsInto string
	// TakesHealing has it healed in place of the pool that it Absorbs for, too.
	TakesHealing bool
	// Open is a pool with no maximum but what it holds, which nothing restores.
	Open bool
	// Optional keeps it from those whose maximum comes to 0, unless the GM gave that.
	Optional bool
	// CapsCurrent has a lower maximum only cap the current value. The end of a reduction then gives nothing back.
	CapsCurrent bool
	// Pips shows it as so many marks to tap.
	Pips bool
	// MonstersQuiet leaves it off a monster's row while it is full.
	MonstersQuiet bool
	// Example is the maximum in the reference's worked example, or 0.
	Example int64
	Note
}

func (r *Ruleset) Pool(id string) *Pool     { return find(r.Pools, id) }
func (r *Ruleset) Stat(id string) *Stat     { return find(r.Stats, id) }
func (r *Ruleset) Option(id string) *Option { return find(r.Options, id) }
func (r *Ruleset) Rule(id string) *Rule     { return find(r.Recovery, id) }

// Identified is anything that a ruleset file keeps under an id.
type Identified interface{ id() string }

func (n Naming) id() string  { return n.ID }
func (t Term) id() string    { return t.ID }
func (r *Rule) id() string   { return r.ID }
func (v Version) id() string { return v.ID }

func IDs[T Identified](items []T) []string { return lists.Map(items, T.id) }

func find[T Identified](items []T, id string) (found T) {
	for _, item := range items {
		if item.id() == id {
			return item
		}
	}
	return found
}

// Game is the name under which the ruleset is listed.
func (r *Ruleset) Game() string {
	return cmp.Or(lists.Find(r.Lineage, func(origin Origin) bool { return origin.Game != "" }).Game, r.Lineage[0].Name)
}
