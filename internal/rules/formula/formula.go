// Package formula reads the arithmetic in ruleset files and works it out exactly.
package formula

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
)

// Formula is a checked expression. It is immutable.
type Formula struct {
	text string
	// spans are where each token starts and ends in text.
	spans [][]int
	root  *node
	// names and words are in order of first use.
	names   []string
	words   []Comparison
	hasDice bool
	// widened is true if a "not" was given a whole comparison, and chained if some node is shared.
	widened, chained bool
	// size counts its operations, with those of the named formulas that it reads.
	size int
}

// Comparison is a name that the formula compares with a quoted word.
type Comparison struct{ Name, Word string }

type node struct {
	// op is an operator, a function's name, or one of the leaves below.
	op    string
	value Value
	dice  dice.Amount
	args  []*node
	table *Table
	// depth counts the levels beneath it.
	depth int
	// shared is the middle of a < b < c, which is worked out once.
	shared bool
}

const (
	leafValue = "(value)"
	leafName  = "(name)"
	leafDice  = "(dice)"
	// named is a named formula, with that formula as its one arg. lookUp reads a table.
	named  = "(named)"
	lookUp = "(table)"
)

// Constant is the formula that is just a number.
func Constant(n int64) *Formula {
	value := Int(n)
	return &Formula{text: value.Number.String(), root: &node{op: leafValue, value: value}}
}

// String gives "" for an absent formula.
func (f *Formula) String() string { return cmp.Or(f, &Formula{}).text }

func (f *Formula) Names() []string           { return f.names }
func (f *Formula) Comparisons() []Comparison { return f.words }
func (f *Formula) HasDice() bool             { return f.hasDice }
func (f *Formula) Reads(name string) bool    { return f != nil && slices.Contains(f.names, name) }

// NegatesComparison reports whether a "not" stands before a comparison with no brackets, and so takes the whole of it.
func (f *Formula) NegatesComparison() bool { return f.widened }
