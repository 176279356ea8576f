package campaign_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// savedGame is a campaign in a file, and who is speaking to it.
type savedGame struct {
	testing.TB
	*campaign.Campaign
	path    string
	request campaign.Request
}

func startSavedGame(t testing.TB, lines ...string) savedGame {
	g := savedGame{TB: t, request: campaign.Request{Role: campaign.GM}, path: filepath.Join(t.TempDir(), "campaign.recoup")}
	line, err := command.Parse(lines[0])
	g.check(err)
	g.Campaign, _, err = campaign.Create(t.Context(), g.path, line, files.Upload{})
	g.check(err)
	t.Cleanup(func() { _ = g.Close() })
	for _, text := range lines[1:] {
		g.play(text)
	}
	return g
}

func (g savedGame) reopened() savedGame {
	var err error
	g.Campaign, err = campaign.Open(g.Context(), g.path)
	g.check(err)
	g.Cleanup(func() { _ = g.Close() })
	return g
}

func (g savedGame) check(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g savedGame) withKey(key string) savedGame {
	g.request.Key = key
	return g
}

func (g savedGame) asPlayerOf(name string) savedGame {
	g.request.Role = campaign.AsPlayer(g.character(name).ID)
	return g
}

func (g savedGame) try(text string) (entry view.Entry, err error) {
	if g.request.Line, err = command.Parse(text); err != nil {
		return entry, err
	}
	if g.request.Files == nil {
		g.request.Files = usualUpload
	}
	return g.Do(g.Context(), g.request)
}

var usualUpload = files.Upload{Name: "party.csv", Content: []byte("name,hits\nSøl,9/17")}

func (g savedGame) play(text string) view.Entry {
	g.Helper()
	entry, err := g.try(text)
	if err != nil {
		g.Fatalf("%s: %v", text, err)
	}
	return entry
}

func (g savedGame) refuses(text string, code usererror.Code) {
	g.Helper()
	if _, err := g.try(text); err == nil || usererror.From(err).Code != code {
		g.Errorf("%s: got %v, want %s", text, err, code)
	}
}

func (g savedGame) state() *engine.State {
	state, err := g.State(g.Context())
	g.check(err)
	return state
}

func (g savedGame) character(name string) *engine.Character {
	c, err := command.NewCast(g.state().Characters).One(name)
	g.check(err)
	return c
}

func (g savedGame) wantAriasHits(want int64) {
	g.Helper()
	if got := g.character("Aria").Pool("hits").Current(); got != want {
		g.Errorf("Aria has %d hits, want %d", got, want)
	}
}

func (g savedGame) log() (log view.Log) {
	g.check(g.Read(g.Context(), func(r *campaign.Reading) (err error) {
		log = r.Log("", 0)
		return nil
	}))
	return log
}

func (g savedGame) uploading(content string) savedGame {
	g.request.Files = files.Upload{Name: "party.csv", Content: []byte(content)}
	return g
}

func (g savedGame) want(what string, want, got any) {
	g.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		g.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (g savedGame) summary() (lines []string) {
	status, err := view.ForGM(g.state())
	g.check(err)
	for _, c := range status.Characters {
		line := fmt.Sprint(c.Name, " ", c.State)
		for _, name := range c.PoolOrder {
			line += fmt.Sprintf(" %d/%d", c.Pools[name].Current, c.Pools[name].Max)
		}
		lines = append(lines, line)
	}
	return lines
}

// openCopy leaves the campaign that is saved in a folder as it is.
func openCopy(t *testing.T, folder string) savedGame {
	g := savedGame{TB: t, request: campaign.Request{Role: campaign.GM}, path: filepath.Join(t.TempDir(), "campaign.recoup")}
	data, err := os.ReadFile(folder + "campaign.recoup")
	g.check(err)
	g.check(os.WriteFile(g.path, data, 0o666))
	return g.reopened()
}
