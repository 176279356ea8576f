package formula

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/exact"
)

// Say writes the formula for someone who does not read formulas, with each name as rename gives it.
func (s Settled) Say(rename func(name string) string) string {
	return speaker{rename, s.percent}.say(s.root, loosest)
}

type speaker struct {
	rename  func(string) string
	percent bool
}

// How tightly a phrase holds together, and so whether it needs brackets inside another.
const (
	loosest = iota
	asOr
	asAnd
	asComparison
	asSum
	asProduct
	asWord
)

var infixes = map[string]struct {
	word string
	hold int
}{
	"or": {"or", asOr}, "and": {"and", asAnd}, "+": {"+", asSum}, "-": {"-", asSum}, "*": {"×", asProduct}, "/": {"÷", asProduct},
	"==": {"is", asComparison}, "!=": {"is not", asComparison}, "<": {"is under", asComparison},
	"<=": {"is at most", asComparison}, ">": {"is over", asComparison}, ">=": {"is at least", asComparison},
}

var suffixes = map[string]string{"round": "rounded", "floor": "rounded down", "ceil": "rounded up", "abs": "without its sign"}

func (s speaker) say(n *node, least int) string {
	text, hold := s.phrase(n)
	if hold < least {
		return "(" + text + ")"
	}
	return text
}

func (s speaker) each(args []*node, least int, between string) string {
	said := make([]string, len(args))
	for i, arg := range args {
		said[i] = s.say(arg, least)
	}
	return strings.Join(said, between)
}

func (s speaker) phrase(n *node) (string, int) {
	if infix, is := infixes[n.op]; is && len(n.args) == 2 {
		return s.say(n.args[0], infix.hold) + " " + infix.word + " " + s.say(n.args[1], infix.hold+1), infix.hold
	}
	switch n.op {
	case leafName:
		return s.rename(n.value.Text), asWord
	case leafDice:
		return n.dice.String(), asWord
	case leafValue:
		if n.value.WordOnly {
			return n.value.Text, asWord
		}
		return n.value.Number.String(), asWord
	case scaled:
		return s.product(n.value.Number, s.each(n.args, asProduct, " × ")), asProduct
	case "+":
		return s.phrase(n.args[0])
	case "-":
		return "minus " + s.say(n.args[0], asWord), asProduct
	case "not":
		return "not " + s.say(n.args[0], asSum), asComparison
	case "if":
		return s.say(n.args[1], asSum) + " if " + s.say(n.args[0], asOr) + ", else " + s.say(n.args[2], loosest), loosest
	case "dice":
		return s.say(n.args[0], asWord) + " d " + s.say(n.args[1], asWord), asProduct
	case "min":
		return s.bound(n, "at most", "the least of "), loosest
	case "max":
		return s.bound(n, "at least", "the greatest of "), loosest
	}
	return s.say(n.args[0], asSum) + " (" + suffixes[n.op] + ")", loosest
}

func (s speaker) product(by exact.Number, rest string) string {
	switch inverse := exact.Int(1).Div(by); {
	case by.Equal(exact.Int(1)):
		return rest
	case s.percent:
		return by.Percent() + " of " + rest
	case inverse.IsWhole():
		return rest + " ÷ " + inverse.String()
	}
	return by.String() + " × " + rest
}

func (s speaker) bound(n *node, limit, choice string) string {
	for i, arg := range n.args {
		if len(n.args) == 2 && arg.isNumber() {
			other := n.args[1-i]
			if suffix := suffixes[other.op]; suffix != "" {
				return s.say(other.args[0], asSum) + " (" + suffix + ", " + limit + " " + arg.value.Number.String() + ")"
			}
			return s.say(other, asSum) + " (" + limit + " " + arg.value.Number.String() + ")"
		}
	}
	return choice + s.each(n.args, asSum, " and ")
}
