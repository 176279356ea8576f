package forecast_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

// live follows a routine by the engine's own commands, for the state's one character.
func live(t *rapid.T, state *engine.State, routine forecast.Routine, time gametime.Duration) *engine.State {
	who := state.Characters[0]
	switch len(routine) {
	case 0:
		routine = forecast.Routine{{Activity: who.Activity, Length: time}}
	case 1:
		routine = forecast.Routine{{Activity: routine[0].Activity, Length: time}}
	}
	for i := 0; time > 0; i++ {
		stretch := routine[i%len(routine)]
		length := min(stretch.Length, time)
		pass := engine.Pass{Time: length, Who: []engine.ID{who.ID}, Activity: stretch.Activity, NoSleep: true, Anyway: true}
		state = gametest.Apply(t, state, pass)
		time -= length
	}
	return state
}

func TestWaitingTheForecastTimeDoesItAndASecondLessDoesNot(t *testing.T) {
	randomgame.Seed(15)
	for _, rulesName := range randomgame.Rulesets {
		t.Run(rulesName, rapid.MakeCheck(func(t *rapid.T) {
			game := randomgame.NewGame(t, rulesName)
			state := gametest.Start(t, game.House, append(game.Lines, "damage party 4")...)
			for range rapid.IntRange(2, 8).Draw(t, "commands") {
				state, _ = gametest.Try(state,
					rapid.SampledFrom([]func(*rapid.T) string{game.Event, game.Event, game.Passing}).Draw(t, "sort")(t))
			}
			state = &engine.State{Book: state.Book, Clock: state.Clock, Characters: state.Characters[:1]}
			var routine forecast.Routine
			for range rapid.IntRange(0, 3).Draw(t, "stretches") {
				activity, length := ruleset.Activity(randomgame.Activity(t)), gametime.Duration(600+game.Duration(t))
				routine = append(routine, forecast.Stretch{Activity: activity, Length: length})
			}
			checkOutlook(t, state, routine, rulesName == randomgame.House)
		}))
	}
}

func checkOutlook(t *rapid.T, state *engine.State, routine forecast.Routine, busy bool) {
	outlook, err := forecast.OutlookOf(t.Context(), state, state.Characters[0], routine)
	gametest.Must(t, err)
	long := 40 * gametime.Day
	if busy || state.Characters[0].Bleeding() > 0 {
		long = 10 * gametime.Hour
	}
	check := func(what string, when forecast.When, holds func(*engine.State, *engine.Character) bool) {
		after := func(time gametime.Duration) bool {
			later := live(t, state, routine, time)
			return holds(later, later.Characters[0])
		}
		switch {
		case when.Outcome == forecast.Never && (after(long) || when.Reason == ""):
			t.Fatalf("%s never (%s), but it does or has no reason", what, when.Reason)
		case when.Outcome != forecast.Happens:
		case !after(*when.In):
			t.Fatalf("%s in %s, but not after that time", what, when)
		case *when.In > 0 && after(*when.In-1):
			t.Fatalf("%s in %s, but also a second sooner", what, when)
		}
	}
	for _, pool := range outlook.Pools {
		check(pool.Pool+" full", pool.Full, func(_ *engine.State, c *engine.Character) bool { return c.Pool(pool.Pool).Taken() == 0 })
	}
	for _, penalty := range outlook.Penalties {
		check(penalty.Name+" penalty lifts", penalty.Lifts, func(s *engine.State, c *engine.Character) bool {
			standing, err := s.Standing(c)
			gametest.Must(t, err)
			return standing.PenaltyFrom(penalty.Kind, penalty.Name) == 0
		})
	}
	if outlook.ComesRound != nil {
		check("comes round", *outlook.ComesRound, func(_ *engine.State, c *engine.Character) bool { return c.State == engine.OK })
	}
}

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
		{"new dicemob; add A hits=20 weakness=silver; expose A silver 5", "hits", "sleep", "goes only with heal"},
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
					for _, routine := range []forecast.Routine{nil, forecast.Only(ruleset.Sleep)} {
						_, err := forecast.Glance(context.Background(), state, c, routine)
						gametest.Must(b, err)
					}
				}
			}
		})
	}
}
