// Package gametest plays command lines on a state, with no campaign file, for the tests of the game packages.
package gametest

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

// Seed is the one from which all dice here are rolled.
const Seed dice.Seed = "test"

// Start plays lines of which the first is new; house is the text of any house.toml that it names.
func Start(t rapid.TB, house string, lines ...string) *engine.State {
	t.Helper()
	line, err := command.Parse(lines[0])
	Must(t, err)
	state, _, err := line.Start(files.Upload{Name: randomgame.House, Content: []byte(house)}.FindRules)
	Must(t, err)
	for _, text := range lines[1:] {
		state, err = Try(state, text)
		Must(t, err)
	}
	return state
}

// Try gives the state as it was if the line is refused.
func Try(state *engine.State, text string) (*engine.State, error) {
	line, err := command.Parse(text)
	if err != nil {
		return state, err
	}
	action, err := line.Action(state, files.Upload{})
	if err != nil {
		return state, err
	}
	after, _, err := engine.Apply(state, action, Seed)
	if err != nil {
		return state, err
	}
	return after, nil
}

func Apply(t rapid.TB, state *engine.State, action engine.Action) *engine.State {
	t.Helper()
	after, _, err := engine.Apply(state, action, Seed)
	Must(t, err)
	return after
}

func Must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func WantRefusal(t *testing.T, err error, code usererror.Code) {
	t.Helper()
	if err == nil || usererror.From(err).Code != code {
		t.Errorf("wanted a refusal with code %s, got %v", code, err)
	}
}
