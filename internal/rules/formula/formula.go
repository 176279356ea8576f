// Package formula reads the arithmetic in ruleset files and works it out exactly.
package formula

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
)

// Formula is a checked expression. It is immutable.
type Formula struct {
	text string
	root *node
	// names and words are in order of first use.
	names   []string
	words   []Comparison
	hasDice bool
	// widened is true if a "not" was given a whole comparison, and chained if a value stands between two.
	widened, chained bool
}

// Comparison is a name that the formula compares with a quoted word.
type Comparison struct{ Name, Word string }

type node struct {
	// op is an operator, a function's name, or one of the leaves below.
	op    string
	value Value
	dice  dice.Amount
	args  []*node
	// shared is the middle of a < b < c, which is worked out once.
	shared bool
}

const (
	leafValue = "(value)"
	leafName  = "(name)"
	leafDice  = "(dice)"
)

var (
	typographic = strings.NewReplacer("×", "*", "÷", "/", "−", "-", "≤", "<=", "≥", ">=", "≠", "!=", "‘", "'", "’", "'")
	token       = regexp.MustCompile(`'[^']*'|"[^"]*"|\b\d*d\d+\b|[a-z_][a-z0-9_]*(?:\.[a-z][a-z0-9_]*)*|(?:\d+\.?\d*|\.\d+)%?`)
	// "of" multiplies only after a number or a bracket, so that it can still be a name.
	quotedOrOf = regexp.MustCompile(`'[^']*'|"[^"]*"|[\d%)] of\b`)
	diceToken  = regexp.MustCompile(`^\d*d\d+$`)
)

// Parse checks a formula's form. Whether its names exist is the caller's to check.
func Parse(text string) (*Formula, error) {
	if len(text) > limits.FormulaLength {
		return nil, fmt.Errorf("the formula is too long: the limit is %d characters", limits.FormulaLength)
	}
	f := &Formula{text: strings.Join(strings.Fields(typographic.Replace(strings.ToLower(text))), " ")}
	if f.text == "" {
		return nil, errors.New("the formula is empty: write a number or a sum like max / 8")
	}
	// The parser would take the rest for a comment.
	if strings.Contains(f.text, "//") || strings.Contains(f.text, "/*") {
		return nil, errors.New("// and /* mean nothing in a formula: divide with /, and round down with floor(...)")
	}
	b := builder{formula: f, built: map[ast.Node]*node{}}
	masked, widened := widenNot(b.mask(f.text))
	f.widened = widened
	tree, err := parser.Parse(masked)
	if err != nil {
		return nil, unreadable(f.text, err)
	}
	if f.root, err = b.build(tree.Node, 1); err != nil {
		return nil, err
	}
	return f, nil
}

func unreadable(text string, err error) error {
	hint := "check its brackets and signs"
	if fault, ok := errors.AsType[*file.Error](err); ok && strings.Contains(fault.Message, `"="`) {
		hint = "compare with ==, not ="
	}
	return fmt.Errorf("%q cannot be read as a formula: %s; it should look like max(1, co_bonus / 2)", text, hint)
}

func (f *Formula) String() string            { return f.text }
func (f *Formula) Names() []string           { return f.names }
func (f *Formula) Comparisons() []Comparison { return f.words }
func (f *Formula) HasDice() bool             { return f.hasDice }
func (f *Formula) Reads(name string) bool    { return slices.Contains(f.names, name) }

// builder turns the parser's tree into ours. The parser reads neither 20% nor
// 3d6, makes floats of decimals and reserves some words, so every such token is
// swapped for a numbered name before it sees the text.
type builder struct {
	formula *Formula
	tokens  []string
	built   map[ast.Node]*node
}

func (b *builder) mask(text string) string {
	text = quotedOrOf.ReplaceAllStringFunc(text, func(found string) string {
		if before, isOf := strings.CutSuffix(found, " of"); isOf {
			return before + " * "
		}
		return found
	})
	return token.ReplaceAllStringFunc(text, func(word string) string {
		if word == "and" || word == "or" || word == "not" {
			return word
		}
		b.tokens = append(b.tokens, word)
		return " t" + strconv.Itoa(len(b.tokens)-1) + " "
	})
}

