package spreadsheet_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// played gives the state after "new RULESET" and some commands.
func played(t testing.TB, ruleset string, lines ...string) *engine.State {
	t.Helper()
	state, _, err := must(command.Parse("new " + ruleset)).Start(files.Folder("testdata").FindRules)
	for _, line := range lines {
		if err == nil {
			state, _, err = engine.Apply(state, must(must(command.Parse(line)).Action(state, files.Upload{})), "1")
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return state
}

// sheetsOf gives a line for each character, with all that a spreadsheet can say.
func sheetsOf(state *engine.State) []string {
	var lines []string
	for _, c := range state.Characters {
		line := c.Name
		if c.Hidden {
			line += " (hidden)"
		} else if c.Monster {
			line += " (monster)"
		}
		for _, pool := range c.Pools {
			line += fmt.Sprintf(" %s=%d/%d", pool.Name, pool.Current(), pool.Max)
			if pool.EnteredMax == nil {
				line += "*"
			}
		}
		var stats []string
		for _, stat := range c.Stats {
			stats = append(stats, stat.String())
		}
		slices.Sort(stats)
		lines = append(lines, strings.TrimSpace(line+" "+strings.Join(stats, " ")))
	}
	return lines
}

// wantParty checks an import, and gives its notes but for the engine's warning that someone cannot die.
func wantParty(t *testing.T, state *engine.State, file spreadsheet.File, want ...string) string {
	t.Helper()
	after, outcome, err := importInto(state, file)
	if err != nil {
		t.Errorf("%.200q: %v", file.Content, err)
	} else if diff := cmp.Diff(want, sheetsOf(after)); diff != "" {
		t.Errorf("%.200q: (-want +got)\n%s", file.Content, diff)
	}
	return strings.Join(slices.DeleteFunc(sentence.Notes(outcome.Notes),
		func(note string) bool { return strings.Contains(note, "cannot die") }), "\n")
}

func wantRefusal(t *testing.T, state *engine.State, file spreadsheet.File, code usererror.Code, words ...string) {
	t.Helper()
	after, _, err := importInto(state, file)
	if err == nil {
		t.Errorf("%.200q gave %q, want a refusal", file.Content, sheetsOf(after))
		return
	}
	if usererror.From(err).Code != code ||
		slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(err.Error(), word) }) {
		t.Errorf("%.200q: got %s: %v; want %s with %q", file.Content, usererror.From(err).Code, err, code, words)
	}
}

func text(content string) spreadsheet.File {
	return spreadsheet.File{Name: "party", Content: []byte(content)}
}

func sample(name string) string { return string(must(os.ReadFile("testdata/" + name))) }

func importInto(state *engine.State, file spreadsheet.File) (*engine.State, engine.Outcome, error) {
	action, err := file.Action(state)
	if err != nil {
		return nil, engine.Outcome{}, err
	}
	return engine.Apply(state, action, "")
}

func check(err error) { must(0, err) }

func wantSaid(t *testing.T, notes string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(notes, word) {
			t.Errorf("no %q in:\n%s", word, notes)
		}
	}
}
