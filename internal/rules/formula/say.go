package formula

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// Wording gives a formula's names their words.
type Wording struct {
	Name func(name string) string
	// Clause words a test of one name, or gives "" to leave it to the plain wording. It may be nil.
	Clause func(Test) string
}

// Test is a name compared with a value, already in words. A name that stands as a truth by itself is compared with 0.
type Test struct{ Name, Op, Value string }

// Say writes the formula for someone who does not read formulas.
func (s Settled) Say(words Wording) string { return speaker{words, s.percent}.say(s.root, bindsLeast) }

// SayTest is Say, for a formula that only holds or does not.
func (s Settled) SayTest(words Wording) string {
	text, _ := speaker{words, s.percent}.test(s.root)
	return text
}

// Negated gives what follows the sign of a formula such as -(level / 2).
func (s Settled) Negated() (Settled, bool) {
	if s.root.op != "-" || len(s.root.args) != 1 {
		return s, false
	}
	s.root = s.root.args[0]
	return s, true
}

// Branches takes apart a formula that is one if. Of any other, each part is the whole.
func (s Settled) Branches() (test, then, otherwise Settled, is bool) {
	if s.root.op != "if" {
		return s, s, s, false
	}
	return Settled{s.root.args[0], s.percent}, Settled{s.root.args[1], s.percent}, Settled{s.root.args[2], s.percent}, true
}

type speaker struct {
	Wording
	percent bool
}

var infixes = map[string]string{
	"+": "+", "-": "-", "*": "×", "/": "÷",
	"==": "is", "!=": "is not", "<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least",
}

var suffixes = map[string]string{"round": "rounded", "floor": "rounded down", "ceil": "rounded up", "abs": "without its sign"}

func (s speaker) say(n *node, least int) string {
	text, hold := s.phrase(n)
	return bracketed(text, hold, least)
}

func bracketed(text string, hold, least int) string {
	if hold < least {
		return "(" + text + ")"
	}
	return text
}

func (s speaker) each(args []*node, least int, between string) string {
	return strings.Join(lists.Map(args, func(arg *node) string { return s.say(arg, least) }), between)
}

// phrase also gives how tightly the words hold together, and so whether they need brackets inside others.
func (s speaker) phrase(n *node) (string, int) {
	if n.isTest() {
		return s.test(n)
	}
	if hold := binding[n.op]; hold > 0 && len(n.args) == 2 {
		return s.say(n.args[0], hold) + " " + infixes[n.op] + " " + s.say(n.args[1], hold+1), hold
	}
	switch n.op {
	case leafName, named:
		return s.Name(n.value.Text), bindsMost
	case lookUp:
		return "what the table “" + s.Name(n.table.ID) + "” gives for " + s.each(n.args, bindsSum, " and "), bindsLeast
	case leafValue, leafDice:
		if n.value.WordOnly {
			return n.value.Text, bindsMost
		}
		return n.meaning(), bindsMost
	case scaled:
		return s.product(n.value.Number, s.each(n.args, bindsProduct, " × ")), bindsProduct
	case "+":
		return s.phrase(n.args[0])
	case "-":
		return "minus " + s.say(n.args[0], bindsMost), bindsProduct
	case "if":
		test, _ := s.test(n.args[0])
		return s.say(n.args[1], bindsSum) + " if " + test + ", else " + s.say(n.args[2], bindsLeast), bindsLeast
	case "dice":
		return s.factor(n.args[0]) + "d" + s.factor(n.args[1]), bindsProduct
	}
	inner, notes := adjustments(n)
	if len(notes) == 0 {
		return bounds[n.op].choice + s.each(n.args, bindsSum, " and "), bindsLeast
	}
	return s.say(inner, bindsSum) + " (" + strings.Join(notes, ", ") + ")", bindsLeast
}

func (s speaker) factor(n *node) string {
	if n.isNumber() {
		return s.say(n, bindsMost)
	}
	return "(" + s.say(n, bindsLeast) + ")"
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

var bounds = map[string]struct{ limit, choice string }{"min": {"at most ", "the least of "}, "max": {"at least ", "the greatest of "}}

// adjustments peels off the roundings and fixed bounds around a value, and gives them innermost first.
func adjustments(n *node) (inner *node, notes []string) {
	if suffix := suffixes[n.op]; suffix != "" {
		inner, notes = adjustments(n.args[0])
		return inner, append(notes, suffix)
	}
	if bound, is := bounds[n.op]; is && len(n.args) == 2 {
		for i, arg := range n.args {
			if arg.isNumber() {
				inner, notes = adjustments(n.args[1-i])
				return inner, append(notes, bound.limit+arg.value.Number.String())
			}
		}
	}
	return n, nil
}

var spoken = strings.NewReplacer("% * ", "% of ", "*", "×", " / ", " ÷ ", "+ -", "- ")

// WithValues writes the formula with each name's value in its place: "20% of 30".
func (f *Formula) WithValues(scope Scope) string {
	var out strings.Builder
	done := 0
	for _, span := range f.spans {
		name, rest := f.text[span[0]:span[1]], f.text[span[1]:]
		// "max" is both a name and a function.
		if !f.Reads(name) || strings.HasPrefix(strings.TrimSpace(rest), "(") {
			continue
		}
		if value, err := scope.Lookup(name); err == nil {
			out.WriteString(f.text[done:span[0]] + value.shown())
			done = span[1]
		}
	}
	return spoken.Replace(out.String() + f.text[done:])
}

func (v Value) shown() string {
	if v.WordOnly {
		return "'" + v.Text + "'"
	}
	return cmp.Or(v.Shown, v.Number.String())
}
