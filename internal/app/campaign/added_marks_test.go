package campaign_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// The campaign here played rmu@draft-2, then breaks.toml, then amends.toml, and now plays replaces.toml@one.
// What these tests expect is what the release that made it does.
const addedMarks = "testdata/added-marks/"

func (g savedGame) wantEntriesReplaced() {
	g.Helper()
	book := g.state().Book
	g.want("db is a pool and no stat", true, book.Pool("db") != nil && book.Stat("db") == nil)
	g.want("injuries ignore the house's healing_time", true, book.Injuries.TimeFactor == nil && book.Injuries.Pace != nil)
	g.want("the triggers", 0, len(book.Triggers))
	_, stat := book.PoolOrStat("qu mod")
	g.want("the stat that has the alias", "speed", stat.ID)
}

func (g savedGame) wantEntriesAmended() {
	g.Helper()
	book := g.state().Book
	option, parry, rule := book.Option("reroll_initiative"), book.Condition("must_parry"), book.Rule("pp-short-sleep")
	g.want("the option", []string{"ask", "off", "auto", "ask"}, append([]string{option.Default}, option.Choices...))
	g.want("must_parry has old and new keys", true, parry.Combine == ruleset.KeepHigher && parry.Penalty != nil)
	g.want("the rule", "3 pp", rule.Amount.String()+" "+rule.Pool)
	g.want("prone is removed", true, book.Condition("prone") == nil)
}

func (g savedGame) wantBrokenEntriesLeftOut() {
	g.Helper()
	book := g.state().Book
	g.want("the rule that needs sleep_hours is left out", true, book.Rule("pp-short-sleep") == nil)
	g.want("the initiative that needs a number is left out", true, book.Initiative == nil)
	g.want("qu_bonus", []string{"slow", "quick"}, book.Stat("qu_bonus").Choices)
}

func TestMarkedRulesReadAsTheyDidThroughUndoAndRedo(t *testing.T) {
	g := openCopy(t, addedMarks)
	g.wantEntriesReplaced()
	g.play("undo")
	g.wantEntriesAmended()
	g.play("undo")
	g.reopened().wantBrokenEntriesLeftOut()
	g.play("undo")
	g.play("redo")
	g.wantBrokenEntriesLeftOut()
	g.play("redo")
	g.reopened().wantEntriesAmended()
	g.play("redo")
	g.wantEntriesReplaced()
}

func TestMarkedRulesPlayAsTheyDid(t *testing.T) {
	g := openCopy(t, addedMarks)
	for _, line := range []string{"injure Aria leg 20 --days 10", "travel 5d"} {
		g.play(line)
	}
	g.want("the injury, halfway through its days", int64(10), g.character("Aria").Conditions[0].Penalty)
	g.play("mark Aria mortal_wound --for 3 rounds")
	g.play("round 4")
	g.want("Aria's state", "ok", string(g.character("Aria").State))
}

func TestMarkedRulesKeepTheirMeaningWithAnotherOptionOrVersion(t *testing.T) {
	g := openCopy(t, addedMarks)
	g.play("option power_level=epic")
	g.reopened().wantEntriesReplaced()
	g.play("adopt @two")
	g.reopened().wantEntriesReplaced()
	g.want("at is now a condition", true, g.state().Book.Condition("at") != nil)
	g.play("adopt @one")
	g.want("at is a stat again", true, g.reopened().state().Book.Stat("at") != nil)
}

func TestUpdatingMarkedRulesSharesTheirIDs(t *testing.T) {
	g := openCopy(t, addedMarks)
	_, err := g.try("adopt latest@one")
	if usererror.From(err).Code != usererror.BadRules || !strings.Contains(err.Error(), "rename [pool.db]") {
		t.Errorf("got %v", err)
	}
	house := "format = 1\nextends = \"rmu@core\"\n[stat.healing_time]\ndefault = 2\n[pool.db]\nmax = 5\n[stat.db]\nremove = true"
	g.request.Files = files.Upload{Name: "house.toml", Content: []byte(house)}
	notes := g.play("adopt house.toml").Notes
	if !slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, "multiplied by healing time") }) {
		t.Errorf("adopt does not say that injuries change: %q", notes)
	}
	g.play("undo")
	g.wantEntriesReplaced()
}
