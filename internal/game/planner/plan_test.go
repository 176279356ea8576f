package planner_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

// everyRota lists each choice and order of the conscious.
func everyRota(party []*engine.Character, begun []engine.Watch) (rotas [][]engine.Watch) {
	for _, c := range party {
		if c.State == engine.OK && !slices.ContainsFunc(begun, func(w engine.Watch) bool { return w.Sentries[0] == c.ID }) {
			rota := append(slices.Clone(begun), engine.Watch{Sentries: []engine.ID{c.ID}})
			rotas = append(append(rotas, rota), everyRota(party, rota)...)
		}
	}
	return rotas
}

func taken(state *engine.State) (points int64) {
	for _, c := range state.Party() {
		for _, pool := range c.Pools {
			points += pool.Taken()
		}
	}
	return points
}

// bruteBest plays every rota, and gives the fewest points left taken and the most watches that do as well.
func bruteBest(t rapid.TB, state *engine.State, length gametime.Duration) (least int64, watches int) {
	least = -1
	for _, rota := range everyRota(state.Party(), nil) {
		left := taken(gametest.Apply(t, state, engine.Camp{Length: length, Watches: rota}))
		if least < 0 || left < least || (left == least && len(rota) > watches) {
			least, watches = left, len(rota)
		}
	}
	return least, watches
}

func tiredParty(t *rapid.T, rulesName string, size int) *engine.State {
	number := func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }
	lines := []string{randomgame.NewGame(t, rulesName).Lines[0]}
	for i := range size {
		stats := fmt.Sprintf("pp=%d/10 co_bonus=%d realm_bonus=%d pp_ranks=%d body_ranks=3 sleep_hours=%d",
			number(6, 10), number(0, 6), number(0, 6), number(1, 5), number(3, 8))
		// The last may be unconscious, and so no sentry.
		least := min(size-1-i, 1)
		if rulesName == "dicemob" {
			stats = fmt.Sprintf("mana=%d/20", number(0, 20))
		} else if strings.HasPrefix(rulesName, "5e") {
			stats = fmt.Sprintf("slot1=%d/2 ki=%d/3 trance=%t", number(0, 2), number(2, 3), number(0, 2) == 0)
			least = 1
		}
		lines = append(lines, fmt.Sprintf("add P%d hits=%d/9 %s", i, number(least, 8), stats))
	}
	return gametest.Start(t, "", append(lines, fmt.Sprintf("sleep P0 %dm", number(0, 30)))...)
}

func plan(t rapid.TB, state *engine.State, target string, within gametime.Duration) (planner.Plan, *engine.State) {
	t.Helper()
	aims, err := command.ParseTarget(target, state)
	gametest.Must(t, err)
	found, err := planner.PlanNight(context.Background(), state, planner.NightRequest{Target: aims, Within: within}, nil)
	gametest.Must(t, err)
	command.WritePlan(&found, state, false)
	if found.Command != "" {
		state, err = gametest.Try(state, found.Command)
		gametest.Must(t, err)
	}
	return found, state
}

func TestTheShortestNightEqualsBruteForce(t *testing.T) {
	randomgame.Seed(2)
	for _, rulesName := range builtin.Names {
		t.Run(rulesName, rapid.MakeCheck(func(t *rapid.T) {
			state := tiredParty(t, rulesName, 3)
			found, after := plan(t, state, "party", 0)
			for length := 15 * gametime.Minute; length <= gametime.Day && taken(state) > 0; length += 15 * gametime.Minute {
				if left, watches := bruteBest(t, state, length); left == 0 {
					if !found.Reaches || found.Length != length || len(found.Watches) != watches || taken(after) != 0 {
						t.Fatalf("got %q, leaving %d; wanted %s with %d watches", found.Command, taken(after), length, watches)
					}
					return
				}
			}
			if found.Reaches != (taken(state) == 0) {
				t.Fatalf("got %q, but no night does it", found.Command)
			}
		}))
	}
}

func TestTheBestRotaWithinATimeEqualsBruteForce(t *testing.T) {
	randomgame.Seed(4)
	for _, rulesName := range builtin.Names {
		t.Run(rulesName, rapid.MakeCheck(func(t *rapid.T) {
			state, length := tiredParty(t, rulesName, 4), gametime.Duration(rapid.IntRange(60, 720).Draw(t, "minutes"))*gametime.Minute
			found, after := plan(t, state, "party", length)
			left, watches := bruteBest(t, state, length)
			if taken(after) != left || len(found.Watches) != watches || found.Length != length {
				t.Fatalf("got %q, leaving %d; wanted %d watches, leaving %d", found.Command, taken(after), watches, left)
			}
		}))
	}
}

