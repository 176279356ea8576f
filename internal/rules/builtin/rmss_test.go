package builtin_test

import (
	"fmt"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

// The figures here are those of the Standard Rules, sections 32.2 and 22.3, written out apart from the ruleset's own.

func TestEveryCellOfRMSSsRecoveryChart(t *testing.T) {
	const light, medium, severe = 0, 1, 2
	types := []string{"burn", "bone", "skin", "head", "organ", "muscle"}
	chart := map[band][][3]int64{
		{-90, -26}: {{4, 20, 48}, {7, 28, 70}, {5, 25, 40}, {13, 78, 130}, {13, 65, 130}, {11, 44, 88}},
		{-25, 15}:  {{3, 15, 36}, {5, 20, 50}, {3, 15, 24}, {10, 60, 100}, {9, 45, 90}, {7, 28, 56}},
		{16, 35}:   {{2, 10, 24}, {3, 12, 30}, {2, 10, 16}, {7, 42, 70}, {6, 30, 60}, {4, 16, 32}},
		{36, 65}:   {{2, 10, 24}, {2, 8, 20}, {1, 5, 8}, {5, 30, 50}, {4, 20, 40}, {3, 12, 24}},
		{66, 90}:   {{1, 5, 12}, {1, 4, 10}, {1, 5, 8}, {3, 18, 30}, {3, 15, 30}, {2, 8, 16}},
		{91, 105}:  {{1, 5, 12}, {1, 4, 10}, {1, 5, 8}, {2, 12, 20}, {2, 10, 20}, {1, 4, 8}},
		{106, 300}: {{1, 5, 12}, {1, 4, 10}, {1, 5, 8}, {1, 6, 10}, {1, 5, 10}, {1, 4, 8}},
	}
	g := newGame(t, "rmss-book").then("set Ann co_bonus=4")
	for column, kind := range types {
		for penalty, severity := range map[int64]int{1: light, 20: light, 21: medium, 50: medium, 51: severe} {
			if kind == "bone" {
				severity = max(severity, medium)
			}
			hurt := g.then("injure Ann leg %d --type %s", penalty, kind)
			for totals, row := range chart {
				for _, total := range totals {
					hurt.then("treat Ann leg %s", totalling(total, 3*4)).healsIn(days(row[column][severity]))
				}
			}
		}
	}
}

func TestRMSSsRacesKeepPartsOfADay(t *testing.T) {
	for _, rules := range []string{"rmss", "rmss-book"} {
		g := newGame(t, rules)
		for race, percent := range map[string]gametime.Duration{
			"dwarf": 50, "halfling": 50, "common-orc": 50, "greater-orc": 50, "high-man": 75, "half-orc": 75, "mixed-man": 90,
			"common-man": 100, "wood-elf": 150, "half-elf": 150, "grey-elf": 200, "high-elf": 300,
		} {
			g.then("set Ann race=%s; injure Ann brow 10 --type head; treat Ann brow --rolled 50", race).healsIn(days(5) * percent / 100)
		}
	}
}

func TestRMSSsSharedClock(t *testing.T) {
	g := newGame(t, "rmss-book")
	// Two wounds of 4 days share 6. With a third that comes after two days, the 4 that are left count as one wound, so it is 6 again.
	const two = "injure Ann gut %d --type organ; injure Ann lung %d --type organ; treat Ann gut --rolled 50; treat Ann lung --rolled 50"
	const third = "; wait 2d; injure Ann liver 10 --type organ; treat Ann liver --rolled 50"
	for lines, penalties := range map[string][]int64{
		// P/D goes each day, rounded down, and all the remainder on the first.
		fmt.Sprintf(two, 9, 8):         {10, 8, 6, 4, 2, 0},
		fmt.Sprintf(two, 9, 8) + third: {15, 12, 9, 6, 3, 0},
		// With fewer points than days, P × (D − d)/D remains, rounded up.
		fmt.Sprintf(two, 1, 2): {3, 2, 2, 1, 1, 0},
	} {
		later := g.then("%s", lines)
		for _, want := range penalties {
			later = later.then("wait 1d")
			later.expect("the penalty", later.injuries(), want)
		}
	}
}

func TestRMSSsFirstAid(t *testing.T) {
	hurt := newGame(t, "rmss-book").then("set Bo first_aid=30; injure Bo hand 5; bleed Ann 7")
	for roll, want := range map[string]int64{
		totalling(-26, 25): 7, totalling(90, 25): 7, totalling(110, 25): 7, totalling(111, 25): 2, totalling(176, 25): 2,
		"--rolled 66 --modifier 100": 7, "--rolled 100 --modifier -100": 2,
	} {
		helped := hurt.then("use Bo first-aid --on Ann %s", roll)
		helped.expect("the bleeding", helped.ann().Bleeding(), want)
		helped.expect("the time", int64(helped.Clock.Elapsed), 10)
		if _, err := gametest.Try(helped.State, "use Bo first-aid --on Ann"); (err != nil) != (want == 2) {
			t.Errorf("%q: a second try gave %v", helped.lines, err)
		}
	}
	for first, want := range map[int64]int64{99: 7, 100: 2} {
		helped := hurt.withFirstDie(first).then("use Bo first-aid --on Ann --modifier -900")
		helped.expect("the bleeding", helped.ann().Bleeding(), want)
	}
}

func (g game) exhaustion() *engine.Pool { return g.ann().Pool("exhaustion_points") }

func TestExhaustionPointsByRace(t *testing.T) {
	g := newGame(t, "rmss-book track_exhaustion=on")
	for race, extra := range map[string]int64{"common-man": 0, "half-orc": 10, "common-orc": 20, "dwarf": 21, "greater-orc": 30} {
		given := g.then("set Ann co_bonus=5 race=%s", race)
		given.expect("the maximum", given.exhaustion().Max, 55+extra)
	}
}

func TestEveryStepOfExhaustion(t *testing.T) {
	g := newGame(t, "rmss-book track_exhaustion=on")
	for bonus, steps := range map[int64]map[int64]int64{
		20: {25: 0, 26: -5, 50: -5, 51: -15, 75: -15, 76: -30, 90: -30, 91: -60, 99: -60, 100: -100},
		5:  {13: 0, 14: -5, 27: -5, 28: -15, 41: -15, 42: -30, 49: -30, 50: -60, 54: -60, 55: -100},
	} {
		for spent, want := range steps {
			tired := g.then("set Ann co_bonus=%d; spend Ann %d --pool exhaustion_points", bonus, spent)
			standing, err := tired.Standing(tired.ann())
			gametest.Must(t, err)
			tired.expect("the penalty", standing.PenaltyOn("actions"), want)
		}
	}
}

func TestHowExhaustionPointsComeAndGo(t *testing.T) {
	g := newGame(t, "rmss-book track_exhaustion=on").then("set Ann exhaustion_points=50/200")
	for lines, gain := range map[string]int64{
		"active 179s": 0, "active 3m": 1, "rest 59s": 0, "rest 2m": 2,
		"set Ann co_bonus=5; rest 1m": 4, "set Ann co_bonus=4; rest 1m": 3, "set Ann co_bonus=-9; rest 1m": 1,
		"sleep 29m": 29, "sleep 30m": 150, "sleep 20m; active 1s; sleep 20m": 40,
		"initiative Ann 5; round 1": 0, "initiative Ann 5; round 36": -18, "initiative Bo 5; round 36": 2,
	} {
		later := g.then("%s", lines)
		later.expect("the gain", later.exhaustion().Current()-50, gain)
	}
}
