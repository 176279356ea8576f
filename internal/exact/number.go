// Package exact is arithmetic on fractions, with value semantics.
package exact

import (
	"math/big"

	"github.com/recoup-rpg/recoup/internal/limits"
)

// Number is an immutable fraction. Its zero value is 0.
type Number struct{ rat *big.Rat }

var zero = new(big.Rat)

func Int(n int64) Number { return wrap(new(big.Rat).SetInt64(n)) }

func wrap(r *big.Rat) Number {
	if r.Sign() == 0 {
		return Number{}
	}
	return Number{r}
}

func (n Number) read() *big.Rat {
	if n.rat == nil {
		return zero
	}
	return n.rat
}

func (n Number) Add(m Number) Number { return wrap(new(big.Rat).Add(n.read(), m.read())) }
func (n Number) Sub(m Number) Number { return wrap(new(big.Rat).Sub(n.read(), m.read())) }
func (n Number) Mul(m Number) Number { return wrap(new(big.Rat).Mul(n.read(), m.read())) }

// Div needs a divisor that is not zero.
func (n Number) Div(m Number) Number { return wrap(new(big.Rat).Quo(n.read(), m.read())) }
func (n Number) Neg() Number         { return wrap(new(big.Rat).Neg(n.read())) }

func (n Number) Cmp(m Number) int    { return n.read().Cmp(m.read()) }
func (n Number) Equal(m Number) bool { return n.Cmp(m) == 0 }
func (n Number) Sign() int           { return n.read().Sign() }
func (n Number) IsZero() bool        { return n.rat == nil }
func (n Number) IsWhole() bool       { return n.read().IsInt() }

// Bits is the size of the larger of the numerator and the denominator.
func (n Number) Bits() int { return max(n.read().Num().BitLen(), n.read().Denom().BitLen()) }

func Min(n, m Number) Number {
	if n.Cmp(m) <= 0 {
		return n
	}
	return m
}

func Max(n, m Number) Number {
	if n.Cmp(m) >= 0 {
		return n
	}
	return m
}

func (n Number) Floor() Number {
	if n.IsWhole() {
		return n
	}
	return wrap(new(big.Rat).SetInt(new(big.Int).Div(n.rat.Num(), n.rat.Denom())))
}

func (n Number) Ceil() Number { return n.Neg().Floor().Neg() }

// Round takes halves up.
func (n Number) Round() Number { return n.Add(Number{big.NewRat(1, 2)}).Floor() }

// Whole rounds down, and saturates just past the largest count of points, so
// that callers can both add results safely and see that one was too large.
func (n Number) Whole() int64 {
	const most = 1000 * limits.Points
	whole := n.Floor().read().Num()
	if !whole.IsInt64() {
		return int64(whole.Sign()) * most
	}
	return min(max(whole.Int64(), -most), most)
}

// Float is for drawing only.
func (n Number) Float() float64 {
	f, _ := n.read().Float64()
	return f
}
