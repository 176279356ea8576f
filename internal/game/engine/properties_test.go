package engine_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

// inEveryRuleset checks a property on campaigns in which something has already happened.
func inEveryRuleset(t *testing.T, property func(*rapid.T, randomgame.Game, *engine.State)) {
	inRulesets(t, randomgame.AllRulesets, property)
}

func inRulesets(t *testing.T, rulesets []string, property func(*rapid.T, randomgame.Game, *engine.State)) {
	for _, ruleset := range rulesets {
		t.Run(ruleset, rapid.MakeCheck(func(rt *rapid.T) {
			game, state := underWay(rt, ruleset)
			property(rt, game, state)
		}))
	}
}

func underWay(t *rapid.T, ruleset string) (randomgame.Game, *engine.State) {
	game := randomgame.NewGame(t, ruleset)
	t.Log(game.House + strings.Join(game.Lines, "\n"))
	state := start(t, game.House, game.Lines...)
	var lines []string
	for i := range rapid.IntRange(3, 12).Draw(t, "commands") {
		if i%4 == 3 {
			lines = append(lines, game.Passing(t))
		} else {
			lines = append(lines, game.Event(t))
		}
	}
	for range rapid.IntRange(1, 4).Draw(t, "episodes") {
		lines = append(lines, game.Episode(t)...)
	}
	return game, playWhatIsAllowed(t, state, lines)
}

func playWhatIsAllowed(t *rapid.T, state *engine.State, lines []string) *engine.State {
	for _, text := range lines {
		if after, _, err := tryBriefly(state, text); err == nil {
			t.Log(text)
			state = after
		}
	}
	return state
}

// told plays a line, whose explanations must sum. It gives up on random rules that never come to an end, or pile marks up without one.
func told(t *rapid.T, state *engine.State, text string) (*engine.State, engine.Outcome) {
	t.Log(text)
	after, outcome, err := try(state, text)
	if err != nil && !state.Book.Text[0].Builtin && endless.MatchString(err.Error()) {
		t.Skip(err)
	} else if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	for _, c := range after.Characters {
		checkSums(t, text, state.Character(c.ID), c, outcome)
	}
	return after, outcome
}

func play(t *rapid.T, state *engine.State, lines ...string) *engine.State {
	for _, text := range lines {
		state, _ = told(t, state, text)
	}
	return state
}

var endless = regexp.MustCompile("set one another off|has too many|would have too much|keeps coming and going")

func TestTwoWaitsEqualOne(t *testing.T) {
	t.Parallel()
	inEveryRuleset(t, func(t *rapid.T, game randomgame.Game, state *engine.State) {
		scale := rapid.SampledFrom([]int{1, 1, 10}).Draw(t, "scale")
		a, b := game.Duration(t)*scale+1, game.Duration(t)+1
		verb := rapid.SampledFrom([]string{"wait", "sleep", "rest", "meditate", "active"}).Draw(t, "verb")
		pass := func(state *engine.State, seconds int) *engine.State {
			return play(t, state, fmt.Sprintf("%s %ds --no-sleep --anyway", verb, seconds))
		}
		first := pass(state, a)
		// One who came round sleeps on, and the second command would give it another activity than it had.
		for _, c := range first.Party() {
			if verb != "wait" && (c.Activity != ruleset.Activity(verb) || (verb != "active" && !c.Timed)) {
				return
			}
		}
		sameCharacters(t, "a + b against a then b", pass(state, a+b).Characters, pass(first, b).Characters)
	})
}

func TestEngineEqualsTheModel(t *testing.T) {
	t.Parallel()
	inEveryRuleset(t, func(t *rapid.T, game randomgame.Game, state *engine.State) {
		compareWithModel(t, state, gametime.Duration(game.Duration(t)+1), state.Characters)
	})
}

// Rules that act have the most ways to differ, so they are drawn more often.
func TestActingRulesEqualTheModel(t *testing.T) {
	t.Parallel()
	for more := range 12 {
		t.Run(fmt.Sprint(more), rapid.MakeCheck(func(t *rapid.T) {
			// Every check begins from the same seed. Passing over more than a game draws sets each on a way of its own.
			rapid.Custom(func(t *rapid.T) (last bool) {
				for range 1 + 3000*more {
					last = rapid.Bool().Draw(t, "")
				}
				return last
			}).Draw(t, "passed over")
			game, state := underWay(t, randomgame.Acting)
			compareWithModel(t, state, gametime.Duration(game.Duration(t)+200), state.Characters)
		}))
	}
}

