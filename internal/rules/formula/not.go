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
