package campaign_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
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
	g.refuses("set Aria luck=3", usererror.NotFound)
	g.want("for a stat that no version has", false, suggests(g, "set Aria pluck=3"))
	g.want("for a player", false, suggests(g.asPlayerOf("Aria"), "set Aria luck=3"))
	g.play("adopt latest")
	g.play("set Aria luck=3")
}

func TestTheOfferToUpdateKeepsTheVersionAndTheProposals(t *testing.T) {
	path := filepath.Join(t.TempDir(), "house.toml")
	g := startSavedGame(t, "new rm2", "add Aria hits=9")
	g.request.Files = files.Folder(filepath.Dir(path))
	const house = "format = 1\nextends = \"rm2\"\n[version.one]\n[version.two]\n" +
		"[decision.slow]\ntopic = \"t\"\nstatus = \"proposed\"\nsummary = \"s\"\nchange.rule.hits-rest.amount = 0\n"
	g.check(os.WriteFile(path, []byte(house), 0o600))
	g.play("adopt house.toml@one+slow")
	g.check(os.WriteFile(path, []byte(house+"[pool.luck]\nmax = 3\n"), 0o600))
	_, err := g.try("spend Aria 1 --pool luck")
	offer, is := errors.AsType[*usererror.Advice](err)
	if !is || len(offer.Fixes) != 1 {
		t.Fatalf("got %v", err)
	}
	g.want("the offer", "adopt latest@one+slow", offer.Fixes[0].First)
	g.play(offer.Fixes[0].First)
	g.play("spend Aria 1 --pool luck")
}

func TestAConditionThatOnlyNewerRulesKnowIsNotTakenForOneOfTheGMsOwn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "house.toml")
	g := startSavedGame(t, "new rm2", "add Aria hits=9")
	g.request.Files = files.Folder(filepath.Dir(path))
	const house = "format = 1\nextends = 'rm2'\n"
	g.check(os.WriteFile(path, []byte(house), 0o600))
	g.play("adopt house.toml")
	g.check(os.WriteFile(path, []byte(house+"[condition.deep_curse]\npenalty = 10\n"), 0o600))
	for _, line := range []string{"mark Aria deep_curse --for 3 rounds", `mark Aria "Deep curse" --for 1h`,
		"damage Aria 1 --mark deep_curse:3"} {
		_, err := g.try(line)
		if offer, is := errors.AsType[*usererror.Advice](err); !is || len(offer.Fixes) != 1 || offer.Fixes[0].First != "adopt latest" {
			t.Errorf("%s gave %v", line, err)
		}
	}
	g.wantAriasHits(9)
	offered := func(line string) bool { return strings.Contains(strings.Join(g.play(line).Notes, " "), "adopt latest") }
	g.want("with a penalty", true, offered("mark Aria deep_curse --penalty 5"))
	g.want("for a name that no rules have", false, offered("mark Aria soaked --for 3 rounds"))
}
