package engine_test

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

func TestMain(m *testing.M) {
	randomgame.Seed(12)
	os.Exit(m.Run())
}

const seed dice.Seed = "test"

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// start plays a "new" line, which may name house.toml, and then the other lines.
func start(t failer, house string, lines ...string) *engine.State {
	t.Helper()
	state := begin(t, house, lines[0])
	for _, text := range lines[1:] {
		state, _ = must(t, state, text)
	}
	return state
}

// begun keeps new campaigns, since every property draws the same ones and reading the rules is most of a short game.
var begun sync.Map

func begin(t failer, house, text string) *engine.State {
	t.Helper()
	if state, known := begun.Load(text + house); known {
		return state.(*engine.State)
	}
	line, err := command.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	state, _, err := line.Start(files.Upload{Name: randomgame.House, Content: []byte(house)}.FindRules)
	if err != nil {
		t.Fatalf("%s: %v\n%s", text, err, house)
	}
	begun.Store(text+house, state)
	return state
}

func try(state *engine.State, text string) (*engine.State, engine.Outcome, error) {
	return tryMonitored(state, text, nil)
}

var errTooLong = errors.New("too much happens for a test")

// tryBriefly gives up after some tens of thousands of steps, which random rules can easily take.
func tryBriefly(state *engine.State, text string) (*engine.State, engine.Outcome, error) {
	reports := 0
	return tryMonitored(state, text, func(_, _ int64) error {
		reports++
		if reports > 40 {
			return errTooLong
		}
		return nil
	})
}

func tryMonitored(state *engine.State, text string, monitor engine.Monitor) (*engine.State, engine.Outcome, error) {
	line, err := command.Parse(text)
	if err != nil {
		return nil, engine.Outcome{}, err
	}
	action, err := line.Action(state, files.Upload{})
	if err != nil {
		return nil, engine.Outcome{}, err
	}
	after, outcome, err := engine.ApplyMonitored(state, action, seed, monitor)
	if err == nil {
		// A campaign does this, and conditions take their ids from it.
		after.NextEntry++
	}
	return after, outcome, err
}

func must(t failer, state *engine.State, text string) (*engine.State, engine.Outcome) {
	t.Helper()
	after, outcome, err := try(state, text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return after, outcome
}

// stored is the characters as a campaign file would hold them.
func stored(t failer, characters ...*engine.Character) string {
	t.Helper()
	data, err := json.MarshalIndent(characters, "", " ")
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(data)
}

func sameCharacters(t failer, what string, want, got []*engine.Character) {
	t.Helper()
	if want, got := stored(t, withoutIdleSince(want)...), stored(t, withoutIdleSince(got)...); want != got {
		t.Fatalf("%s (-want +got):\n%s", what, cmp.Diff(want, got))
	}
}

// withoutIdleSince leaves out a time that the engine is free to forget, since it bears on no points of the active or the dead.
func withoutIdleSince(characters []*engine.Character) (copies []*engine.Character) {
	for _, c := range characters {
		same := *c
		if !c.State.Alive() || (c.Activity == ruleset.Active && c.Paused == "") {
			same.Since = 0
		}
		// Conditions are numbered as each command ends, so the ids depend on how the time was cut into commands.
		same.Conditions = slices.Clone(c.Conditions)
		for i := range same.Conditions {
			if same.Conditions[i].ID = 0; same.Conditions[i].About != 0 {
				place := slices.IndexFunc(c.Conditions, func(other engine.Condition) bool { return other.ID == c.Conditions[i].About })
				same.Conditions[i].About = engine.ConditionID(place + 1)
			}
		}
		copies = append(copies, &same)
	}
	return copies
}
