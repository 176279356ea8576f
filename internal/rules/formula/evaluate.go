package formula

import (
	"errors"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
)

// Value is a number, a word, or both: the choice "epic" can also be 25%.
// Truth is 1 and falsehood 0.
type Value struct {
	Number exact.Number
	// Text is the word that quoted words compare with.
	Text string
	// Broader is a second word that it equals, or "": the activity watch is also rest.
	Broader string
	// Shown replaces the number in explanations, such as "20%".
	Shown    string
	WordOnly bool
	// Dice, if not nil, are rolled each time that the name is read.
	Dice *dice.Amount
}

func Word(text string) Value { return Value{Text: text, WordOnly: true} }
func Int(n int64) Value      { return Value{Number: exact.Int(n)} }

func Truth(holds bool) Value {
	if holds {
		return Int(1)
	}
	return Value{}
}

// Scope gives a formula its names and its dice.
type Scope struct {
	Lookup func(name string) (Value, error)
	Roll   func(dice.Amount) int64
	known  map[*node]Value
}

const mostBits = 200

// Number works the formula out. An error from the scope is returned wrapped.
func (f *Formula) Number(scope Scope) (exact.Number, error) {
	if f.chained {
		scope.known = map[*node]Value{}
	}
	n, err := f.root.number(scope)
	if err != nil {
		return n, &failure{f, err}
	}
	return n, nil
}

// failure is worded only if it is read, since most are of a stat that a character is free to lack.
type failure struct {
	in    *Formula
	cause error
}

func (e *failure) Error() string { return fmt.Sprintf("%q %v", e.in.text, e.cause) }
func (e *failure) Unwrap() error { return e.cause }

// Holds works the formula out as a condition; an absent one holds.
func (f *Formula) Holds(scope Scope) (bool, error) {
	if f == nil {
		return true, nil
	}
	n, err := f.Number(scope)
	return !n.IsZero(), err
}

func (n *node) number(scope Scope) (exact.Number, error) {
	value, err := n.evaluate(scope)
	switch {
	case err != nil:
		return exact.Number{}, err
	case value.WordOnly:
		return exact.Number{}, fmt.Errorf("uses the word %q as a number: compare it with == instead", value.Text)
	case value.Number.Bits() > mostBits:
		return exact.Number{}, errors.New("comes to an absurd size: use smaller numbers")
	}
	return value.Number, nil
}

func (n *node) evaluate(scope Scope) (value Value, err error) {
	if !n.shared || scope.known == nil {
		return n.work(scope)
	}
	value, known := scope.known[n]
	if !known {
		value, err = n.work(scope)
		scope.known[n] = value
	}
	return value, err
}

func (s Scope) throw(amount dice.Amount) (Value, error) {
	if s.Roll == nil {
		return Value{}, errors.New("cannot roll dice here: use a number")
	}
	return Int(s.Roll(amount)), nil
}

func (s Scope) throwSome(count, sides int64) (Value, error) {
	if count < 1 {
		return Value{}, nil
	}
	if count > limits.Dice || sides < 1 || sides > limits.DieSides {
		return Value{}, fmt.Errorf("cannot roll %dd%d: the limits are %d dice of %d sides", count, sides, limits.Dice, limits.DieSides)
	}
	return s.throw(dice.Amount{Groups: []dice.Group{{Count: count, Sides: sides}}})
}

func (n *node) work(scope Scope) (Value, error) {
	switch n.op {
	case leafValue:
		return n.value, nil
	case leafName:
		value, err := scope.Lookup(n.value.Text)
		if err == nil && value.Dice != nil {
			return scope.throw(*value.Dice)
		}
		return value, err
	case leafDice:
		return scope.throw(n.dice)
	case named:
		return n.args[0].evaluate(scope)
	case lookUp:
		return n.readTable(scope)
	case "if", "and", "or":
		return n.choose(scope)
	case "==", "!=":
		return n.compare(scope)
	}
	args := make([]exact.Number, len(n.args))
	for i, arg := range n.args {
		var err error
		if args[i], err = arg.number(scope); err != nil {
			return Value{}, err
		}
	}
	switch {
	case n.op == "/" && args[1].IsZero():
		return Value{}, errors.New("divides by zero: guard the divisor, as in max(1, level)")
	case n.op == "dice":
		return scope.throwSome(args[0].Whole(), args[1].Whole())
	case len(args) == 1:
		return Value{Number: unary(n.op, args[0])}, nil
	}
	return Value{Number: combine(n.op, args)}, nil
}

// choose leaves the branch not taken unworked, so that it can guard a division.
func (n *node) choose(scope Scope) (Value, error) {
	first, err := n.args[0].number(scope)
	holds := !first.IsZero()
	switch {
	case err != nil:
		return Value{}, err
	case n.op == "if" && holds:
		return n.args[1].evaluate(scope)
	case n.op == "if":
		return n.args[2].evaluate(scope)
	case holds == (n.op == "or"):
		return Truth(holds), nil
	}
	second, err := n.args[1].number(scope)
	return Truth(!second.IsZero()), err
}

func (n *node) compare(scope Scope) (Value, error) {
	left, err := n.args[0].evaluate(scope)
	if err != nil {
		return Value{}, err
	}
	right, err := n.args[1].evaluate(scope)
	same := left.Number.Equal(right.Number)
	if left.WordOnly || right.WordOnly {
		same = left.Text == right.Text || left.fallsUnder(right) || right.fallsUnder(left)
	}
	return Truth(same == (n.op == "==")), err
}

func (v Value) fallsUnder(other Value) bool { return v.Broader != "" && v.Broader == other.Text }

func unary(op string, n exact.Number) exact.Number {
	switch op {
	case "-":
		return n.Neg()
	case "not":
		return Truth(n.IsZero()).Number
	case "round":
		return n.Round()
	case "floor":
		return n.Floor()
	case "ceil":
		return n.Ceil()
	case "abs":
		return exact.Max(n, n.Neg())
	}
	return n
}

func combine(op string, args []exact.Number) exact.Number {
	left, right := args[0], args[1]
	switch op {
	case "+":
		return left.Add(right)
	case "-":
		return left.Sub(right)
	case "*":
		return left.Mul(right)
	case "/":
		return left.Div(right)
	case "min":
		return slices.MinFunc(args, exact.Number.Cmp)
	case "max":
		return slices.MaxFunc(args, exact.Number.Cmp)
	case "<":
		return Truth(left.Cmp(right) < 0).Number
	case "<=":
		return Truth(left.Cmp(right) <= 0).Number
	case ">":
		return Truth(left.Cmp(right) > 0).Number
	}
	return Truth(left.Cmp(right) >= 0).Number
}
