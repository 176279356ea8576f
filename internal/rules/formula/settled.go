package formula

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// Settled is a formula with all that is known worked out, for telling and comparing:
// with power_level at 10%, 4 * power_level * max is 40% of max.
type Settled struct {
	root *node
	// percent keeps shares in the form that the file gave them.
	percent bool
}

// scaled is a number times the product of its args.
const scaled = "(scaled)"

// Settle leaves standing every name for which the scope gives an error.
func (f *Formula) Settle(scope Scope) Settled {
	percent := strings.Contains(f.WithValues(scope), "%")
	return Settled{f.root.settle(scope), percent}
}

// Constant gives the number, if nothing is left to know.
func (s Settled) Constant() (exact.Number, bool) { return s.root.value.Number, s.root.isNumber() }

func (s Settled) Times(n exact.Number) Settled {
	return Settled{product(constant(n), s.root), s.percent}
}

func constant(n exact.Number) *node { return &node{op: leafValue, value: Value{Number: n}} }

func (n *node) isNumber() bool { return n.op == leafValue && !n.value.WordOnly }

func (n *node) settle(scope Scope) *node {
	if n.op == leafName {
		if value, err := scope.Lookup(n.value.Text); err == nil && value.Dice == nil {
			return &node{op: leafValue, value: value}
		}
	}
	if len(n.args) == 0 {
		return n
	}
	next := &node{op: n.op, value: n.value, table: n.table, args: lists.Map(n.args, func(arg *node) *node { return arg.settle(scope) })}
	if !slices.ContainsFunc(next.args, func(arg *node) bool { return arg.op != leafValue }) {
		if value, err := next.evaluate(scope); err == nil {
			return &node{op: leafValue, value: value}
		}
		return next
	}
	return next.shorten()
}

// shorten is for a node with some args that are not known.
func (n *node) shorten() *node {
	first, last := n.args[0], n.args[len(n.args)-1]
	switch {
	case n.op == "*":
		return product(first, last)
	case n.op == "/" && last.isNumber() && !last.value.Number.IsZero():
		return product(first, constant(exact.Int(1).Div(last.value.Number)))
	case n.op == "if" && first.isNumber() && first.value.Number.IsZero():
		return last
	case n.op == "if" && first.isNumber():
		return n.args[1]
	case n.op == "and" || n.op == "or":
		if last.isNumber() {
			first, last = last, first
		}
		if first.isNumber() && first.value.Number.IsZero() == (n.op == "and") {
			return &node{op: leafValue, value: Truth(n.op == "or")}
		} else if first.isNumber() {
			return last.truth()
		}
	}
	return n
}

func product(factors ...*node) *node {
	all := &node{op: scaled, value: Int(1)}
	for _, factor := range factors {
		if factor.isNumber() || factor.op == scaled {
			all.value.Number, all.args = all.value.Number.Mul(factor.value.Number), append(all.args, factor.args...)
		} else {
			all.args = append(all.args, factor)
		}
	}
	switch {
	case len(all.args) == 0 || all.value.Number.IsZero():
		return constant(all.value.Number)
	case len(all.args) == 1 && all.value.Number.Equal(exact.Int(1)):
		return all.args[0]
	}
	return all
}
