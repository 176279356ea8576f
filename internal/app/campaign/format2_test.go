package campaign_test

import (
	"encoding/json"
	"os"
	"regexp"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// If a test here fails, campaigns that people have saved would be misread: mend the program, never the files.

const format2 = "testdata/format-2/"

// wording matches the fields of an answer that are not promised.
var wording = regexp.MustCompile(`"(text|says|missing|label|rules_name|effects)": "(\\.|[^"\\])*"|"stalled": \[[^]]*]`)

func (g savedGame) wantAnswer(file string, answer any) {
	g.Helper()
	saved, err := os.ReadFile(format2 + file)
	g.check(err)
	now, err := json.MarshalIndent(answer, "", "  ")
	g.check(err)
	const blank = `"wording": 0`
	g.wantKept(file, wording.ReplaceAllString(string(saved), blank), json.RawMessage(wording.ReplaceAllString(string(now), blank)))
}

func (g savedGame) wantFormat2Status() {
	g.Helper()
	status, err := view.ForGM(g.state())
	g.check(err)
	g.wantAnswer("status.json", status)
}

func TestFormat2ReadsAsItDid(t *testing.T) {
	g := openCopy(t, format2)
	g.wantFormat2Status()
	g.wantAnswer("log.json", g.log())
}

func TestFormat2UndoesToTheStartAndBack(t *testing.T) {
	g := openCopy(t, format2)
	undone := 1
	for g.play("undo").Target != 2 {
		undone++
	}
	g.refuses("undo", usererror.Refused)
	g.want("those there at the start", 0, len(g.state().Characters))
	for range undone {
		g.play("redo")
	}
	g.wantFormat2Status()
}

func TestFormat2PlaysOn(t *testing.T) {
	g := openCopy(t, format2)
	for _, text := range []string{"use Aria redleaf --on Brann --rolled 7", "fight end", "resume", "encounter start ford"} {
		g.play(text)
	}
	g.want("the end of the journey", "day 4, 06:00", g.state().Clock.String())
	g.want("the doses left", int64(2), g.character("Aria").DosesOf("redleaf"))
	g.want("a new foe from the bestiary", int64(52), g.character("Warg-2").Pool("hits").Max)
}

func TestFormat2ShowsThePenaltyThatItStoredAsOneFigure(t *testing.T) {
	g := openCopy(t, format2)
	injury := g.log().Entries[11]
	g.want(injury.Command, "penalty 0 → -30", injury.Changes[0].PenaltyText())
}

func TestFormat2TakesShortBlowsCountersAndKnockOutsWithoutAdopting(t *testing.T) {
	g := openCopy(t, format2)
	for _, text := range []string{"damage Aria 5 b3 s2 -20", "counter Aria wand 2 --back day", "mark Aria unconscious --for 1h"} {
		g.play(text)
	}
	aria := g.reopened().character("Aria")
	g.want("her bleeding", int64(3), aria.Bleeding())
	g.want("her stun", int64(2), aria.StunnedFor())
	g.want("her injuries", 1, len(aria.Having(engine.Injured)))
	g.want("her counter", int64(2), aria.Pool("wand").Current())
	g.want("her state", engine.Unconscious, aria.State)
}
