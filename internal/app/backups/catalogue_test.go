package backups

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// play starts the campaign if there is none, and finds files beside it.
func play(t *testing.T, path string, lines ...string) {
	t.Helper()
	beside := files.Folder(filepath.Dir(path))
	if _, err := os.Stat(path); err != nil {
		c, _, err := campaign.Create(t.Context(), path, must(command.Parse("new rm2")), beside)
		check(t, err)
		check(t, c.Close())
	}
	for _, line := range lines {
		check(t, withCampaign(t.Context(), path, func(c *campaign.Campaign) error {
			_, err := dispatch.Run(t.Context(),
				dispatch.Request{Role: campaign.GM, Line: must(command.Parse(line)), Campaign: dispatch.AlreadyOpen(c), Files: beside})
			return err
		}))
	}
}

func alter(t *testing.T, path, statement string, args ...any) {
	t.Helper()
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	must(db.Exec(statement, args...))
}

func TestANameStaysInTheFolder(t *testing.T) {
	cat := must(In(t.TempDir()))
	for typed, want := range map[string]string{
		"../../etc/x": "etc x", `C:\Users\me`: "C Users me", " Who? Me. ": "Who Me", "a\x00\nb": "a b", "Moria.recoup": "Moria",
		"E\u0301owyn": "Éowyn", "..": "", "NUL": "", "com1.txt": "", "old.format-1": "", strings.Repeat("x", 61): "",
	} {
		path, err := cat.PathFor(typed)
		if (err != nil) != (want == "") || err == nil && path != filepath.Join(cat.Folder, want+ending) {
			t.Errorf("%q gave %q and %v", typed, path, err)
		}
		if free := must(cat.FreePath(typed)); filepath.Dir(free) != cat.Folder || !cat.holds(filepath.Base(free)) {
			t.Errorf("an upload called %q would be %q", typed, free)
		}
	}
}

func TestTheListFollowsTheFolder(t *testing.T) {
	cat := must(Around(filepath.Join(t.TempDir(), "named.db")))
	for _, name := range []string{"named.db", "other.db", "a.recoup", "a.format-1.recoup", "._a.recoup"} {
		play(t, filepath.Join(cat.Folder, name))
	}
	check(t, os.WriteFile(filepath.Join(cat.Folder, "broken.recoup"), []byte("no"), 0o600))
	if items := must(cat.List(t.Context())); len(items) != 3 || items[2].Name != "broken" || items[2].Fault == nil {
		t.Fatalf("got %+v", items)
	}
	path := filepath.Join(cat.Folder, "a.recoup")
	play(t, path, "add Aria hits=5", "add Orc hits=5 --monster")
	if item := must(cat.Find(t.Context(), IDOf(path))); strings.Join(item.Party, ",") != "Aria" {
		t.Errorf("got %+v", item)
	}
}

func TestAnUploadNamesNoPath(t *testing.T) {
	away, cat := t.TempDir(), must(In(t.TempDir()))
	path, house := filepath.Join(away, "a.recoup"), filepath.Join(away, "house.toml")
	check(t, os.WriteFile(house, []byte("format = 1\nextends = \"rm2\"\nname = \"As sent\"\n"), 0o600))
	play(t, path, "adopt house.toml", "adopt rm2", "adopt house.toml")
	received := must(cat.Receive(t.Context(), "a.recoup", bytes.NewReader(must(os.ReadFile(path)))))
	for _, lines := range [][]string{nil, {"undo", "undo"}, {"redo", "redo"}} {
		play(t, received, lines...)
		check(t, withCampaign(t.Context(), received, func(c *campaign.Campaign) error {
			if book := must(c.State(t.Context())).Book; book.Name != "As sent" || book.Text[0].Path != "" {
				t.Errorf("after %v the rules are %q, from %q", lines, book.Name, book.Text[0].Path)
			}
			return nil
		}))
	}

	alter(t, path, "CREATE TRIGGER keep BEFORE UPDATE ON part BEGIN SELECT RAISE(IGNORE); END")
	_, err := cat.Receive(t.Context(), "b.recoup", bytes.NewReader(must(os.ReadFile(path))))
	if err == nil || !strings.HasPrefix(err.Error(), `"b.recoup" is not a Recoup campaign`) || len(must(os.ReadDir(cat.Folder))) != 1 {
		t.Errorf("a file with a trigger gave %v", err)
	}
}
