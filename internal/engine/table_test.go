package engine_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/dice"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/playtest"
)

func TestMain(m *testing.M) {
	playtest.Seed(30)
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
	line, err := command.Parse(lines[0])
	if err != nil {
		t.Fatalf("%s: %v", lines[0], err)
	}
	state, _, err := line.Start(files.Upload{Name: playtest.House, Content: []byte(house)}.FindRules)
	if err != nil {
		t.Fatalf("%s: %v\n%s", lines[0], err, house)
	}
	for _, text := range lines[1:] {
		state, _ = must(t, state, text)
	}
	return state
}

func try(state *engine.State, text string) (*engine.State, engine.Outcome, error) {
	line, err := command.Parse(text)
	if err != nil {
		return nil, engine.Outcome{}, err
	}
	action, err := line.Action(state, command.Outside{Rules: files.Upload{}.FindRules})
	if err != nil {
		return nil, engine.Outcome{}, err
	}
	return engine.Apply(state, action, seed)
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
	if diff := cmp.Diff(stored(t, want...), stored(t, got...)); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}