// In a game that is under way, someone is often too hurt to play a part. Here each episode has a fresh party.
func TestEachEpisodeEqualsTheModel(t *testing.T) {
	t.Parallel()
	for _, ruleset := range []string{randomgame.Acting, "rmu@core", "rmss-book"} {
		t.Run(ruleset, rapid.MakeCheck(func(t *rapid.T) {
			game := randomgame.NewGame(t, ruleset)
			t.Log(game.House + strings.Join(game.Lines, "\n"))
			fresh := start(t, game.House, append(game.Lines, "set everyone hits=60")...)
			for _, lines := range game.Episodes(t) {
				t.Log("Afresh:")
				state := playWhatIsAllowed(t, fresh, lines)
				compareWithModel(t, state, gametime.Duration(rapid.SampledFrom([]int{200, 40, 700}).Draw(t, "seconds")), state.Characters)
			}
		}))
	}
}

func TestNightsEqualTheModel(t *testing.T) {
	t.Parallel()
	inEveryRuleset(t, func(t *rapid.T, game randomgame.Game, state *engine.State) {
		// Days take the model long, so only some campaigns, and one character of each, live through them.
		if rapid.IntRange(0, 4).Draw(t, "chosen") == 0 {
			days := gametime.Duration(rapid.IntRange(1, 4).Draw(t, "days"))
			who := rapid.IntRange(0, 2).Draw(t, "who")
			compareWithModel(t, state, days*gametime.Day+gametime.Duration(game.Duration(t)), state.Characters[who:who+1])
		}
	})
}

// Deep pools keep one who bleeds far from every edge, so that runs of like rounds are taken at once.
func TestLongBleedingEqualsTheModel(t *testing.T) {
	t.Parallel()
	rulesets := []string{randomgame.House, randomgame.Slow, "dicemob", "rmss", "rmu@core"}
	inRulesets(t, rulesets, func(t *rapid.T, game randomgame.Game, state *engine.State) {
		magic := "pp"
		if game.Ruleset == "dicemob" {
			magic = "mana"
		}
		deep := rapid.SampledFrom([]int{1400, 280, 7000})
		hits, power := deep.Draw(t, "hits"), deep.Draw(t, "power")
		taken, kind := rapid.IntRange(0, hits/2).Draw(t, "taken"), rapid.SampledFrom([]string{"", "--kind fire"}).Draw(t, "kind")
		for _, text := range []string{
			fmt.Sprintf("set everyone hits=%d %s=%d", hits, magic, power),
			"revive Ann", "revive Bo", "revive Orc",
			fmt.Sprintf("damage everyone %d %s", taken, kind),
			fmt.Sprintf("spend everyone %d", rapid.IntRange(0, power/2).Draw(t, "spent")),
			fmt.Sprintf("bleed everyone %d %s", rapid.IntRange(1, 3).Draw(t, "bleeding"),
				rapid.SampledFrom([]string{"", "--kind fire", "--kind silver"}).Draw(t, "bleeds from")),
		} {
			if after, _, err := tryBriefly(state, text); err == nil {
				t.Log(text)
				state = after
			}
		}
		time := gametime.Duration(rapid.SampledFrom([]int{1500, 400, 4000}).Draw(t, "rounds")) * min(state.Book.RoundLength, 10)
		compareWithModel(t, state, time+gametime.Duration(rapid.IntRange(0, 60).Draw(t, "seconds")), state.Characters)
	})
}

