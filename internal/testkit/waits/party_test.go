// Package waits_test holds every wait that Recoup shows to what the command that it names then does.
package waits_test

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

// withDice, after rm2, has hits come back by diceRules.
const withDice = " with dice"

const diceRules = `format = 1
extends = "rm2"
[rule.hits-active]
remove = true
[rule.hits-rest]
amount = "2d6 - 2"
per = "4h"
pay = "period"
`

// party draws three who are hurt, at any hour. Often there is a standing watch, with a sentry who is unconscious, or someone is away.
func party(t *rapid.T, rules string) *engine.State {
	pick := func(words ...string) string { return rapid.SampledFrom(words).Draw(t, "word") }
	number := func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }
	game := randomgame.NewGame(t, strings.TrimSuffix(rules, withDice))
	if strings.HasSuffix(rules, withDice) {
		game.House, game.Lines[0] = diceRules, "new house.toml --start "+pick("08:00", "23:00")
	}
	state := gametest.Start(t, game.House, game.Lines...)
	t.Log(game.House, game.Lines)
	// A line that these rules refuse changes nothing.
	play := func(format string, args ...any) {
		t.Logf(format, args...)
		state, _ = gametest.Try(state, fmt.Sprintf(format, args...))
	}
	play("remove Orc")
	play("add Cy hits=30 pp=12")
	play("add Cy hits=30")
	for _, c := range state.Characters {
		for _, pool := range c.Pools {
			play("set %s %s.taken=%d", c.Name, pool.Name, number(0, int(max(pool.Max-1, 0))))
		}
	}
	play("rota %s", pick("Ann,Bo", "Bo:2h,Ann+Cy,Ann:1h", "Cy,Bo,Ann", "Ann:7h,Bo:7h", "none"))
	if who := pick("Ann", "Bo", ""); who != "" {
		play("set %s hits.current=%d", who, -number(0, 4))
		play("use Cy stabilise --on %s", who)
	}
	for range number(0, 4) {
		play("%s", pick(game.Event(t), game.Passing(t), "away Cy", "away Bo", "injure Ann rib 9 --days 3", "mark Ann bed_rest",
			"sleep Bo", "meditate Ann", "camp 5h", fmt.Sprintf("wait %dm", number(1, 1400))))
	}
	for range number(0, 2) {
		for _, text := range game.Episode(t) {
			play("%s", text)
		}
	}
	play("stanch party")
	play("initiative end")
	return state
}

// commandFor is the line, but for its duration, that spends the time in one way.
func commandFor(way forecast.Way, who *engine.Character) string {
	named := "party"
	if who != nil && who.Away {
		named = "party," + who.Name
	}
	return map[forecast.Way]string{
		forecast.AsNow: "wait", forecast.Resting: "rest " + named, forecast.Asleep: "sleep " + named, forecast.OnJourney: "travel party",
	}[way] + " --keep --anyway"
}

// after plays a command for some time, under one fall of the dice. It gives nil if the rules refuse, as random ones may.
func after(t rapid.TB, state *engine.State, line string, time gametime.Duration, fall int) *engine.State {
	if time == 0 {
		return state
	}
	return played(t, state, fmt.Sprintf("%s %ds", line, time), fall)
}

func played(t rapid.TB, state *engine.State, text string, fall int) *engine.State {
	line, err := command.Parse(text)
	gametest.Must(t, err)
	action, err := line.Action(state, files.Upload{})
	gametest.Must(t, err)
	later, _, err := engine.Apply(state, action, dice.Seed(fmt.Sprint("fall ", fall)))
	if err != nil {
		if code := usererror.From(err).Code; code != usererror.TooLarge && code != usererror.BadRules {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return later
}

// referee plays commands against waits, and counts how the plays with dice fell.
type referee struct {
	exact, inRange, outOfRange int
	// brief plays no command for over an hour.
	brief bool
}

// check holds a wait to a command. met is what was being waited for.
func (r *referee) check(t rapid.TB, state *engine.State, line, what string, when forecast.When, met func(*engine.State) bool) {
	t.Helper()
	// A refusal proves nothing either way, so it counts as whatever was expected.
	is := func(want bool, time gametime.Duration, fall int) bool {
		later := after(t, state, line, time, fall)
		return later == nil || met(later) == want
	}
	var agrees func(fall int) bool
	switch {
	case when.Outcome == forecast.Later || when.Now() || (r.brief && when.In != nil && *when.In > gametime.Hour):
		return
	case r.brief && when.Outcome == forecast.Never && when.Range == nil:
		agrees = func(fall int) bool { return is(false, gametime.Hour, fall) }
	case when.Range != nil:
		for fall := range 5 {
			if is(false, when.Range.Soonest-1, fall) && (when.Range.Latest == nil || is(true, *when.Range.Latest, fall)) {
				r.inRange++
			} else {
				r.outOfRange++
			}
		}
		return
	case when.Outcome == forecast.Never:
		agrees = func(fall int) bool {
			return when.Reason != "" && is(false, gametime.Day, fall) && is(false, 12*gametime.Day, fall)
		}
	default:
		agrees = func(fall int) bool { return is(true, *when.In, fall) && is(false, *when.In-1, fall) }
	}
	if r.exact++; !usually(agrees) {
		t.Fatalf("%s: %s (%s), but that is not what %q does", what, when, when.Reason, line)
	}
}

// usually allows for dice, since a wait with no range is one that nine falls in ten agree on. Without dice all falls are alike.
func usually(agrees func(fall int) bool) bool {
	if agrees(0) {
		return true
	}
	misses := 0
	for fall := 1; fall <= 12 && misses <= 4; fall++ {
		if !agrees(fall) {
			misses++
		}
	}
	return misses <= 4
}
