package formula

import (
	"errors"
	"fmt"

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

func Truth(holds bool) Value { return Value{Number: truth(holds)} }

func truth(holds bool) exact.Number {
	if holds {
		return exact.Int(1)
	}
	return exact.Number{}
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

// number goes round evaluate where it can, since a Value is several times the size of a number.
func (n *node) number(scope Scope) (number exact.Number, err error) {
	switch {
	case n.isNumber():
		number = n.value.Number
	case n.shared || n.op == leafName || n.op == leafValue || n.op == leafDice:
		var value Value
		if value, err = n.evaluate(scope); err == nil && value.WordOnly {
			err = fmt.Errorf("uses the word %q as a number: compare it with == instead", value.Text)
		}
		number = value.Number
	case n.op == named || n.op == "if":
		if n, err = n.branch(scope); err == nil {
			return n.number(scope)
		}
	default:
		number, err = n.calculate(scope)
	}
	if err == nil && number.Bits() > mostBits {
		err = errors.New("comes to an absurd size: use smaller numbers")
	}
	if err != nil {
		return exact.Number{}, err
	}
	return number, nil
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
	case named, "if":
		taken, err := n.branch(scope)
		if err != nil {
			return Value{}, err
		}
		return taken.evaluate(scope)
	}
	number, err := n.calculate(scope)
	return Value{Number: number}, err
}

// branch gives what a named formula or an if stands for. The branch not taken stays unworked, so that an if can guard a division.
func (n *node) branch(scope Scope) (*node, error) {
	if n.op == named {
		return n.args[0], nil
	}
	test, err := n.args[0].number(scope)
	if test.IsZero() {
		return n.args[2], err
	}
	return n.args[1], err
}

// calculate is for the operators and functions that can give only a number.
func (n *node) calculate(scope Scope) (exact.Number, error) {
	switch n.op {
	case lookUp:
		return numberOf(n.readTable(scope))
	case "==", "!=":
		return numberOf(n.compare(scope))
	}
	left, err := n.args[0].number(scope)
	switch {
	case err != nil:
		return left, err
	case len(n.args) == 1:
		return unary(n.op, left), nil
	case (n.op == "or" && !left.IsZero()) || (n.op == "and" && left.IsZero()):
		return truth(!left.IsZero()), nil
	}
	// Only min and max take more than two.
	for _, arg := range n.args[1:] {
		right, err := arg.number(scope)
		switch {
		case err != nil:
			return right, err
		case n.op == "/" && right.IsZero():
			return right, errors.New("divides by zero: guard the divisor, as in max(1, level)")
		case n.op == "dice":
			return numberOf(scope.throwSome(left.Whole(), right.Whole()))
		}
		left = combine(n.op, left, right)
	}
	return left, nil
}

func numberOf(value Value, err error) (exact.Number, error) { return value.Number, err }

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
		return truth(n.IsZero())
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

func combine(op string, left, right exact.Number) exact.Number {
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
		return exact.Min(left, right)
	case "max":
		return exact.Max(left, right)
	case "and", "or":
		return truth(!right.IsZero())
	case "<":
		return truth(left.Cmp(right) < 0)
	case "<=":
		return truth(left.Cmp(right) <= 0)
	case ">":
		return truth(left.Cmp(right) > 0)
	}
	return truth(left.Cmp(right) >= 0)
}
