package campaign_test

import (
	"context"
	"encoding/json"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

// randomGame is a campaign in memory that property tests play on.
type randomGame struct {
	randomgame.Game
	*campaign.Campaign
	t *rapid.T
}

func startRandomGame(t *rapid.T, ruleset string) randomGame {
	g := randomGame{Game: randomgame.NewGame(t, ruleset), t: t}
	line, err := command.Parse(g.Lines[0])
	if err == nil {
		g.Campaign, _, err = campaign.Create(context.Background(), campaign.InMemory, line,
			files.Upload{Name: randomgame.House, Content: []byte(g.House)})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = g.Close() })
	for _, text := range g.Lines[1:] {
		g.play(text)
	}
	return g
}

func (g randomGame) try(text string) error {
	line, err := command.Parse(text)
	if err == nil {
		_, err = g.Do(context.Background(), campaign.Request{Role: campaign.GM, Line: line, Files: files.Upload{}})
	}
	return err
}

func (g randomGame) play(text string) {
	if err := g.try(text); err != nil {
		g.t.Fatalf("%s: %v", text, err)
	}
}

// whole is every part of the state.
func (g randomGame) whole() string {
	state, err := g.StateWithBestiary(context.Background())
	if err != nil {
		g.t.Fatal(err)
	}
	data, err := json.MarshalIndent([]any{
		state.Book.ID, state.Book.Settings, state.Clock, state.Characters, state.Retired, state.Night, state.Fight,
		state.Rota, state.Remedies, state.Calendar, state.Bestiary,
	}, "", " ")
	if err != nil {
		g.t.Fatal(err)
	}
	return string(data)
}

func (g randomGame) expect(want, after string) {
	if diff := cmp.Diff(want, g.whole()); diff != "" {
		g.t.Fatalf("after %s (-want +got):\n%s", after, diff)
	}
}

// conditionID is the one thing that differs when a command is given again, since no id is given out twice.
var conditionID = regexp.MustCompile(`"(id|about)": "?\W?\d+|"held": \[[\s\d,]*`)

func TestUndoRestoresAndRedoRepeatsAnyCommand(t *testing.T) {
	randomgame.Seed(8)
	for _, ruleset := range append([]string{randomgame.Acting}, randomgame.Rulesets...) {
		t.Run(ruleset, rapid.MakeCheck(func(t *rapid.T) {
			g := startRandomGame(t, ruleset)
			states := []string{g.whole()}
			for _, text := range g.Commands(t, 12) {
				before := states[len(states)-1]
				_ = g.try(text + " --dry-run")
				g.expect(before, "a dry run of "+text)
				if g.try(text) != nil {
					g.expect(before, "the refusal of "+text)
					continue
				}
				after := g.whole()
				g.play("undo")
				g.expect(before, text+" and undo")
				g.play(text)
				again := g.whole()
				if diff := cmp.Diff(conditionID.ReplaceAllString(after, ""), conditionID.ReplaceAllString(again, "")); diff != "" {
					t.Fatalf("after %s, undo and the same again (-want +got):\n%s", text, diff)
				}
				states = append(states, again)
			}
			for i := len(states) - 2; i >= 0; i-- {
				g.play("undo")
				g.expect(states[i], "undoing to any depth")
			}
			for _, state := range states[1:] {
				g.play("redo")
				g.expect(state, "redoing to any depth")
			}
		}))
	}
}
