package forecast_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

const diceRules = `format = 1
extends = "rm2"
[rule.hits-active]
remove = true
[rule.hits-rest]
during = ["sleep"]
amount = "round(current * 2d10 / 100)"
per = "4h"
pay = "period"
`

func fullOf(t *testing.T, state *engine.State, pool, text string) forecast.When {
	t.Helper()
	routine, err := forecast.ParseRoutine(text, state.Book)
	gametest.Must(t, err)
	outlook, err := forecast.OutlookOf(t.Context(), state, state.Characters[0], routine)
	gametest.Must(t, err)
	return outlook.Full(pool)
}

func TestNeverComesWithItsReason(t *testing.T) {
	for _, c := range []struct{ lines, pool, routine, reason string }{
		{"new rm2; add A hits=9 pp=1/6", "pp", "rest", "only while meditating or asleep"},
		{"new rm2; add A hits=9 pp=1/6", "pp", "sleep 6h, active 18h", "needs 8 h unbroken, and the routine gives only 6 h"},
		{"new rm2; add A hits=5/9; bleed A 1", "hits", "sleep", "bleeding 1 a round"},
		{"new rmu; add A hits=5/9 body_bonus=9; bleed A 1", "hits", "sleep", "will be dead first"},
		{"new rm2; add A hits=9; kill A", "hits", "sleep", "is dead"},
		{"new dicemob; add A hits=20 weakness=silver; expose A silver 5", "hits", "sleep", "needs a spell or a potion"},
		{"new house.toml; add A hits=2/50", "hits", "sleep", "comes to nothing"},
	} {
		when := fullOf(t, gametest.Start(t, diceRules, strings.Split(c.lines, "; ")...), c.pool, c.routine)
		if when.Outcome != forecast.Never || !strings.Contains(when.Reason, c.reason) {
			t.Errorf("%s, %s: got %s (%s), wanted never (%s)", c.lines, c.routine, when, when.Reason, c.reason)
		}
	}
}

func TestSlowAndLateRecoveryIsNotNever(t *testing.T) {
	for _, c := range []struct{ lines, pool, routine, want string }{
		{"new rm2; add A hits=9 pp=1/6", "pp", "sleep 4h, active 16h, sleep 4h", "28 h"},
		{"new rmu@draft-1; add A hits=9 pp=0/4 pp_ranks=2 body_ranks=1; boost A Curse pp_ranks=-2 --for 300d", "pp", "rest", "300 d 8 h"},
		{"new dicemob; add A hits=5/20; bleed A 1", "hits", "rest", "6 h 30 s"},
		{"new rm2; add A hits=1/1000000", "hits", "active", "over 36500 d"},
	} {
		if when := fullOf(t, gametest.Start(t, "", strings.Split(c.lines, "; ")...), c.pool, c.routine); when.String() != c.want {
			t.Errorf("%s, %s: got %s, wanted %s", c.lines, c.routine, when, c.want)
		}
	}
}

func TestDiceGiveAMedianAndARangeThatRealNightsFallIn(t *testing.T) {
	state := gametest.Start(t, diceRules, "new house.toml", "add A hits=10/50", "sleep")
	when := fullOf(t, state, "hits", "sleep")
	if when.Range == nil || when.Range.Latest == nil || when.Range.Soonest >= *when.In || *when.In >= *when.Range.Latest {
		t.Fatalf("got %s, wanted a median inside a range", when)
	}
	fullBy := func(time gametime.Duration) (count int) {
		for seed := range 200 {
			after, _, err := engine.Apply(state, engine.Pass{Time: time, NoSleep: true}, dice.Seed(fmt.Sprint(seed)))
			gametest.Must(t, err)
			if after.Characters[0].Pool("hits").Taken() == 0 {
				count++
			}
		}
		return count
	}
	early, byMedian, late := fullBy(when.Range.Soonest-1), fullBy(*when.In), fullBy(*when.Range.Latest)
	if early > 25 || byMedian < 80 || byMedian > 150 || late < 175 {
		t.Errorf("%s: of 200 real sleepers %d were full before the range, %d by the median and %d by its end", when, early, byMedian, late)
	}
}

func TestBadRoutinesAreRefused(t *testing.T) {
	for _, text := range []string{
		"", "nap 8h", "sleep 8, active 16h", "sleep 8h, active", "sleep 0h, active 1h", strings.Repeat("sleep 1h, ", 101),
	} {
		if _, err := forecast.ParseRoutine(text, gametest.Start(t, "", "new rm2").Book); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

// BenchmarkCards is what the table's page asks after each change: six characters and eight monsters, as they are and asleep.
func BenchmarkCards(b *testing.B) {
	for _, rulesName := range []string{"rm2", "rmss", "rmss-book", "rmu@core"} {
		lines := []string{"new " + rulesName, "add Orc hits=20/60 --monster --count 8", "bleed Orc-1 2"}
		for i := range 6 {
			lines = append(lines, fmt.Sprintf("add P%c hits=%d/90 pp=%d/40 co_bonus=4 realm_bonus=5", 'a'+i, 10+9*i, 5*i))
		}
		state := gametest.Start(b, "", lines...)
		b.Run(rulesName, func(b *testing.B) {
			for b.Loop() {
				for _, c := range state.Characters {
					for _, routine := range []forecast.Routine{{}, forecast.Only(ruleset.Sleep)} {
						_, err := forecast.Glance(context.Background(), state, c, routine)
						gametest.Must(b, err)
					}
				}
			}
		})
	}
}

// BenchmarkCardsWithAWatch is the worst case for cards: each sentry's forecast plays the other five too.
func BenchmarkCardsWithAWatch(b *testing.B) {
	state := gametest.Start(b, "", "new 5e", "add P hits=9/40 level=5 --count 6", "rota P-1,P-2,P-3,P-4,P-5,P-6")
	for b.Loop() {
		for _, c := range state.Characters {
			_, err := forecast.Glance(b.Context(), state, c, forecast.Routine{Nights: true})
			gametest.Must(b, err)
		}
	}
}
