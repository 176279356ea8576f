package formula

import (
	"slices"
	"strings"
)

var (
	opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
	mirrored  = map[string]string{"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
)

func isComparison(op string) bool { return binding[op] == bindsComparison }

func (n *node) isTest() bool {
	return n.op == "and" || n.op == "or" || n.op == "not" || isComparison(n.op)
}

// Relation reads "is at least".
func (t Test) Relation() string { return infixes[t.Op] }

// Truth reports whether the test is only of a name's being 0 or not, and if so whether it wants it not to be.
func (t Test) Truth() (holds, is bool) {
	return t.Op == "!=", t.Value == "0" && (t.Op == "!=" || t.Op == "==")
}

// test words a node that stands as a truth.
func (s speaker) test(n *node) (string, int) {
	switch {
	case n.op == "and" || n.op == "or":
		return s.joined(n)
	case n.op == "not":
		return s.denial(n.args[0])
	case isComparison(n.op):
		return s.comparison(n.op, n.args[0], n.args[1]), bindsComparison
	case n.op == leafName || n.op == named:
		if text := s.clause(n, "!=", "0"); text != "" {
			return text, bindsComparison
		}
	}
	return s.phrase(n)
}

func (s speaker) joined(n *node) (string, int) {
	hold, word := binding[n.op], " "+n.op+" "
	said := make([]string, len(n.args))
	for i, arg := range n.args {
		text, own := s.test(arg)
		said[i] = bracketed(text, own, hold)
		if own == bindsAnd && hold == bindsOr {
			word = ", or "
		}
	}
	return strings.Join(said, word), hold
}

func (s speaker) denial(n *node) (string, int) {
	if opposite := opposites[n.op]; opposite != "" {
		return s.comparison(opposite, n.args[0], n.args[1]), bindsComparison
	}
	if text := s.clause(n, "==", "0"); text != "" {
		return text, bindsComparison
	}
	return "not " + s.say(n, bindsSum), bindsComparison
}

// comparison puts a fixed value last, as speech does.
func (s speaker) comparison(op string, left, right *node) string {
	if left.op == leafValue && right.op != leafValue {
		op, left, right = mirrored[op], right, left
	}
	value := s.say(right, bindsSum)
	if text := s.clause(left, op, value); text != "" {
		return text
	}
	return s.say(left, bindsSum) + " " + infixes[op] + " " + value
}

func (s speaker) clause(n *node, op, value string) string {
	// A named formula has a clause only if it is a test itself, and not a number that is compared with 0.
	if isName := n.op == leafName || (n.op == named && n.args[0].isTest()); !isName || s.Clause == nil {
		return ""
	}
	return s.Clause(Test{n.value.Text, op, value})
}

// Tests lists the names that are compared with nothing but numbers and themselves, or used as a truth by themselves.
func (f *Formula) Tests() (names []string) {
	var visit func(n *node, asTruth bool)
	visit = func(n *node, asTruth bool) {
		if n.op == leafName && asTruth {
			names = append(names, n.value.Text)
		}
		for i, arg := range n.args {
			alone := isComparison(n.op) && n.args[1-i].readsOnly(arg.value.Text)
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
