package formula

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Library is the named formulas and the tables that a formula may read. Formula gives nil for a name that it does not know.
type Library struct {
	Formula func(name string) *Formula
	Tables  []*Table
}

func (l Library) nearestTable(name string) string {
	return usererror.Nearest(name, lists.Map(l.Tables, func(t *Table) string { return t.ID }))
}

// name reads a name. One that ends in a named formula, as target.frailty does, reads that formula's own names with the same prefix.
func (p *parser) name(word string) *node {
	dot := strings.LastIndex(word, ".") + 1
	var body *Formula
	if p.library.Formula != nil && (dot == 0 || word[:dot] == TargetPrefix) {
		body = p.library.Formula(word[dot:])
	}
	if body == nil {
		p.names = lists.Union(p.names, []string{word})
		return &node{op: leafName, value: Value{Text: word}}
	}
	if p.size += body.size + 1; p.size > limits.FormulaSize {
		return p.fail("with the named formulas that it reads, the formula is too large: the limit is %d operations", limits.FormulaSize)
	}
	prefix := word[:dot]
	p.names = lists.Union(p.names, lists.Map(body.names, func(name string) string { return prefix + name }))
	for _, compared := range body.words {
		p.words = append(p.words, Comparison{prefix + compared.Name, compared.Word})
	}
	p.hasDice, p.chained = p.hasDice || body.hasDice, p.chained || body.chained
	return &node{op: named, value: Value{Text: word}, args: []*node{body.root.copy(prefix, map[*node]*node{})}}
}

// TargetPrefix turns a name to the one whom an action is used on.
const TargetPrefix = "target."

// copy keeps a shared node shared within the copy, but not with another reading of the same formula, which rolls again.
func (n *node) copy(prefix string, done map[*node]*node) *node {
	if done[n] == nil {
		copied := *n
		if n.op == leafName || n.op == named {
			copied.value.Text = prefix + n.value.Text
		}
		copied.args = lists.Map(n.args, func(arg *node) *node { return arg.copy(prefix, done) })
		done[n] = &copied
	}
	return done[n]
}

func (p *parser) lookUp(table *Table, args []*node) *node {
	if len(args) != len(table.axes()) {
		form := map[bool]string{true: "row", false: "row, column"}[len(table.Columns) == 0]
		return p.fail("the table is read as %s(%s), not with %d values", table.ID, form, len(args))
	}
	n := p.apply(lookUp, args...)
	n.table = table
	return n
}
