package campaign_test

import (
	"encoding/json"
	"os"
	"regexp"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// If a test here fails, campaigns that people have saved would be misread: fix the program, never the files.

const (
	format3Rolemaster = "testdata/format-3/rolemaster/"
	format3Fifth      = "testdata/format-3/fifth-edition/"
)

// frozen campaigns have the answers of the release that made them beside them.
var frozen = []string{format2, format3Rolemaster, format3Fifth}

// wording matches the fields of an answer that are not promised.
var wording = regexp.MustCompile(`"(text|says|missing|label|rules_name|effects)": "(\\.|[^"\\])*"|"stalled": \[[^]]*]`)

func (g savedGame) wantAnswer(file string, answer any) {
	g.Helper()
	saved, err := os.ReadFile(file)
	g.check(err)
	now, err := json.MarshalIndent(answer, "", "  ")
	g.check(err)
	const blank = `"wording": 0`
	g.wantKept(file, wording.ReplaceAllString(string(saved), blank), json.RawMessage(wording.ReplaceAllString(string(now), blank)))
}

func (g savedGame) wantStatusOf(folder string) {
	g.Helper()
	status, err := view.ForGM(g.state())
	g.check(err)
	g.wantAnswer(folder+"status.json", status)
}

func TestFrozenCampaignsReadAsTheyDid(t *testing.T) {
	for _, folder := range frozen {
		g := openCopy(t, folder)
		g.wantStatusOf(folder)
		g.wantAnswer(folder+"log.json", g.log())
	}
}

func TestFrozenCampaignsUndoToTheStartAndBack(t *testing.T) {
	for _, folder := range frozen {
		g := openCopy(t, folder)
		undone := 1
		for g.play("undo").Target != 2 {
			undone++
		}
		g.refuses("undo", usererror.Refused)
		g.want("those there at the start", 0, len(g.state().Characters))
		for range undone {
			g.play("redo")
		}
		g.wantStatusOf(folder)
	}
}

func TestFormat3PlaysOnInRolemaster(t *testing.T) {
	g := openCopy(t, format3Rolemaster)
	g.play("redo")
	g.want("the blow that was undone", int64(43), g.character("Orc-2").Pool("hits").Current())
	g.play("stop Aria")
	g.want("the bleeding that her stitches held", int64(3), g.character("Brann").Bleeding())
	for _, text := range []string{"stanch Brann", "use Brann knitbone", "fight end --clear", "resume", "encounter start ford"} {
		g.play(text)
	}
	g.want("the end of the journey", "day 4, 12:00", g.state().Clock.String())
	g.want("the doses left", int64(1), g.character("Brann").DosesOf("knitbone"))
	g.want("those at the table, with the prisoner", 7, len(g.state().Characters))
}

func TestFormat3PlaysOnInFifthEdition(t *testing.T) {
	g := openCopy(t, format3Fifth)
	for _, text := range []string{"use Lio concentration --failed", "use Maren death-save --rolled 20", "next", "damage Ann 10 slashing"} {
		g.play(text)
	}
	g.want("Maren after a natural 20", int64(1), g.character("Maren").Pool("hits").Current())
	g.want("the burnt troll on its turn", int64(74), g.character("Troll").Pool("hits").Current())
	g.want("Ann in her rage", int64(40), g.character("Ann").Pool("hits").Current())
	g.play("accept Maren")
	g.want("the maximum on her sheet, with Aid and the drain", int64(61+5-4), g.character("Maren").Pool("hits").Max)
}
