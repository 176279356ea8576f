package dispatch_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

const houseRules = files.Folder("../../../examples/house-rules")

// rulesTable is a campaign in memory, asked by one speaker with one source of files.
type rulesTable struct {
	t       *testing.T
	request dispatch.Request
}

func newRulesTable(t *testing.T, source files.Source, start string) rulesTable {
	t.Helper()
	line, err := command.Parse(start)
	if err != nil {
		t.Fatal(err)
	}
	c, _, err := campaign.Create(t.Context(), campaign.InMemory, line, source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return rulesTable{t, dispatch.Request{Role: campaign.GM, Campaign: dispatch.AlreadyOpen(c), Files: source}}
}

func (table rulesTable) try(text string) (_ dispatch.Reply, err error) {
	if table.request.Line, err = command.Parse(text); err != nil {
		return nil, err
	}
	return dispatch.Run(table.t.Context(), table.request)
}

func (table rulesTable) do(text string) dispatch.Reply {
	table.t.Helper()
	reply, err := table.try(text)
	if err != nil {
		table.t.Fatalf("%s: %v", text, err)
	}
	return reply
}

func TestRolledHealingAgreesWithTheFacesInTheLog(t *testing.T) {
	table := newRulesTable(t, houseRules, "new 05-healing-by-dice.toml --seed 5")
	table.do("add Bram hits=37/5000")
	const sleeps = 20
	for range sleeps {
		table.do("sleep 4h")
	}
	hits, payments := int64(37), 0
	for _, entry := range table.do("log Bram --all").(dispatch.Log).Entries[1:] {
		for _, pool := range entry.Changes[0].Pools {
			faces := pool.Causes[0].Rolls[0].Faces
			hits += (hits*(faces[0]+faces[1]) + 50) / 100
			if payments++; len(faces) != 2 || min(faces[0], faces[1]) < 1 || max(faces[0], faces[1]) > 10 || pool.To != hits {
				t.Errorf("entry %d rolled %v and came to %d, want %d", entry.Number, faces, pool.To, hits)
			}
		}
	}
	if payments != sleeps {
		t.Errorf("the log has %d payments, want %d", payments, sleeps)
	}
}

func TestPlayersReadOnlyTheTablesOwnRules(t *testing.T) {
	table := newRulesTable(t, houseRules, "new 07-short-rest.toml")
	id := table.do("add Aria hits=30 pp=20").(dispatch.Changed).Changes[0].ID
	table.do("add Lurker hits=30 --hidden")
	notes := strings.Join(table.do("adopt 10-mending.toml").(dispatch.Changed).Notes, "\n")
	table.request.Role = campaign.AsPlayer(id)
	shown, err := json.Marshal(table.do("rules show"))
	if err != nil || !strings.Contains(string(shown), "mending each round") || !strings.Contains(notes, "This adds the stat “mending”") {
		t.Fatalf("%s\n%s\n%v", notes, shown, err)
	}
	for _, secret := range []string{"Lurker", "monster", "examples", ".toml"} {
		if strings.Contains(notes+string(shown), secret) {
			t.Errorf("a player is told of %q", secret)
		}
	}
	for _, line := range []string{
		"rules rm2", "rules show rm2", "rules show latest", "rules show 06-comfort.toml",
		"rules diff rm2", "rules log", "rules check x.toml", "rules new x.toml",
	} {
		if _, err := table.try(line); err == nil || usererror.From(err).Code != usererror.Forbidden {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestAnUploadReachesNoFileOnTheDisk(t *testing.T) {
	table := newRulesTable(t, houseRules, "new designer-drafts.toml")
	onDisk, err := filepath.Abs(houseRules.Path("06-comfort.toml"))
	if err != nil {
		t.Fatal(err)
	}
	extending := func(name string) files.Upload {
		return files.Upload{Name: "up.toml", Content: []byte("format = 1\nextends = '" + name + "'\n")}
	}
	for _, name := range []string{onDisk, "06-comfort.toml"} {
		table.request.Files = extending(name)
		for _, line := range []string{"adopt up.toml", "rules diff up.toml", "rules show " + phrase.Typed(name)} {
			if _, err := table.try(line); err == nil || !strings.Contains(err.Error(), "files cannot be opened by name from here") {
				t.Errorf("%s, extending %s: got %v", line, name, err)
			}
		}
	}
	// The campaign's own files are another matter: the page edits the top one of a chain.
	table.request.Files = extending("designer-drafts.toml@alpha")
	table.do("adopt up.toml")
	table.do("adopt latest")
}