func TestPlans(t *testing.T) {
	const casters = "new rm2; add Ox hits=50/100; add Wren hits=20 pp=0/6; add \"Al Rune\" hits=15/20 pp=1/9"
	for _, c := range []struct {
		lines, target string
		within        gametime.Duration
		command       string
		nights        int
		outOfReach    string
	}{
		{casters, "pp=full", 0, "camp 8h --watch Ox", 1, ""},
		{casters, "Al Rune hp=18, Ox hits=50%", 0, `camp 3h --watch "Ox,Wren,Al Rune"`, 1, ""},
		{casters, "Ox hits=40", 0, "", 0, ""},
		{casters, "party", 0, `camp 24h --watch "Ox,Wren,Al Rune"`, 3, ""},
		{casters, "party", 8 * gametime.Hour, "camp 8h --watch Ox", 4, ""},
		{"new rm2; add D'Arcy hits=8/9; add A:1h hits=9; add B+C hits=9", "party", 0, `camp 1h --watch "D'Arcy,A:1h,B+C"`, 1, ""},
		{"new rm2; add Solo hits=18/20 pp=1/9", "party", 0, "camp 2h --watch Solo", -1, "nobody to share the watch"},
		{"new rm2; add Ox hits=1/9000", "party", 0, "camp 24h --watch Ox", -1, "over 100 nights"},
		{
			"new dicemob; add Wolf hits=40 weakness=silver; add Ann hits=13/20; expose Wolf silver 5",
			"party", 0, "camp 3h30m --watch Wolf", -1, "needs a spell or a potion",
		},
		{"new 5e@2014; add P hits=5/20 --count 4", "party", 0, "camp 8h --watch P-1,P-2,P-3,P-4", 1, ""},
		{"new 5e@2024; add P hits=5/20 --count 4", "party", 0, "camp 8h --watch P-1,P-2,P-3,P-4", 1, ""},
		{"new 5e@2014; add P hits=5/20 --count 3", "party", 0, "camp 9h --watch P-1,P-2,P-3", 1, ""},
		{"new rm2; add Ann hits=8/9; add Bo hits=8/9; mark Ann bed_rest", "party", 0, "camp 1h --watch Bo", 1, ""},
		{"new rm2; add Ann hits=8/9; add Bo hits=1/9; away Bo", "party", 0, "camp 1h --watch Ann", 1, ""},
		// Ann drops when her boost ends, so she can stand only the first watch.
		{
			"new rm2; add Bo hits=7/9; add Ann hits=9; boost Ann Aid hits=20 --for 90m; damage Ann 20",
			"Bo", 0, "camp 2h --watch Ann,Bo", 1, "",
		},
	} {
		found, _ := plan(t, gametest.Start(t, "", strings.Split(c.lines, "; ")...), c.target, c.within)
		nights, reasons := -1, fmt.Sprint(found.OutOfReach)
		if found.Nights != nil {
			nights = *found.Nights
		}
		if found.Command != c.command || nights != c.nights || !strings.Contains(reasons, c.outOfReach) {
			t.Errorf("%s, for %s: got %q, %d nights, %s", c.lines, c.target, found.Command, nights, reasons)
		}
	}
}

func TestPlansThatAreRefused(t *testing.T) {
	for lines, code := range map[string]usererror.Code{
		"new rm2":                 usererror.NotFound,
		"new rm2; add A hits=0/9": usererror.Refused,
		"new rm2; add A hits=1/9; mark A bed_rest": usererror.Refused,
		"new rm2; add A hits=9; bleed A 1":         usererror.NeedsAnyway,
		"new rm2; add A hits=1/9 --count 200":      usererror.TooLarge,
	} {
		state := gametest.Start(t, "", strings.Split(lines, "; ")...)
		_, err := planner.PlanNight(t.Context(), state, planner.NightRequest{Target: planner.FullTarget(state.Party())}, nil)
		gametest.WantRefusal(t, err, code)
	}
	state := gametest.Start(t, "", "new rm2", "add Ann hits=9", "add Orc hits=9 --monster")
	for _, target := range []string{"", "Ann hits=10", "Ann pp=1", "Ann hits=120%", "Ann hits=lots", "Orc", "Ann luck=1"} {
		if _, err := command.ParseTarget(target, state); err == nil {
			t.Errorf("the target %q was taken", target)
		}
	}
}

func BenchmarkPlanForSix(b *testing.B) {
	for _, rulesName := range builtin.Names {
		lines := []string{"new " + rulesName}
		for i := range 6 {
			stats := fmt.Sprintf("pp=%d/60 co_bonus=%d realm_bonus=%d pp_ranks=8 body_ranks=6", 4*i, i, 6-i)
			if rulesName == "dicemob" {
				stats = "mana=0/30"
			} else if strings.HasPrefix(rulesName, "5e") {
				stats = "level=5 slot1=0/4 ki=1/5"
			}
			lines = append(lines, fmt.Sprintf("add P%d hits=%d/90 %s", i, 9+7*i, stats))
		}
		state := gametest.Start(b, "", lines...)
		b.Run(rulesName, func(b *testing.B) {
			for b.Loop() {
				plan(b, state, "party", 0)
			}
		})
	}
}
