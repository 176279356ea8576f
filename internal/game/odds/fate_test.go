package odds_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/odds"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

// ebbing has one character at -1 hits, who goes through some steps at each round's end and is dead below -30.
func ebbing(t testing.TB, steps string) *engine.State {
	t.Helper()
	house := fmt.Sprintf(`format = 1
name = "Ebbing"
round = { length = "6s" }
damage = { pool = "hits" }
dying = { below = 1 }
death = { below = -30 }
[pool.hits]
[trigger.ebb]
on = "round-end"
when = "state == 'dying'"
do = [%s]
`, steps)
	return gametest.Start(t, house, "new house.toml", "add Ann hits=12", "damage Ann 13")
}

func TestTheChanceOfDyingByDamageEachRound(t *testing.T) {
	state := ebbing(t, `{ damage = "1d6" }`)
	// It takes 30 more points, which five dice give in 1 way of 7776, and six in 918 ways of 46656.
	chances := map[int64]*big.Rat{4: big.NewRat(0, 1), 5: big.NewRat(1, 7776), 6: big.NewRat(918, 46656), 1000: big.NewRat(1, 1)}
	for rounds, want := range chances {
		fate, err := odds.WeighFate(t.Context(), state, state.Characters[0], rounds)
		gametest.Must(t, err)
		if rest := new(big.Rat).Sub(big.NewRat(1, 1), want); fate.Dies.Cmp(want) != 0 || fate.Undecided.Cmp(rest) != 0 {
			t.Errorf("in %d rounds: %+v, want death at %s", rounds, fate, want)
		}
	}
}

func TestAFateWithTooManyDiceIsRefused(t *testing.T) {
	for _, steps := range []string{`{ damage = "1000d1000" }`, `{ damage = "1d6" }, { heal = "1d6" }`} {
		state := ebbing(t, steps)
		_, err := odds.WeighFate(t.Context(), state, state.Characters[0], 1000)
		gametest.WantRefusal(t, err, usererror.TooLarge)
	}
}

// The fractions grow to hundreds of digits before the limit is reached.
func BenchmarkRefusingALongFate(b *testing.B) {
	state := ebbing(b, `{ damage = "1d6" }, { heal = 3 }`)
	for b.Loop() {
		if _, err := odds.WeighFate(b.Context(), state, state.Characters[0], 1000); err == nil {
			b.Fatal("it was not refused")
		}
	}
}
