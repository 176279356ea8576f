package formula

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

const (
	diceForm   = `\d*d\d+`
	nameForm   = `[a-z_][a-z0-9_]*(?:\.[a-z][a-z0-9_]*)*`
	numberForm = `(?:\d+\.?\d*|\.\d+)%?`
	signForm   = `&&|\|\||//|\*\*|::|[<>=!]=|\S`
	vocabulary = "+ - * /, comparisons, and, or, not, min, max, round, floor, ceil, abs, dice and if"
)

var (
	typographic = strings.NewReplacer("×", "*", "÷", "/", "−", "-", "≤", "<=", "≥", ">=", "≠", "!=", "‘", "'", "’", "'")
	// The ! of 1d6!=6 belongs to the comparison, so exploding dice are joined to their ! afterwards.
	token       = regexp.MustCompile(`'[^']*'|"[^"]*"|\b` + diceForm + `(?:oeh?)?\b|` + nameForm + `|` + numberForm + `|` + signForm)
	diceToken   = regexp.MustCompile(`^` + diceForm + dice.OpenForm + `?$`)
	nameToken   = regexp.MustCompile(`^` + nameForm + `$`)
	numberToken = regexp.MustCompile(`^` + numberForm + `$`)
	synonyms    = map[string]string{"&&": "and", "||": "or", "!": "not"}
	// functions gives the number of values that each takes. min and max also take more.
	functions = map[string]int{"min": 2, "max": 2, "round": 1, "floor": 1, "ceil": 1, "abs": 1, "dice": 2, "if": 3}
)

// How tightly each operator binds, in a formula and in the words for it.
const (
	bindsLeast = iota + 1
	bindsOr
	bindsAnd
	bindsComparison
	bindsSum
	bindsProduct
	bindsMost
)

var binding = map[string]int{
	"|": bindsLeast, "or": bindsOr, "and": bindsAnd, "+": bindsSum, "-": bindsSum, "*": bindsProduct, "/": bindsProduct, "of": bindsProduct,
	"<": bindsComparison, "<=": bindsComparison, ">": bindsComparison, ">=": bindsComparison, "==": bindsComparison, "!=": bindsComparison,
}

// Parse checks a formula's form. Whether its names exist is the caller's to check.
func Parse(text string) (*Formula, error) { return Library{}.Parse(text) }

// Parse also knows the library's formulas and tables.
func (l Library) Parse(text string) (*Formula, error) {
	p := parser{library: l, Formula: &Formula{text: strings.Join(strings.Fields(typographic.Replace(strings.ToLower(text))), " ")}}
	if utf8.RuneCountInString(p.text) > limits.FormulaLength {
		return nil, fmt.Errorf("the formula is too long: the limit is %d characters", limits.FormulaLength)
	}
	if p.text == "" {
		return nil, errors.New("the formula is empty: write a number or a sum like max / 8")
	}
	p.spans = token.FindAllStringIndex(p.text, -1)
	for _, span := range p.spans {
		word := p.text[span[0]:span[1]]
		if last := len(p.tokens) - 1; word == string(dice.Exploding) && last >= 0 && diceToken.MatchString(p.tokens[last]) {
			p.tokens[last] += word
		} else {
			p.tokens = append(p.tokens, cmp.Or(synonyms[word], word))
		}
	}
	p.root = p.expression()
	p.skip(";")
	if p.expect(""); p.err != nil {
		return nil, p.err
	}
	return p.Formula, nil
}

// parser keeps the first fault, and then finds no more tokens.
type parser struct {
	*Formula
	library Library
	// tokens are those still to be read, and last is the one before them.
	tokens []string
	last   string
	err    error
}

// next gives "" at the end.
func (p *parser) next() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

// skip reads the next token if it is the one given.
func (p *parser) skip(word string) bool {
	found := p.next() == word
	if found && word != "" {
		p.last, p.tokens = word, p.tokens[1:]
	}
	return found
}

func (p *parser) expect(word string) {
	if !p.skip(word) {
		p.unexpected()
	}
}

func (p *parser) fail(format string, args ...any) *node {
	p.tokens, p.err = nil, cmp.Or(p.err, fmt.Errorf(format, args...))
	return &node{}
}

func (p *parser) unexpected() *node {
	hint := "check its brackets and signs"
	switch p.next() {
	case "^", "**", "%":
		return p.fail("formulas have no %q: they have %s", p.next(), vocabulary)
	case "//":
		hint = "divide with /, and round down with floor(...)"
	case "=":
		hint = "compare with ==, not ="
	}
	return p.fail("%q cannot be read as a formula: %s; it should look like max(1, co_bonus / 2)", p.text, hint)
}

// expression also reads "a ? b : c", and "a ?: c", which is a unless that is 0.
func (p *parser) expression() *node {
	test := p.binary(bindsLeast)
	if !p.skip("?") {
		return test
	}
	then := test
	if p.next() == ":" {
		p.share(test)
		// It counts as two levels, since whatever walks the formula meets it twice.
		test.depth++
	} else {
		then = p.expression()
	}
	p.expect(":")
	return p.apply("if", test, then, p.expression())
}

