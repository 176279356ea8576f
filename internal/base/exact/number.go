// Package exact is arithmetic on fractions, with value semantics.
package exact

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/recoup-rpg/recoup/internal/base/limits"
)

// Number is an immutable fraction. Its zero value is 0.
//
// One that fits in 31 bits above and below the line is kept in place, since the product of two such cannot overflow
// and nearly all of a game's arithmetic then allocates nothing. Each value has just one form.
type Number struct {
	// num and extra are a small fraction in lowest terms, whose denominator is extra + 1.
	num, extra int32
	large      *big.Rat
}

func Int(n int64) Number { return ratio(n, 1) }

// ratio needs a denominator above zero.
func ratio(num, den int64) Number {
	if den != 1 {
		a, b := max(num, -num), den
		for b != 0 {
			a, b = b, a%b
		}
		num, den = num/a, den/a
	}
	if num < -math.MaxInt32 || num > math.MaxInt32 || den > math.MaxInt32 {
		return Number{large: big.NewRat(num, den)}
	}
	return Number{num: int32(num), extra: int32(den - 1)}
}

func wrap(r *big.Rat) Number {
	if r.Num().BitLen() < 32 && r.Denom().BitLen() < 32 {
		return Number{num: int32(r.Num().Int64()), extra: int32(r.Denom().Int64() - 1)}
	}
	return Number{large: r}
}

func (n Number) top() int64    { return int64(n.num) }
func (n Number) bottom() int64 { return int64(n.extra) + 1 }

func (n Number) read() *big.Rat {
	if n.large != nil {
		return n.large
	}
	return big.NewRat(n.top(), n.bottom())
}

func small(n, m Number) bool { return n.large == nil && m.large == nil }

func (n Number) Add(m Number) Number {
	if m.IsZero() {
		return n
	}
	if small(n, m) {
		return ratio(n.top()*m.bottom()+m.top()*n.bottom(), n.bottom()*m.bottom())
	}
	return wrap(new(big.Rat).Add(n.read(), m.read()))
}

func (n Number) Sub(m Number) Number { return n.Add(m.Neg()) }

func (n Number) Mul(m Number) Number {
	if small(n, m) {
		return ratio(n.top()*m.top(), n.bottom()*m.bottom())
	}
	return wrap(new(big.Rat).Mul(n.read(), m.read()))
}

// Div needs a divisor that is not zero.
func (n Number) Div(m Number) Number {
	if small(n, m) && m.num != 0 {
		sign := int64(m.Sign())
		return ratio(sign*n.top()*m.bottom(), sign*m.top()*n.bottom())
	}
	return wrap(new(big.Rat).Quo(n.read(), m.read()))
}

func (n Number) Neg() Number {
	if n.large != nil {
		return Number{large: new(big.Rat).Neg(n.large)}
	}
	return Number{num: -n.num, extra: n.extra}
}

func (n Number) Cmp(m Number) int {
	if small(n, m) {
		return cmp.Compare(n.top()*m.bottom(), m.top()*n.bottom())
	}
	return n.read().Cmp(m.read())
}

func (n Number) Sign() int {
	if n.large != nil {
		return n.large.Sign()
	}
	return cmp.Compare(n.num, 0)
}

func (n Number) Equal(m Number) bool { return n.Cmp(m) == 0 }
func (n Number) IsZero() bool        { return n.large == nil && n.num == 0 }
func (n Number) IsWhole() bool       { return n.extra == 0 && (n.large == nil || n.large.IsInt()) }

// Bits is the size of the larger of the numerator and the denominator.
func (n Number) Bits() int {
	if n.large == nil {
		return bits.Len64(uint64(max(n.top(), -n.top(), n.bottom())))
	}
	return max(n.large.Num().BitLen(), n.large.Denom().BitLen())
}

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
	switch {
	case n.IsWhole():
		return n
	case n.large != nil:
		return wrap(new(big.Rat).SetInt(new(big.Int).Div(n.large.Num(), n.large.Denom())))
	case n.num < 0:
		return Int(n.top()/n.bottom() - 1)
	}
	return Int(n.top() / n.bottom())
}

func (n Number) Ceil() Number { return n.Neg().Floor().Neg() }

// Round takes halves up.
func (n Number) Round() Number { return n.Add(ratio(1, 2)).Floor() }

// Whole rounds down, and saturates just past the largest count of points, so
// that callers can both add results safely and see that one was too large.
func (n Number) Whole() int64 {
	const most = 1000 * limits.Points
	floor := n.Floor()
	if floor.large == nil {
		return floor.top()
	}
	whole := floor.large.Num()
	if !whole.IsInt64() {
		return int64(whole.Sign()) * most
	}
	return min(max(whole.Int64(), -most), most)
}

// Float is for drawing only.
func (n Number) Float() float64 {
	if n.large == nil {
		return float64(n.top()) / float64(n.bottom())
	}
	f, _ := n.read().Float64()
	return f
}
