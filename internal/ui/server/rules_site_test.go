package server_test

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"
)

func TestTheRulesSiteComesAsAZipWithNothingOfTheCampaign(t *testing.T) {
	table := rulesParty(t, "new rmu@draft-3 power_level=epic")
	const address = "/api/v1/rules/site?ruleset="
	wantAnswer(t, "the page", table.Get(table.Token, "/rules"), 200, address)
	body := table.Get(table.Token, address).Body
	archive, all := must(zip.NewReader(strings.NewReader(body), int64(len(body)))), ""
	for _, file := range archive.File {
		all += string(must(fs.ReadFile(archive, file.Name)))
	}
	if !strings.Contains(all, "recoup adopt rmu@draft-3 power_level=epic") || strings.Contains(all, "Bram") ||
		strings.Contains(all, "Lurker") {
		t.Error("the site is not of the table's rules alone")
	}
	wantAnswer(t, "a player", table.Get(table.Invite("Ila"), address), 403, "only the GM")

	const file = "../../../examples/house-rules/designer-drafts.toml"
	wantAnswer(t, "a path", table.Get(table.Token, address+file), 403, "cannot be opened by name")
	wantAnswer(t, "a path", table.Post(table.Token, "rules reject meditation "+file), 403, "cannot be opened by name")
	wantAnswer(t, "a folder", table.Post(table.Token, "rules publish site"), 403, "only in the terminal")
}
