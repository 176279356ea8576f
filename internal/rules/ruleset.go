// Package rules is the ruleset format: reading files, layering them and checking them.
package rules

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/formula"
)

// Format is the newest ruleset format that this program reads.
const Format = 1

// Ruleset is a checked ruleset with all its layers applied. It is immutable.
type Ruleset struct {
	// slips are the problems that only Take refuses.
	slips Problems

	// ID is "rmu@draft-3" for a built-in ruleset, and the name that a file gives itself.
	ID      string
	Name    string
	Summary string
	// Lineage is the ruleset's own file first, then those that it extends.
	Lineage []Origin

	Options    []*Option
	Stats      []*Stat
	Pools      []*Pool
	Kinds      []Term
	Conditions []Term
	Thresholds []*Threshold
	Recovery   []*Rule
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

// Term is a kind of damage or a condition.
type Term struct {
	ID string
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
	// Example is the maximum in the reference's worked example, or 0.
	Example int64
	Note
}

// Threshold is the penalties for running a pool down.
type Threshold struct {
	ID   string
	Pool string
	When *formula.Formula
	// Steps rise.
	Steps []Step
	Note
}

// Step is the penalty, as a positive number, once more than a share of a pool is gone.
type Step struct {
	Past    exact.Number
	Penalty int64
}

func (r *Ruleset) Pool(id string) *Pool     { return find(r.Pools, id) }
func (r *Ruleset) Stat(id string) *Stat     { return find(r.Stats, id) }
func (r *Ruleset) Option(id string) *Option { return find(r.Options, id) }
func (r *Ruleset) Rule(id string) *Rule     { return find(r.Recovery, id) }

func (r *Ruleset) HasCondition(id string) bool { return slices.Contains(IDs(r.Conditions), id) }

// Identified is anything that a ruleset file keeps under an id.
type Identified interface{ id() string }

func (n Naming) id() string  { return n.ID }
func (t Term) id() string    { return t.ID }
func (r *Rule) id() string   { return r.ID }
func (v Version) id() string { return v.ID }

func IDs[T Identified](items []T) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = item.id()
	}
	return ids
}

func find[T Identified](items []T, id string) (found T) {
	for _, item := range items {
		if item.id() == id {
			return item
		}
	}
	return found
}
