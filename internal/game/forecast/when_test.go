package forecast

import (
	"math/rand/v2"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

func TestARangeHoldsNineWaitsInTenHoweverFewTheFalls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	wait := func() gametime.Duration { return gametime.Duration(100_000 + 5000*random.NormFloat64()) }
	for _, count := range []int{fewestFalls, 6, 10, enoughFalls, falls} {
		held := 0
		for range 2000 {
			waits := make([]When, count)
			for i := range waits {
				waits[i] = When{Outcome: Happens, In: new(wait())}
			}
			if shown, next := Median(waits).Range, wait(); shown.Soonest <= next && next <= *shown.Latest {
				held++
			}
		}
		if held < 1720 || held > 1880 {
			t.Errorf("a range from %d falls held %d waits of 2000", count, held)
		}
	}
}
