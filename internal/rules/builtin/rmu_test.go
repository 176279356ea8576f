package builtin_test

import (
	"slices"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

// The figures here are those of Core Law, sections 13.1 and 5.5, written out apart from the ruleset's own.

func TestEveryCellOfRMUsRecoveryChart(t *testing.T) {
	types := []string{"bone", "cut", "muscle", "organ", "poison", "skin"}
	chart := map[band][]int64{
		{-60, 0}:   {10, 12, 15, 20, 25, 5},
		{1, 50}:    {8, 10, 12, 16, 20, 4},
		{51, 75}:   {6, 8, 9, 12, 15, 3},
		{76, 100}:  {4, 6, 7, 8, 10, 2},
		{101, 125}: {3, 4, 5, 6, 8, 2},
		{126, 175}: {2, 2, 3, 4, 5, 1},
		{176, 300}: {1, 1, 1, 2, 3, 1},
	}
	g := newGame(t, "rmu")
	for column, kind := range types {
		for penalty, severity := range map[int64]int64{1: 1, 20: 1, 21: 5, 40: 5, 41: 10} {
			hurt := g.then("injure Ann leg %d --type %s", penalty, kind)
			for totals, row := range chart {
				for _, total := range totals {
					hurt.then("treat Ann leg %s", totalling(total, -penalty)).healsIn(days(row[column] * severity))
				}
			}
		}
	}
}

func TestWhatRMUAddsToTheRecoveryRoll(t *testing.T) {
	for _, rules := range []string{"rmu@draft-1", "rmu@draft-2", "rmu@draft-3", "rmu@core"} {
		hurt := newGame(t, rules).then("set Ann body_ranks=7 co_bonus=-2; injure Ann liver 10 --type organ")
		for care, modifier := range map[string]int64{
			"": 0, "--care none": -100, "--care partial": -25, "--care success": 0, "--care absolute": 25, "--care spell": 50,
			"--care spell-and-herb": 75,
		} {
			for total, want := range map[int64]int64{75: 12, 76: 8} {
				hurt.then("treat Ann liver %s %s", care, totalling(total, 7-2+modifier-10)).healsIn(days(want))
			}
		}
	}
}

func TestRMUsRacesAndHeadInjuries(t *testing.T) {
	g := newGame(t, "rmu")
	// The cell is 3 days, and the days are rounded up once, at the end.
	for race, want := range map[string][2]int64{
		"dwarf": {2, 3}, "gnoll": {2, 3}, "goblin": {2, 3}, "hobgoblin": {2, 3}, "kobold": {2, 3}, "orc": {2, 3},
		"elf": {6, 12}, "high-elf": {6, 12}, `"sstoi'isslythi"`: {6, 12},
		"human": {3, 6}, "gnome": {3, 6}, "halfling": {3, 6}, "half-elf": {3, 6}, "half-orc": {3, 6}, "troll": {3, 6},
	} {
		for i, flag := range []string{"", "--head"} {
			g.then("set Ann race=%s; injure Ann cut 10 --type bone %s; treat Ann cut %s", race, flag,
				totalling(110, -10)).healsIn(days(want[i]))
		}
	}
	for race, want := range map[string]int64{"elf": 40, "human": 20} {
		slept := g.then("set Ann race=%s pp=100; spend Ann 100; sleep 4h", race)
		slept.expect("the power after four hours", slept.ann().Pool("pp").Current(), want)
	}
}

func (g game) owes() int64 { return int64(len(g.ann().Having(engine.Owed))) }

func TestWhichDoublesRiskAPermanentInjury(t *testing.T) {
	g := newGame(t, "rmu")
	medium := []int64{22, 44, 66, 88}
	severe := append([]int64{11, 33, 55, 77}, medium...)
	for penalty, doubles := range map[int64][]int64{20: nil, 21: medium, 40: medium, 41: severe} {
		hurt := g.then("injure Ann leg %d", penalty)
		for rolled := int64(-22); rolled <= 122; rolled++ {
			if rolled == 5 || rolled == 96 {
				continue
			}
			var want int64
			if slices.Contains(doubles, rolled) {
				want = 1
			}
			treated := hurt.then("treat Ann leg --rolled %d", rolled)
			treated.expect("the rolls owed", treated.owes(), want)
		}
	}
	for lines, want := range map[string]int64{
		"injure Ann leg 5; treat Ann leg --care none --rolled 50":                      1,
		"injure Ann leg 50; wait 24h; treat Ann leg --care spell --rolled 44":          0,
		"injure Ann leg 50; treat Ann leg --care spell-and-herb --rolled 44":           0,
		"injure Ann leg 50; wait 24h; wait 1s; treat Ann leg --care spell --rolled 44": 1,
		"injure Ann leg 50; treat Ann leg --rolled 44 --leaves 3":                      0,
		"injure Ann leg 50; treat Ann leg --rolled 44; treat Ann leg --rolled 45":      0,
	} {
		treated := g.then("%s", lines)
		treated.expect("the rolls owed", treated.owes(), want)
	}
}

// 99 and 100 can be the first die only when Recoup rolls, since a total from the table hides it.
func TestHighDoublesCountWhenRecoupRolls(t *testing.T) {
	g := newGame(t, "rmu")
	for penalty, risks := range map[int64]map[int64]int64{30: {98: 0, 99: 0, 100: 1}, 50: {98: 0, 99: 1, 100: 1}} {
		hurt := g.then("injure Ann leg %d", penalty)
		for first, want := range risks {
			treated := hurt.withFirstDie(first).then("treat Ann leg")
			treated.expect("the rolls owed", treated.owes(), want)
		}
	}
}

func TestTheShareOfAnInjuryThatIsPermanent(t *testing.T) {
	asked := newGame(t, "rmu").then("set Ann body_ranks=4; injure Ann leg 30; treat Ann leg --care absolute --rolled 44")
	for totals, want := range map[band]int64{{-60, 0}: 30, {1, 75}: 22, {76, 99}: 15, {100, 175}: 7, {176, 300}: 0} {
		for _, total := range totals {
			for _, meanwhile := range []string{"wait 1s", "wait 100d"} {
				later := asked.then("%s; use Ann permanent-injury %s; wait 100d", meanwhile, totalling(total, 4+25-30))
				later.expect("the penalty", later.injuries(), want)
			}
		}
	}
}

func TestPressureAndStitches(t *testing.T) {
	g := newGame(t, "rmu").then("set Bo medicine=30; injure Bo hand 5")
	for _, c := range []struct {
		aid                   string
		bleeding, bonus, left int64
		takes                 gametime.Duration
	}{
		{"pressure", 3, 20, 0, 3 * gametime.Minute}, {"pressure", 7, 20, 3, 7 * gametime.Minute},
		{"stitches", 6, 0, 0, 18 * gametime.Minute},
	} {
		hurt := g.then("bleed Ann %d", c.bleeding)
		helped := hurt.then("use Bo %s --on Ann --meanwhile %s", c.aid, totalling(101, 30-5+c.bonus))
		helped.expect("the bleeding", helped.ann().Bleeding(), c.left)
		helped.expect("the time", int64(helped.Characters[1].Task.Ends), int64(c.takes))
		stopped := helped.then("stop Bo")
		stopped.expect("the bleeding", stopped.ann().Bleeding(), c.bleeding)
		failed := hurt.then("use Bo %s --on Ann %s", c.aid, totalling(100, 30-5+c.bonus))
		failed.expect("the bleeding", failed.ann().Bleeding(), c.bleeding)
		failed.expect("the time", int64(failed.Clock.Elapsed), 5)
	}
	if _, err := gametest.Try(g.then("bleed Ann 7").State, "use Bo stitches --on Ann"); err == nil {
		t.Error("a severe wound was stitched")
	}
}

func TestEveryBandOfCautery(t *testing.T) {
	hurt := newGame(t, "rmu").then("bleed Ann 5")
	for totals, want := range map[band]struct{ bleeding, dice int64 }{
		{-60, 0}: {5, 4}, {1, 75}: {3, 3}, {76, 100}: {0, 2}, {101, 175}: {0, 1}, {176, 300}: {0, 0},
	} {
		for _, total := range totals {
			burnt := hurt.then("use Bo cautery --on Ann --meanwhile %s", totalling(total, 30-5*5))
			burnt.expect("the bleeding", burnt.ann().Bleeding(), want.bleeding)
			burnt.expect("the burn", burnt.ann().Pool("hits").Taken(), nextRoll(hurt.Characters[1], want.dice, 10).Total)
		}
	}
}

func TestEveryBandOfEndurance(t *testing.T) {
	tired := newGame(t, "rmu").then("set Ann body_bonus=40 racial_endurance=15; damage Ann 200 f25 -30")
	for totals, want := range map[band]struct{ fatigue, hits int64 }{
		{-60, 0}: {45, 10}, {1, 75}: {35, 0}, {76, 100}: {30, 0}, {101, 175}: {25, 0}, {176, 300}: {15, 0},
	} {
		for _, total := range totals {
			after := tired.then("use Ann endurance %s", totalling(total, 40+15-25))
			after.expect("the fatigue", after.ann().MarkNumber("fatigue"), want.fatigue)
			after.expect("the hits lost", after.ann().Pool("hits").Taken()-200, want.hits)
		}
	}
}
