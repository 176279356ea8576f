package recovery_test

import (
	"fmt"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

// longWayBack is six under RM2, with three healers, 20 spells with dice, and about so many days to go.
func longWayBack(b *testing.B, ruleset string, days int) *engine.State {
	lines := []string{"new " + ruleset}
	for i := range 6 {
		hits, points := 100+days*(70+7*i), ""
		if i < 3 {
			points = fmt.Sprintf("pp=%d realm_bonus=%d", 24+9*i, 3+i)
		}
		lines = append(lines, fmt.Sprintf("add Hero-%d hits=%d/%d co_stat=80 co_bonus=%d %s", i, 20, hits, i%3, points))
	}
	for i := range 20 {
		cost := 1 + i%12
		lines = append(lines, fmt.Sprintf("remedy spell%d heal=%dd%d+%d cost=%d", i, cost, 4+2*(i%3), i%4, cost),
			fmt.Sprintf("give Hero-%d,Hero-%d spell%d", i%3, (i+1)%3, i))
	}
	return gametest.Start(b, "", append(lines, "rota Hero-3,Hero-4,Hero-5")...)
}

// fifthEdition is five with their classes' features, after a hard fight.
const fifthEdition = "new 5e@2014|add Pal paladin=5 hits=9/44 con_mod=2|add Wiz wizard=5 hits=3/27 con_mod=1|" +
	"add Bard bard=5 hits=12/33 con_mod=1|add Fighter fighter=5 hits=4/49 con_mod=3|add Cleric cleric=5 hits=15/38 con_mod=2|" +
	"remedy cure heal=1d8+3 cost=1 from=slot1|give Cleric,Bard,Pal cure"

func BenchmarkRecoverByShortRests(b *testing.B) {
	state := start(b, "", fifthEdition)
	for _, flags := range []string{"--range=off", "--range=on"} {
		b.Run(flags, func(b *testing.B) {
			for b.Loop() {
				play(b, state, `recover --dry-run --target "party hits=100%" `+flags)
			}
		})
	}
}

func BenchmarkRecover(b *testing.B) {
	for _, c := range []struct {
		name, ruleset string
		days          int
		line          string
	}{
		{"month", "rm2", 30, "recover --dry-run --range=off"},
		{"month-with-range", "rm2", 30, "recover --dry-run"},
		{"month-played", "rm2", 30, "recover"},
		{"ten-months", "rm2", 300, "recover --dry-run --range=off"},
		{"rmss-month", "rmss-book", 66, "recover --dry-run --range=off"},
		{"rmss-month-with-range", "rmss-book", 66, "recover --dry-run"},
		{"rmss-ten-months", "rmss-book", 660, "recover --dry-run --range=off"},
	} {
		b.Run(c.name, func(b *testing.B) {
			state := longWayBack(b, c.ruleset, c.days)
			var after *engine.State
			for b.Loop() {
				after = play(b, state, c.line)
			}
			b.ReportMetric(float64(after.Clock.Elapsed)/float64(gametime.Day), "days")
		})
	}
}
