package odds

import (
	"math"
	"math/big"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// spread is how many of the falls of some dice give each total, from the least up.
type spread struct {
	least int64
	ways  []*big.Int
	falls *big.Int
}

func spreadOf(amount dice.Amount) spread {
	if amount.IsOpen() {
		usererror.Fail(usererror.New(usererror.Invalid, "%s has no highest total, so its odds cannot be exact: use plain dice", amount))
	}
	s := spread{least: amount.Plus, ways: []*big.Int{big.NewInt(1)}, falls: big.NewInt(1)}
	for _, group := range amount.Groups {
		for range group.Count {
			s.addDie(int(group.Sides))
		}
	}
	return s
}

// addDie keeps a running sum of the last totals that a face can lead from.
func (s *spread) addDie(sides int) {
	ways := make([]*big.Int, len(s.ways)+sides-1)
	sum := new(big.Int)
	for i := range ways {
		if i < len(s.ways) {
			sum.Add(sum, s.ways[i])
		}
		if i >= sides {
			sum.Sub(sum, s.ways[i-sides])
		}
		ways[i] = new(big.Int).Set(sum)
	}
	s.least, s.ways = s.least+1, ways
	s.falls.Mul(s.falls, big.NewInt(int64(sides)))
}

// extent is the size of a spread, known without working it out.
type extent struct{ dice, totals, most, bits float64 }

func extentOf(amount dice.Amount) extent {
	e := extent{totals: 1, most: float64(amount.Plus)}
	for _, group := range amount.Groups {
		count, sides := float64(group.Count), float64(group.Sides)
		e.dice += count
		e.totals += count * (sides - 1)
		e.most += count * sides
		e.bits += count * math.Log2(sides)
	}
	return e
}

// cost is in sums. It is set high, since working out a spread cannot be cancelled and must stay brief.
func (e extent) cost() float64 { return e.dice * e.totals * (2000 + e.bits) }
