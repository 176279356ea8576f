package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// countedTurns marks whoever has had a turn's start or end twice in a round, or not at all.
const countedTurns = `format = 1
extends = "rm2"
[condition.began]
combine = "add"
[condition.ended]
combine = "add"
[condition.doubled]
[condition.missed]
combine = "add"
[trigger.began]
on = "turn-start"
do = [{ mark = "began" }]
[trigger.ended]
on = "turn-end"
do = [{ mark = "ended" }]
[trigger.reckoning]
on = "round-end"
do = [
  { mark = "doubled", when = "began > 1 or ended > 1" }, { mark = "missed", when = "began == 0 or ended == 0" },
  { unmark = "began" }, { unmark = "ended" },
]
`

func turnCommand(t *rapid.T) string {
	who := rapid.SampledFrom([]string{"Ann", "Bo", "Cy", "Di", "Ann,Cy"}).Draw(t, "who")
	return rapid.SampledFrom([]string{
		"next", fmt.Sprintf("initiative %s %d", who, rapid.IntRange(1, 6).Draw(t, "initiative")),
		"next", "initiative " + who + " 1d6", "next",
		"initiative " + who + " none", "initiative party 1d6", "set " + who + " hits.current=0", "heal " + who + " 9", "next",
	}).Draw(t, "command")
}

func standingInOrder(state *engine.State) (who []engine.ID) {
	for _, turn := range state.Fight.Order {
		if state.Character(turn.Who).State == engine.OK {
			who = append(who, turn.Who)
		}
	}
	return who
}

func TestEveryoneHasOneTurnARound(t *testing.T) {
	t.Parallel()
	for _, reroll := range []string{"off", "auto", "ask"} {
		t.Run(reroll, rapid.MakeCheck(func(t *rapid.T) {
			state := start(t, countedTurns, "new house.toml reroll_initiative="+reroll,
				"add Ann hits=30", "add Bo hits=30", "add Cy hits=30", "add Di hits=30", "initiative Ann,Bo,Cy 1d6")
			throughout, turns := standingInOrder(state), map[engine.ID]int{}
			for range 200 {
				text := turnCommand(t)
				after, _ := must(t, state, text)
				if after.Fight == nil {
					continue
				}
				t.Log(text)
				if holder := state.Fight.Current; text == "next" && holder != "" {
					turns[holder]++
				}
				if after.Fight.Round > state.Fight.Round {
					checkTurns(t, state, after, throughout, turns)
					throughout, turns = standingInOrder(after), map[engine.ID]int{}
				}
				throughout = slices.DeleteFunc(throughout, func(id engine.ID) bool { return !slices.Contains(standingInOrder(after), id) })
				state = after
			}
		}))
	}
}

func checkTurns(t *rapid.T, before, state *engine.State, throughout []engine.ID, turns map[engine.ID]int) {
	for _, c := range state.Characters {
		if had := turns[c.ID]; had > 1 || (had == 0 && slices.Contains(throughout, c.ID)) {
			t.Fatalf("%s had %d turns in round %d", c.Name, had, state.Fight.Round-1)
		}
		missed := c.MarkNumber("missed") > before.Character(c.ID).MarkNumber("missed")
		if c.MarkNumber("doubled") > 0 || (missed && slices.Contains(throughout, c.ID)) {
			t.Fatalf("in round %d, a turn did not begin and end just once for %s: %+v", state.Fight.Round-1, c.Name, c.Conditions)
		}
	}
}

func TestAStunFromATriggerCostsOneTurn(t *testing.T) {
	for _, on := range []string{"turn-end", "round-end"} {
		house := fmt.Sprintf(`format = 1
extends = "rm2"
[condition.reeling]
[trigger.reeling]
on = %q
when = "reeling"
do = [{ mark = "stun", number = 1 }, { unmark = "reeling" }]`, on)
		for _, way := range [][]string{{"initiative Ann 5", "next"}, {"wake Ann", "round"}} {
			state := start(t, house, "new house.toml", "add Ann hits=30", "mark Ann reeling", way[0])
			for round, want := range []int64{1, 0} {
				if state, _ = must(t, state, way[1]); state.Characters[0].StunnedFor() != want {
					t.Errorf("on %s, by %s: after round %d, Ann is stunned for %d",
						on, strings.Join(way, " and "), round+1, state.Characters[0].StunnedFor())
				}
			}
		}
	}
}
