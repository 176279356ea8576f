package formula

import (
	"slices"
)

// Tests lists the names that are compared with nothing but numbers and themselves, or used as a truth by themselves.
func (f *Formula) Tests() (names []string) {
	var visit func(n *node, asTruth bool)
	visit = func(n *node, asTruth bool) {
		if n.op == leafName && asTruth {
			names = append(names, n.value.Text)
		}
		compares := slices.Contains(comparisons, n.op)
		for i, arg := range n.args {
			alone := compares && n.args[1-i].readsOnly(arg.value.Text)
			visit(arg, alone || n.op == "and" || n.op == "or" || n.op == "not" || (n.op == "if" && i == 0))
		}
	}
	visit(f.root, true)
	return names
}

func (n *node) readsOnly(name string) bool {
	if n.op == leafName {
		return n.value.Text == name
	}
	return n.op != leafDice && !slices.ContainsFunc(n.args, func(arg *node) bool { return !arg.readsOnly(name) })
}
