package formula

import (
	"regexp"
	"slices"
	"strings"
)

var (
	piece       = regexp.MustCompile(`&&|\|\||[<>=!]=|\w+|\S`)
	comparisons = []string{"<", "<=", ">", ">=", "==", "!="}
	// clauseEnds are what binds more loosely than not.
	clauseEnds = []string{"and", "or", "&&", "||", ",", "?", ":"}
)

// widenNot brackets the comparison that follows each "not" in a masked text, since the parser would give it only the left side.
func widenNot(masked string) (text string, widened bool) {
	pieces := piece.FindAllString(masked, -1)
	isNot := func(word string) bool { return word == "not" || word == "!" }
	for i := len(pieces) - 1; i >= 0; i-- {
		opensClause := i == 0 || pieces[i-1] == "(" || isNot(pieces[i-1]) || slices.Contains(clauseEnds, pieces[i-1])
		if !isNot(pieces[i]) || !opensClause {
			continue
		}
		if end, compares := clauseFrom(pieces, i+1); compares {
			pieces, widened = slices.Insert(slices.Insert(pieces, end, ")"), i+1, "("), true
		}
	}
	if !widened {
		return masked, false
	}
	return strings.Join(pieces, " "), true
}

func clauseFrom(pieces []string, start int) (end int, compares bool) {
	depth := 0
	for end = start; end < len(pieces); end++ {
		switch word := pieces[end]; {
		case word == "(":
			depth++
		case depth == 0 && (word == ")" || slices.Contains(clauseEnds, word)):
			return end, compares
		case word == ")":
			depth--
		case depth == 0 && slices.Contains(comparisons, word):
			compares = true
		}
	}
	return end, compares
}

// NegatesComparison reports whether a "not" stands before a comparison with no brackets, and so takes the whole of it.
func (f *Formula) NegatesComparison() bool { return f.widened }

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