// binary reads on for as long as the operators bind at least so tightly.
func (p *parser) binary(least int) *node {
	left := p.operand()
	// middle is the b of "a < b", in case "< c" follows.
	var middle *node
	for op := p.next(); binding[op] >= least; op = p.next() {
		p.skip(op)
		if op == "|" {
			left, middle = p.call(left), nil
			continue
		}
		right, orders := p.binary(binding[op]+1), op[0] == '<' || op[0] == '>'
		switch {
		case orders && middle != nil:
			left = p.apply("and", left, p.apply(op, p.share(middle), right))
		case op == "of":
			left = p.apply("*", left, right)
		default:
			left = p.apply(op, left, right)
		}
		if middle = nil; orders {
			middle = right
		}
	}
	return left
}

func (p *parser) share(n *node) *node {
	n.shared, p.chained = true, true
	return n
}

func (p *parser) operand() *node {
	switch word := p.next(); {
	case word == "not":
		p.widenNot()
		p.skip(word)
		return p.apply(word, p.binary(bindsProduct))
	case p.skip("-"), p.skip("+"):
		return p.apply(word, p.binary(bindsMost))
	case p.skip("("):
		inner := p.expression()
		p.expect(")")
		return inner
	case p.skip("::"), nameToken.MatchString(word) && len(p.tokens) > 1 && p.tokens[1] == "(":
		return p.call()
	}
	return p.leaf()
}

// clauseEnds are what binds more loosely than a "not" before a comparison.
var clauseEnds = []string{"and", "or", ",", "?", ":", "::"}

// widenNot makes "not a > b" mean "not (a > b)", where the "not" begins a clause.
func (p *parser) widenNot() {
	if !slices.Contains([]string{"", "(", "not"}, p.last) && !slices.Contains(clauseEnds, p.last) {
		return
	}
	end, open, compares := 1, 0, false
	for ; end < len(p.tokens) && (open > 0 || p.tokens[end] != ")" && !slices.Contains(clauseEnds, p.tokens[end])); end++ {
		switch word := p.tokens[end]; {
		case word == "(":
			open++
		case word == ")":
			open--
		case open == 0 && isComparison(word):
			compares = true
		}
	}
	if compares {
		p.tokens, p.widened = slices.Insert(slices.Insert(p.tokens, end, ")"), 1, "("), true
	}
}

// call reads a function's name and its values. In "a | min(b)" it is given the first.
func (p *parser) call(args ...*node) *node {
	name := p.next()
	p.skip(name)
	p.expect("(")
	for !p.skip(")") && p.err == nil {
		if args = append(args, p.expression()); p.next() != ")" {
			p.expect(",")
		}
	}
	wanted, known := functions[name]
	if table := lists.Find(p.library.Tables, func(t *Table) bool { return t.ID == name }); !known && table != nil {
		return p.lookUp(table, args)
	}
	switch {
	case !known && p.library.nearestTable(name) != "":
		return p.fail("there is no table %q: %s", name, usererror.Suggest(p.library.nearestTable(name)))
	case !known:
		return p.fail("formulas have no %q: they have %s", name, vocabulary)
	case len(args) < wanted, len(args) > wanted && name != "min" && name != "max":
		return p.fail("%s(...) takes %d values, not %d: separate them with commas", name, wanted, len(args))
	}
	p.hasDice = p.hasDice || name == "dice"
	return p.apply(name, args...)
}

func (p *parser) apply(op string, args ...*node) *node {
	n := &node{op: op, args: args}
	p.size++
	for i, arg := range args {
		// a + b + c nests to the left, but to its writer it is flat.
		if i == 0 && len(args) == 2 && len(arg.args) == 2 && binding[op] == binding[arg.op] && binding[op] > 0 && !isComparison(op) {
			n.depth = arg.depth
		} else {
			n.depth = max(n.depth, arg.depth+1)
		}
	}
	switch {
	case n.depth >= limits.FormulaDepth:
		return p.fail("the formula is too deep: the limit is %d levels", limits.FormulaDepth)
	case op == "/" && args[1].op == leafValue && args[1].value.Number.IsZero():
		return p.fail("%q divides by zero: change the divisor", p.text)
	case op == "==" || op == "!=":
		for i, name := range args {
			if word := args[1-i]; name.op == leafName && word.value.WordOnly {
				p.words = append(p.words, Comparison{name.value.Text, word.value.Text})
			}
		}
	}
	return n
}

func (p *parser) leaf() *node {
	word, n := p.next(), &node{op: leafValue}
	var err error
	switch {
	case len(word) > 1 && (word[0] == '\'' || word[0] == '"'):
		n.value = Word(word[1 : len(word)-1])
	case word == "true" || word == "false":
		n.value = Truth(word == "true")
	case diceToken.MatchString(word):
		n.op, p.hasDice = leafDice, true
		n.dice, err = dice.Parse(word)
	case numberToken.MatchString(word):
		n.value.Number, err = exact.Parse(word)
	case nameToken.MatchString(word) && word != "and" && word != "or":
		n = p.name(word)
	default:
		return p.unexpected()
	}
	if p.skip(word); err != nil {
		return p.fail("%w", err)
	}
	return n
}
