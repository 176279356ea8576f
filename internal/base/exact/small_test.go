package exact

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestSmallFractionsEqualLargeOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sizes := []int64{2, 100, math.MaxInt32 - 2, math.MaxInt32 + 3, 1 << 50}
	draw := func() (Number, *big.Rat) {
		near := func() int64 { return max(sizes[random.IntN(len(sizes))]-random.Int64N(5), 0) }
		r := big.NewRat(near()*(1-2*random.Int64N(2)), near()+1)
		return wrap(r), r
	}
	for range 20_000 {
		n, a := draw()
		m, b := draw()
		same := func(op string, got Number, want *big.Rat) {
			if got.read().Cmp(want) != 0 || (got.large == nil) != (wrap(want).large == nil) || got.IsWhole() != want.IsInt() {
				t.Fatalf("%s %s %s gave %s, want %s", a, op, b, got.read(), want)
			}
		}
		same("+", n.Add(m), new(big.Rat).Add(a, b))
		same("-", n.Sub(m), new(big.Rat).Sub(a, b))
		same("*", n.Mul(m), new(big.Rat).Mul(a, b))
		same("floor", n.Floor(), new(big.Rat).SetInt(new(big.Int).Div(a.Num(), a.Denom())))
		if !m.IsZero() {
			same("/", n.Div(m), new(big.Rat).Quo(a, b))
		}
		if n.Cmp(m) != a.Cmp(b) || n.Sign() != a.Sign() {
			t.Fatalf("%s and %s compare wrongly", a, b)
		}
	}
}
