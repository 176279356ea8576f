package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func TestTheWayBackFromThePagesToTheFile(t *testing.T) {
	const onDisk = "format = 1\nextends = 'rm2'\n"
	const onPages = onDisk + "[decision.calm]\ntopic = 'hits'\nstatus = 'proposed'\nsummary = 'Calm.'\nchange.rule.hits-rest.amount = 3\n"
	folder := t.TempDir()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	line, err := command.Parse("new ash.toml")
	check(err)
	c, _, err := campaign.Create(t.Context(), filepath.Join(folder, "campaign.recoup"), line, files.Upload{
		Name: "ash.toml", Content: []byte(onPages),
	})
	check(err)
	check(c.Close())
	expect := func(line string, succeeds bool, words string) {
		t.Helper()
		status, message := runIn(t, folder, line)
		if (status == 0) != succeeds || !strings.Contains(message, words) || (words == "" && message != "") {
			t.Errorf("%s gave %d and %q, want %q", line, status, message, words)
		}
	}
	expect("rules accept calm --into two", false, "there is no ash.toml here")

	check(os.WriteFile(filepath.Join(folder, "ash.toml"), []byte(onDisk), 0o600))
	expect("rules accept calm --into two", false, "not by ash.toml, which lacks calm (proposed): download")
	expect("rules publish site", true, "not by ash.toml, which lacks calm (proposed)")
	expect("rules publish other ash.toml", true, "which lacks calm (proposed)")
	expect("rules propose slow ash.toml --summary Slow.", false, "which lacks calm (proposed)")
	expect("rules publish third rm2", true, "")

	check(os.WriteFile(filepath.Join(folder, "ash.toml"), []byte(onPages), 0o600))
	expect("rules publish site", true, "")
	expect("rules accept calm --into two", true, "")
	expect("rules propose more rule.hits-rest.amount=4 --summary More.", true, "")
	expect("adopt latest", true, "to follow the file again, adopt ash.toml")
	expect("adopt ash.toml", true, "")
	expect("adopt latest+more", true, "")
}
