package campaign_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

func TestUndoAndRedoAreStacks(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=100", "damage Aria 1", "damage Aria 2", "damage Aria 4")
	g.refuses("redo", usererror.Refused)
	for _, step := range []struct {
		line         string
		target, hits int64
	}{
		{"undo", 5, 97}, {"undo", 4, 99}, {"redo", 4, 97}, {"undo", 4, 99}, {"undo", 3, 100}, {"redo", 3, 99},
		{"damage Aria 8", 0, 91}, {"undo", 12, 99}, {"undo", 3, 100}, {"redo", 3, 99}, {"redo", 12, 91},
	} {
		if entry := g.reopened().play(step.line); entry.Target != step.target {
			t.Errorf("entry %d, %s, is of entry %d; want %d", entry.Number, step.line, entry.Target, step.target)
		}
		g.wantAriasHits(step.hits)
	}
	g.refuses("redo", usererror.Refused)
	var undone []int64
	for _, entry := range g.log().Entries {
		if entry.Undone {
			undone = append(undone, entry.Number)
		}
	}
	if !slices.Equal(undone, []int64{4, 5}) || len(g.log().Entries) != 16 {
		t.Errorf("of %d entries, %v are undone; want 4 and 5 of 16", len(g.log().Entries), undone)
	}
	for range 3 {
		g.play("undo")
	}
	g.refuses("undo", usererror.Refused)
}

func TestUndoOfAGivenEntry(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=100", "damage Aria 1")
	g.asPlayerOf("Aria").play("damage Aria 2")
	g.refuses("undo --entry 3", usererror.Conflict)
	g.wantAriasHits(97)
	g.play("undo --entry 4")
	g.refuses("undo --entry 4", usererror.Conflict)
	g.refuses("redo --entry 3", usererror.Conflict)
	g.play("redo --entry 4")
	g.wantAriasHits(97)
}

func TestARequestWithAKeyIsPlayedOnce(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=1000")
	first := g.withKey("a").play("damage Aria 3d100")
	left := first.Changes[0].Pools[0].To
	if diff := cmp.Diff(first, g.reopened().withKey("a").play("damage Aria 3d100"), cmpopts.EquateComparable(view.Clock{})); diff != "" {
		t.Errorf("the repeat's answer differs:\n%s", diff)
	}
	g.withKey("a").refuses("damage Aria 5", usererror.Conflict)
	g.wantAriasHits(left)

	// Keys are each speaker's own, and neither a refusal nor a dry run uses one up.
	g.asPlayerOf("Aria").withKey("a").play("damage Aria 5")
	g.withKey("b").refuses("damage Nobody 1", usererror.NotFound)
	g.withKey("b").play("damage Aria 1 --dry-run")
	g.withKey("b").play("damage Aria 1")
	g.wantAriasHits(left - 6)

	// A late repeat neither undoes a second command nor plays an undone one again.
	g.withKey("c").play("undo --entry 5")
	g.withKey("c").play("undo --entry 5")
	g.withKey("b").play("damage Aria 1")
	g.wantAriasHits(left - 5)
}

func TestRepeatsAtOneMomentArePlayedOnce(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=100")
	var all sync.WaitGroup
	for _, speaker := range []savedGame{g, g, g.reopened(), g.reopened()} {
		all.Go(func() {
			if entry, err := speaker.withKey("a").try("damage Aria 7"); err != nil || entry.Number != 3 {
				t.Errorf("got entry %d, %v", entry.Number, err)
			}
		})
	}
	all.Wait()
	g.wantAriasHits(93)
}

func TestDryRunsAndRefusalsLeaveTheFileAlone(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=100", "add Orc hits=9 --monster", "damage Aria 50", "damage Aria 1", "undo")
	before, err := os.ReadFile(g.path)
	g.check(err)
	for _, text := range []string{"damage Aria 2d6", "sleep 8h", "import party.csv", "remove Orc", "adopt rmu", "undo", "redo"} {
		if entry := g.play(text + " --dry-run"); !entry.DryRun || entry.Number != 0 || len(entry.Changes)+len(entry.Notes) == 0 {
			t.Errorf("%s: got %+v", text, entry)
		}
	}
	g.refuses("spend Aria,Orc 1", usererror.Refused)
	g.refuses("import "+g.path, usererror.Forbidden)
	g.asPlayerOf("Aria").refuses("import party.csv", usererror.Forbidden)
	if after, _ := os.ReadFile(g.path); !slices.Equal(before, after) {
		t.Error("the file has changed")
	}
}

func TestRollsRepeatAfterUndo(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=100000", "add Brann hits=100000")
	same := func(a, b view.Entry) bool { return cmp.Equal(a.Changes[0].Rolls, b.Changes[0].Rolls) }
	const blow = "damage Aria 20d100"
	preview, first := g.play(blow+" --dry-run"), g.play(blow)
	g.play("undo")
	g.play("damage Brann 20d100")
	if !same(first, g.reopened().play(blow)) {
		t.Error("undo, or another's roll, changed Aria's luck")
	}
	if same(first, preview) || same(first, g.play(blow)) {
		t.Error("a dry run showed the dice to come, or the next roll was the same")
	}
}

func TestTheSeedIsInNoEntry(t *testing.T) {
	const seed = "8675309112358"
	data, err := json.Marshal(startSavedGame(t, "new rm2 --seed "+seed).log())
	if err != nil || strings.Contains(string(data), seed) {
		t.Errorf("%s, %v", data, err)
	}
}

func TestAQuietYearLeavesAShortEntry(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=42 pp=30", "add Brann hits=88", "add Orc hits=9 --monster --count 50")
	before, err := os.Stat(g.path)
	g.check(err)
	entry := g.play("wait 365d")
	after, err := os.Stat(g.path)
	g.check(err)
	const page = 4096
	if grown := after.Size() - before.Size(); len(entry.Changes) > 0 || len(entry.Notes) > 1 || grown > page {
		t.Errorf("the file grew by %d bytes for %+v", grown, entry)
	}
}
