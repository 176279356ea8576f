package formula

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// Meaning is the same for formulas that differ only in spacing, brackets or
// the way a number is written. An absent formula means "".
func (f *Formula) Meaning() string {
	if f == nil {
		return ""
	}
	return f.root.meaning()
}

func (n *node) meaning() string {
	switch {
	case n.op == leafDice:
		return n.dice.String()
		// A named formula and a table are compared as entries of their own.
	case n.op == leafName || n.op == named:
		return n.value.Text
	case n.op == lookUp:
		return n.table.ID + fmt.Sprint(lists.Map(n.args, (*node).meaning))
	case n.op == leafValue && n.value.WordOnly:
		return "'" + n.value.Text + "'"
	case n.op == leafValue:
		return n.value.Number.String()
	}
	return n.op + "(" + strings.Join(lists.Map(n.args, (*node).meaning), ",") + ")"
}

// Chained reports whether one value stands in two places, as in 5 <= 1d10 <= 6. Meaning does not show that such dice are rolled once.
func (f *Formula) Chained() bool { return f.chained }

// Truth is 1 wherever the formula is not 0, so that "fear" and "fear != 0" mean the same as conditions.
func (s Settled) Truth() Settled { return Settled{s.root.truth(), s.percent} }

func (n *node) truth() *node {
	if n.isTest() {
		return n
	}
	return &node{op: "!=", args: []*node{n, constant(exact.Number{})}}
}

// Meaning is the same for max / 10 and 10% * max, for a + b - 1 and b - 1 + a, and for a > b and not b >= a.
// The order of "a or b" counts only if one side may fail, by a division or by a name that mayLack, since the other then guards it.
func (s Settled) Meaning(mayLack func(name string) bool) string {
	return normaliser{mayLack}.text(s.root)
}

type normaliser struct{ mayLack func(name string) bool }

func (m normaliser) text(n *node) string {
	switch {
	case len(n.args) == 0 || n.op == named:
		return n.meaning()
	case n.op == lookUp:
		return n.table.ID + fmt.Sprint(lists.Map(n.args, m.text))
	case n.op == "+" || n.op == "-" || n.op == scaled:
		terms, fixed := m.terms(n, exact.Int(1))
		if len(terms) == 1 && fixed.IsZero() {
			return terms[0]
		}
		slices.Sort(terms)
		return fmt.Sprint("sum", fixed, terms)
	case n.op == ">" || n.op == ">=":
		return m.text(&node{op: mirrored[n.op], args: []*node{n.args[1], n.args[0]}})
	case n.op == "not" && opposites[n.args[0].truth().op] != "":
		test := n.args[0].truth()
		return m.text(&node{op: opposites[test.op], args: test.args})
	}
	args := m.operands(n)
	if slices.Contains([]string{"min", "max", "==", "!="}, n.op) || (n.op == "and" || n.op == "or") && !m.mayFail(n) {
		slices.Sort(args)
	}
	return fmt.Sprint(n.op, args)
}

// operands gives "a and (b and c)" three.
func (m normaliser) operands(n *node) (args []string) {
	for i, arg := range n.args {
		switch joins := n.op == "and" || n.op == "or"; {
		case arg.op == n.op && (joins || n.op == "min" || n.op == "max"):
			args = append(args, m.operands(arg)...)
		case joins || n.op == "if" && i == 0:
			args = append(args, m.text(arg.truth()))
		default:
			args = append(args, m.text(arg))
		}
	}
	return args
}

// terms multiplies a sum out. Like terms stay apart, since 1d6 + 1d6 is not 2 * 1d6.
func (m normaliser) terms(n *node, times exact.Number) (terms []string, fixed exact.Number) {
	switch {
	case n.isNumber():
		return nil, n.value.Number.Mul(times)
	case n.op == scaled && len(n.args) == 1:
		return m.terms(n.args[0], times.Mul(n.value.Number))
	case n.op == scaled:
		return []string{fmt.Sprint(times.Mul(n.value.Number), slices.Sorted(slices.Values(m.operands(n))))}, fixed
	case n.op != "+" && n.op != "-" && times.Equal(exact.Int(1)):
		return []string{m.text(n)}, fixed
	case n.op != "+" && n.op != "-":
		return []string{fmt.Sprint(times, []string{m.text(n)})}, fixed
	}
	for i, arg := range n.args {
		if n.op == "-" && i == len(n.args)-1 {
			times = times.Neg()
		}
		more, number := m.terms(arg, times)
		terms, fixed = append(terms, more...), fixed.Add(number)
	}
	return terms, fixed
}

func (m normaliser) mayFail(n *node) bool {
	return n.op == "/" || n.op == lookUp || n.op == leafName && m.mayLack(n.value.Text) || slices.ContainsFunc(n.args, m.mayFail)
}