func (b *builder) unmask(n ast.Node) (string, bool) {
	name, ok := n.(*ast.IdentifierNode)
	if !ok {
		return "", false
	}
	i, err := strconv.Atoi(strings.TrimPrefix(name.Value, "t"))
	if err != nil || i >= len(b.tokens) {
		return "", false
	}
	return b.tokens[i], true
}

// build meets a node twice only in the middle of a chain of comparisons, which the parser turns into two.
func (b *builder) build(n ast.Node, depth int) (built *node, err error) {
	built = b.built[n]
	if built != nil {
		built.shared, b.formula.chained = true, true
		return built, nil
	}
	b.built[n], err = b.translate(n, depth)
	return b.built[n], err
}

func (b *builder) translate(n ast.Node, depth int) (*node, error) {
	if depth > limits.FormulaDepth {
		return nil, fmt.Errorf("the formula is too deep: the limit is %d levels", limits.FormulaDepth)
	}
	if word, ok := b.unmask(n); ok {
		return b.leaf(word)
	}
	switch n := n.(type) {
	case *ast.UnaryNode:
		return b.apply(n.Operator, depth, n.Node)
	case *ast.BinaryNode:
		return b.apply(n.Operator, depth, n.Left, n.Right)
	case *ast.ConditionalNode:
		return b.apply("if", depth, n.Cond, n.Exp1, n.Exp2)
	case *ast.CallNode:
		if name, ok := b.unmask(n.Callee); ok {
			return b.apply(name, depth, n.Arguments...)
		}
	}
	return nil, fmt.Errorf("%q holds something that a formula cannot: use numbers, names, dice and %s", b.formula.text, vocabulary)
}

var chains = map[string]string{"+": "+", "-": "+", "*": "*", "/": "*", "and": "and", "or": "or"}

func (b *builder) apply(op string, depth int, args ...ast.Node) (*node, error) {
	op, err := checkOperation(op, len(args))
	if err != nil {
		return nil, err
	}
	applied := &node{op: op}
	b.formula.hasDice = b.formula.hasDice || op == "dice"
	for i, arg := range args {
		below := depth + 1
		// The parser nests a + b + c to the left, but to its writer it is flat.
		link, is := arg.(*ast.BinaryNode)
		if is && i == 0 && len(args) == 2 && chains[op] != "" && chains[op] == chains[link.Operator] {
			below = depth
		}
		built, err := b.build(arg, below)
		if err != nil {
			return nil, err
		}
		applied.args = append(applied.args, built)
	}
	if op == "==" || op == "!=" {
		b.noteComparison(applied.args[0], applied.args[1])
		b.noteComparison(applied.args[1], applied.args[0])
	}
	if op == "/" && applied.args[1].op == leafValue && applied.args[1].value.Number.IsZero() {
		return nil, fmt.Errorf("%q divides by zero: change the divisor", b.formula.text)
	}
	return applied, nil
}

func (b *builder) noteComparison(name, word *node) {
	if name.op == leafName && word.op == leafValue && word.value.WordOnly {
		b.formula.words = append(b.formula.words, Comparison{name.value.Text, word.value.Text})
	}
}

func (b *builder) leaf(word string) (*node, error) {
	switch first := word[0]; {
	case first == '\'' || first == '"':
		return &node{op: leafValue, value: Word(word[1 : len(word)-1])}, nil
	case word == "true" || word == "false":
		return &node{op: leafValue, value: Truth(word == "true")}, nil
	case diceToken.MatchString(word):
		amount, err := dice.Parse(word)
		b.formula.hasDice = true
		return &node{op: leafDice, dice: amount}, err
	case isName(word):
		if !b.formula.Reads(word) {
			b.formula.names = append(b.formula.names, word)
		}
		return &node{op: leafName, value: Value{Text: word}}, nil
	}
	number, err := exact.Parse(word)
	return &node{op: leafValue, value: Value{Number: number}}, err
}

func isName(word string) bool {
	return (word[0] == '_' || (word[0] >= 'a' && word[0] <= 'z')) && !diceToken.MatchString(word)
}
