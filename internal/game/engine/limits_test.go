package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/game/engine"
)

func TestALoopOfTriggersIsStopped(t *testing.T) {
	loops := map[string]string{
		"one that sets itself off": `[trigger.echo]
on = "damage"
when = "hits.current > 0"
do = [{ damage = 1 }]`,
		"two that set each other off": `[trigger.mend]
on = "damage"
when = "damage > 0"
do = [{ heal = 1 }]
[trigger.rend]
on = "healing"
do = [{ damage = 1 }]`,
		"one that branches": `[trigger.echo]
on = "damage"
when = "hits.current > 0"
do = [` + strings.Repeat("{ damage = 1 }, { heal = 1 }, ", 25) + "]",
		"one that time sets going": `[condition.ghost]
lasts_while = "sleep"
[trigger.haunt]
on = "damage"
do = [{ mark = "ghost" }]
[trigger.return]
on = "runs-out"
condition = "ghost"
when = "hits.current > 0"
do = [{ mark = "ghost" }]`,
	}
	for name, loop := range loops {
		t.Run(name, func(t *testing.T) {
			state := start(t, "format = 1\nextends = \"rm2\"\n"+loop, "new house.toml", "add Ann hits=900")
			text := "damage Ann 5"
			if strings.Contains(loop, "ghost") {
				state, _ = must(t, state, text)
				text = "wait 1m"
			}
			before := stored(t, state.Characters...)
			after, _, err := try(state, text)
			said := fmt.Sprint(err)
			if after != nil || !strings.Contains(said, "set one another off") || !strings.Contains(said, "house.toml line") {
				t.Errorf("%s should be refused for the loop, with its place: %v", text, err)
			}
			if stored(t, state.Characters...) != before {
				t.Errorf("%s changed the state that it was given", text)
			}
		})
	}
}

// BenchmarkStepLimit is how long the most rules that a file may hold, each paying every second, take to be refused.
func BenchmarkStepLimit(b *testing.B) {
	for _, way := range []string{"smooth", "period", "top-up"} {
		for _, count := range []int{1, 10, 30, 190} {
			b.Run(fmt.Sprintf("%s/%d", way, count), func(b *testing.B) {
				house := "format = 1\nextends = \"rm2\"\n"
				for i := range count {
					house += fmt.Sprintf("[rule.r%d]\npool = \"hits\"\nduring = \"always\"\nper = \"1s\"\npay = %q\namount = \"1/%d\"\n",
						i, way, 101+i)
				}
				state := start(b, house, "new house.toml", "add Ann hits=1/1000000", "boost Ann Giant hits=x1000",
					"set Ann hits.taken=999000000")
				for b.Loop() {
					if _, _, err := try(state, "wait 36000d"); err == nil || !strings.Contains(err.Error(), "too much happens") {
						b.Fatalf("the limit was not met: %v", err)
					}
				}
			})
		}
	}
}

const gritRules = `format = 1
extends = "rm2"
name = "Grit"

[stat.grit]
type = "whole"

[condition.venom]
penalty = "5 * grit"
`

func TestAPenaltyThatCannotBeWorkedOutDoesNotLockACharacter(t *testing.T) {
	state := start(t, gritRules, "new house.toml", "add Ann hits=30")
	if _, _, err := try(state, "mark Ann venom"); err == nil || !strings.Contains(err.Error(), "grit") {
		t.Errorf("marking someone who lacks the stat gave %v", err)
	}
	// A stored campaign may hold such a mark already.
	marked := *state.Characters[0]
	marked.Conditions = []engine.Condition{{ID: 1, Sort: engine.Marked, Name: "venom"}}
	state = state.Only(&marked)
	if _, err := state.Standing(&marked); err != nil {
		t.Errorf("the character cannot be shown: %v", err)
	}
	must(t, state, "set Ann grit=2")
	must(t, state, "unmark Ann venom")
}
