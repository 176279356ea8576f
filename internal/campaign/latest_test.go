package campaign_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

func TestARefusalSaysWhenTheLatestRulesWouldAllowIt(t *testing.T) {
	folder := t.TempDir()
	g := startSavedGame(t, "new rm2", "add Aria hits=9")
	g.request.Files = files.Folder(folder)
	const house = "format = 1\nextends = \"rm2\"\nname = \"Ours\"\n"
	g.check(os.WriteFile(filepath.Join(folder, "house.toml"), []byte(house), 0o600))
	g.play("adopt house.toml")
	g.check(os.WriteFile(filepath.Join(folder, "house.toml"), []byte(house+"[stat.luck]\ndefault = 0\n"), 0o600))
	suggests := func(g savedGame, line string) bool {
		_, err := g.try(line)
		if err == nil {
			t.Fatalf("%s was played", line)
		}
		return strings.Contains(err.Error(), "adopt latest first")
	}
	g.want("for a new stat", true, suggests(g, "set Aria luck=3"))
	g.refuses("set Aria luck=3", refusal.NotFound)
	g.want("for a stat that no version has", false, suggests(g, "set Aria pluck=3"))
	g.want("for a player", false, suggests(g.asPlayerOf("Aria"), "set Aria luck=3"))
	g.play("adopt latest")
	g.play("set Aria luck=3")
}