func compareWithModel(t *rapid.T, state *engine.State, time gametime.Duration, who []*engine.Character) {
	verb := rapid.SampledFrom([]string{"wait", "wait", "sleep", "rest", "active", "activity watch", "round"}).Draw(t, "verb")
	if state.Fight != nil && rapid.Bool().Draw(t, "fights on") {
		verb = "round"
	}
	state, _ = must(t, state, "rota none")
	text := fmt.Sprintf("%s %ds --anyway", verb, time)
	if verb == "round" {
		rounds := min(time/state.Book.RoundLength+1, 300)
		text, time = fmt.Sprint("round ", int64(rounds)), rounds*state.Book.RoundLength
	}
	after, table := play(t, state, text), newModelTable(t, state)
	for _, m := range table {
		var given ruleset.Activity
		if verb != "wait" && verb != "round" && !m.Monster && !m.Away {
			given = ruleset.Activity(strings.TrimPrefix(verb, "activity "))
		}
		m.setOut(time, given, verb == "round")
	}
	table.pass(time, engine.IDs(who)).compare(t, after)
}

// Turns and rounds aside, the end of a fight is the one moment at which the rules act unasked and no time passes.
func TestTheEndOfAFightEqualsTheModel(t *testing.T) {
	t.Parallel()
	inRulesets(t, []string{randomgame.Acting, randomgame.Slow, "rmu@core", "5e@2024"},
		func(t *rapid.T, _ randomgame.Game, state *engine.State) {
			state = play(t, state, "initiative everyone 10", "round 2")
			after, table := play(t, state, "fight end"), newModelTable(t, state)
			for _, m := range table {
				m.endFight()
			}
			for _, m := range table {
				table.endTask(m, true)
			}
			table.compare(t, after)
		})
}

func TestRecoveryOnlyHealsUpToTheMaximum(t *testing.T) {
	t.Parallel()
	// The fifth edition's rests take temporary hits away, and its death saves can kill.
	onlyHealing := slices.DeleteFunc(slices.Clone(randomgame.Rulesets), func(name string) bool { return strings.HasPrefix(name, "5e") })
	inRulesets(t, onlyHealing, func(t *rapid.T, game randomgame.Game, state *engine.State) {
		for _, calm := range []string{
			"back Bo", "stop everyone", "stanch party,Orc", "unboost party,Orc Aid", "unboost party,Orc Ward", "unboost party,Orc tonic",
			"unboost party,Orc Vigour",
			"unmark party,Orc mortal_wound",
		} {
			if after, _, err := tryBriefly(state, calm); err == nil {
				state = after
			}
		}
		after, _ := must(t, state, fmt.Sprintf("%s %ds --anyway", randomgame.Activity(t), 10*game.Duration(t)))
		for i, c := range after.Characters {
			for j, pool := range c.Pools {
				isSource := slices.ContainsFunc(state.Book.Recovery, func(r *ruleset.Rule) bool { return r.From == pool.Name })
				was := state.Characters[i].Pools[j].Current()
				if now := pool.Current(); now > pool.Max || (now < was && !isSource) || (now < 0 && pool.Name != "hits") {
					t.Fatalf("%s's %s went from %d to %d of %d", c.Name, pool.Name, was, now, pool.Max)
				}
			}
		}
	})
}

func TestExplanationsSumToTheChange(t *testing.T) {
	t.Parallel()
	inEveryRuleset(t, func(t *rapid.T, game randomgame.Game, state *engine.State) {
		for _, text := range game.Commands(t, 10) {
			before := stored(t, state.Characters...)
			after, outcome, err := tryBriefly(state, text)
			if stored(t, state.Characters...) != before {
				t.Fatalf("%s changed the state that it was given", text)
			}
			if err != nil {
				continue
			}
			for _, c := range after.Characters {
				checkSums(t, text, state.Character(c.ID), c, outcome)
			}
			state = after
		}
	})
}

func checkSums(t *rapid.T, text string, before, after *engine.Character, outcome engine.Outcome) {
	for _, pool := range after.Pools {
		var explained int64
		if before != nil && before.Pool(pool.Name) != nil {
			explained = before.Pool(pool.Name).Current()
		}
		for _, change := range outcome.Changes {
			for _, moved := range change.Pools {
				for _, cause := range moved.Causes {
					if change.ID == after.ID && moved.Pool == pool.Name {
						explained += cause.Amount
					}
				}
			}
		}
		if explained != pool.Current() {
			t.Fatalf("%s: %s has %d %s, but the explanations come to %d", text, after.Name, pool.Current(), pool.Name, explained)
		}
	}
}
