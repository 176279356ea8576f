package builtin_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

// game is a campaign after some lines. Ann is the patient, and Bo the helper.
type game struct {
	*engine.State
	t     *testing.T
	lines []string
}

// newGame gives both no bonus to any roll.
func newGame(t *testing.T, rules string) game {
	const stats = " hits=400 co_stat=50 co_bonus=0 body_ranks=0 body_bonus=0 medicine=0 first_aid=0"
	return game{State: gametest.Start(t, "", "new "+rules, "add Ann"+stats, "add Bo"+stats), t: t}
}

// then plays lines that have "; " between them, and leaves the game that it was called on as it was.
func (g game) then(format string, args ...any) game {
	g.t.Helper()
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "; ") {
		var err error
		g.lines = append(slices.Clip(g.lines), line)
		if g.State, err = gametest.Try(g.State, line); err != nil {
			g.t.Fatalf("%q: %v", g.lines, err)
		}
	}
	return g
}

func (g game) ann() *engine.Character { return g.Characters[0] }

func (g game) expect(what string, got, want int64) {
	g.t.Helper()
	if got != want {
		g.t.Errorf("%q: %s is %d, not %d", g.lines, what, got, want)
	}
}

func (g game) injuries() (penalty int64) {
	for _, injury := range g.ann().Having(engine.Injured) {
		penalty += injury.Penalty
	}
	return penalty
}

// healsIn wants the last of Ann's injuries to go in just that second.
func (g game) healsIn(time gametime.Duration) {
	g.t.Helper()
	almost := g.then("wait %ds", time-1)
	if almost.injuries() == 0 {
		g.t.Errorf("%q: the injury went sooner than %s", g.lines, time)
	}
	healed := almost.then("wait 1s")
	healed.expect("the penalty", healed.injuries(), 0)
}

func days(n int64) gametime.Duration { return gametime.Duration(n) * gametime.Day }

// band is the lowest and the highest total that are tried for a row of a chart.
type band [2]int64

// totalling makes a check come to a total, where the rules add so much to the dice. The dice show no double.
func totalling(total, added int64) string {
	return fmt.Sprintf("--rolled 50 --modifier %d", total-added-50)
}

// nextRoll is how some dice will fall if they are the next that a character throws.
func nextRoll(c *engine.Character, count, sides int64) dice.Roll {
	return gametest.Seed.Roller(string(c.ID), "command", c.Rolls+1).Roll(dice.Amount{Groups: []dice.Group{{Count: count, Sides: sides}}})
}

// withFirstDie moves everyone's dice on until the next d100 will show a face.
func (g game) withFirstDie(face int64) game {
	g.State = new(*g.State)
	g.Characters = slices.Clone(g.Characters)
	for i, c := range g.Characters {
		g.Characters[i] = new(*c)
		for nextRoll(g.Characters[i], 1, 100).Total != face {
			g.Characters[i].Rolls++
		}
	}
	return g
}
