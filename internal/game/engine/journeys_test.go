package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

const quarter = 15 * gametime.Minute

// byHand plays days and camps, from a time by day. With an ambush it stops there, and else the time must end by day too.
func byHand(t *rapid.T, state *engine.State, verb string, time gametime.Duration, ambushed bool) *engine.State {
	for end := state.Clock.Elapsed + time; ; {
		if day := min(end-state.Clock.Elapsed, dusk-state.Clock.TimeOfDay()); day > 0 {
			state = play(t, state, fmt.Sprintf("%s %ds --anyway", verb, day))
		}
		switch left := end - state.Clock.Elapsed; {
		case ambushed && left < 8*gametime.Hour && state.Clock.TimeOfDay() == dusk:
			return play(t, state, fmt.Sprintf("camp 8h --ambush %ds --anyway", left))
		case ambushed && left == 0:
			return play(t, state, "wake party")
		case left < 0:
			t.Fatalf("by hand, the time ran %s over", -left)
		case left == 0:
			return state
		}
		state = play(t, state, "camp 8h --anyway")
	}
}

func TestAJourneyEqualsItsDaysAndCamps(t *testing.T) {
	t.Parallel()
	overDays(t, func(t *rapid.T, state *engine.State) {
		// After a camp by hand, resume would go on with an earlier march too.
		for state.Interrupted() != nil {
			state = play(t, state, "resume none")
		}
		rota := rapid.SampledFrom([]string{"Ann,Bo", "Bo:3h,Ann", "Ann+Bo:2h,Bo", "Bo"}).Draw(t, "rota")
		verb := rapid.SampledFrom([]string{"travel", "rest"}).Draw(t, "verb")
		setOut := dawn + quarter*gametime.Duration(rapid.IntRange(0, 63).Draw(t, "set out"))
		state = play(t, state, "rota "+rota, fmt.Sprintf("wait %ds --no-sleep --anyway", state.Clock.Until(setOut)))
		arrive := dawn + quarter*gametime.Duration(rapid.IntRange(0, 60).Draw(t, "arrive"))
		time := gametime.Duration(rapid.IntRange(1, 6).Draw(t, "days"))*gametime.Day + state.Clock.Until(arrive)

		var atOnce, inParts *engine.State
		journey := fmt.Sprintf("%s %ds --anyway", verb, time)
		ambush := quarter * gametime.Duration(rapid.IntRange(1, int(time/quarter)-1).Draw(t, "ambush"))
		// At dawn a camp is over, and by hand there is none left to be ambushed.
		if rapid.Bool().Draw(t, "ambushed") && state.Clock.After(ambush).TimeOfDay() != dawn {
			atOnce, inParts = play(t, state, fmt.Sprintf("%s --ambush %ds", journey, ambush)), byHand(t, state, verb, ambush, true)
			sameCharacters(t, "by hand against the journey, at the ambush", inParts.Present(), atOnce.Present())
			fight := []string{"damage Ann 2", "round 3"}
			atOnce, inParts = play(t, play(t, atOnce, fight...), "resume --anyway"), play(t, inParts, fight...)
			if inParts.Night != nil && inParts.Night.Stopped == state.Clock.Elapsed+ambush {
				inParts = play(t, inParts, "resume --anyway")
			}
			inParts = byHand(t, inParts, verb, state.Clock.Elapsed+time+3*state.Book.RoundLength-inParts.Clock.Elapsed, false)
		} else {
			atOnce, inParts = play(t, state, journey), byHand(t, state, verb, time, false)
		}
		// A camp leaves everybody up, and a journey as they are by day.
		goOn := verb + " 1s --anyway"
		sameCharacters(t, "by hand against the journey", play(t, inParts, goOn).Present(), play(t, atOnce, goOn).Present())
	})
}

// Idle days are skipped only in a command of several, so this holds the skipping to the days themselves.
func TestDaysOneAtATimeEqualDaysAtOnce(t *testing.T) {
	t.Parallel()
	overDays(t, func(t *rapid.T, state *engine.State) {
		verb := rapid.SampledFrom([]string{"wait", "travel", "rest", "sleep", "activity watch"}).Draw(t, "verb")
		days := rapid.SampledFrom([]int{12, 2, 5, 25}).Draw(t, "days")
		atOnce, inParts := play(t, state, fmt.Sprintf("%s %dd --anyway", verb, days)), state
		var roused []engine.ID
		for range days {
			after, outcome := told(t, inParts, verb+" 1d --anyway")
			inParts, roused = after, append(roused, whoseEvents(outcome, "sleeps on")...)
			// A command picks its first night's sentries as it begins, which may be in the middle of that night.
			if len(state.Rota) > 0 && len(whoseEvents(outcome, "wakes up", "sleeps on", "unconscious", "dying", "dies", "the dead")) > 0 {
				t.Skip("a sentry may have dropped or woken up")
			}
		}
		for _, c := range atOnce.Characters {
			// One who wakes up by day sleeps on only until the command ends.
			if !slices.Contains(roused, c.ID) {
				sameCharacters(t, "one at a time against at once", []*engine.Character{inParts.Character(c.ID)}, []*engine.Character{c})
			}
		}
	})
}

func whoseEvents(outcome engine.Outcome, words ...string) (who []engine.ID) {
	for _, change := range outcome.Changes {
		for _, event := range change.Events {
			if slices.ContainsFunc(append(words, "in the same way"),
				func(word string) bool { return strings.Contains(sentence.Say(event.Fact), word) }) {
				who = append(who, change.ID)
			}
		}
	}
	return who
}

// overDays leaves out the rules that go by seconds, and stops the bleeding, under either of which days take long.
func overDays(t *testing.T, property func(*rapid.T, *engine.State)) {
	slow := append([]string{randomgame.Slow}, builtin.Names...)
	inRulesets(t, slow, func(t *rapid.T, _ randomgame.Game, state *engine.State) {
		property(t, play(t, state, "stanch everyone"))
	})
}

func TestBreakingCampIsNoActivityForTriggers(t *testing.T) {
	const house = `format = 1
extends = "rm2"
[condition.moved]
[condition.lounged]
[trigger.moved]
on = "activity"
activity = "active"
do = [{ mark = "moved" }]
[trigger.lounged]
on = "activity"
activity = "rest"
do = [{ mark = "lounged" }]`
	for next, want := range map[string]string{"travel 1h": "moved", "rest 1h": "lounged", "wake Ann": "moved"} {
		ann := start(t, house, "new house.toml", "add Ann hits=30", "camp 8h", next).Characters[0]
		if len(ann.Conditions) != 1 || ann.Conditions[0].Name != want {
			t.Errorf("after a camp and %s, Ann should be marked only %s: %+v", next, want, ann.Conditions)
		}
	}
}
