package server_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
	"github.com/recoup-rpg/recoup/internal/ui/server"
)

func smallTable(t testing.TB, more ...string) *browser.Table {
	return browser.Serve(t, append([]string{
		"new rm2 --seed 1", "add Aria hits=42 pp=30", "add Brann hits=88", "add Orc hits=20 --monster --count 2",
	}, more...)...)
}

func wantAnswer(t *testing.T, what string, got browser.Answer, status int, words string) {
	t.Helper()
	if got.Status != status || !strings.Contains(got.Body, words) {
		t.Errorf("%s: wanted %d with %q, got %d: %.400s", what, status, words, got.Status, got.Body)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheAPIAnswersAsTheTerminalDoes(t *testing.T) {
	table := smallTable(t)
	wantAnswer(t, "damage", table.Post(table.Token, "damage Aria 5"), 200, `"from":42,"to":37`)
	terminal := string(must(json.Marshal(table.Do("status")))) + "\n"
	if got := table.Get(table.Token, "/api/v1/status").Body; got != terminal {
		t.Errorf("the API gives\n%s\nand the terminal\n%s", got, terminal)
	}
}

func TestRefusalsHaveAStatusAndACode(t *testing.T) {
	table := smallTable(t, "bleed Brann 1")
	before := table.Post(table.Token, "log --all").Body
	for _, c := range []struct {
		line, code string
		status     int
	}{
		{"", "usage", 400}, {"damage Aria", "usage", 400}, {"frobnicate", "unknown_command", 400},
		{"damage Zed 1", "not_found", 404}, {"damage Aria lots", "invalid", 422}, {"spend Aria 31", "refused", 422},
		{"sleep 8h", "needs_anyway", 409}, {"undo --entry 2", "conflict", 409}, {"new rm2", "conflict", 409},
		{"damage Aria " + strings.Repeat("1", 20_000), "too_large", 413}, {strings.Repeat("x", 12<<20), "too_large", 413},
		{"serve", "forbidden", 403},
	} {
		wantAnswer(t, fmt.Sprintf("%.30s", c.line), table.Post(table.Token, c.line), c.status, `{"error":{"code":"`+c.code+`","message":"`)
	}
	for _, body := range []string{"", "damage Aria 5", `{"line": 5}`, `{"line": "undo"} trailing`} {
		wantAnswer(t, body, table.Send(table.Token, "POST", "/api/v1/commands", body), 400, `"usage"`)
	}
	wantAnswer(t, "GET of commands", table.Get(table.Token, "/api/v1/commands"), 405, "only POST")
	wantAnswer(t, "an unknown route", table.Get(table.Token, "/api/v1/nothing"), 404, `"not_found"`)
	wantAnswer(t, "a player's large body",
		table.Post(table.Invite("Aria"), "status"+strings.Repeat(" ", 6<<20)), 413, "request is too large")
	if after := table.Post(table.Token, "log --all").Body; after != before {
		t.Errorf("a refusal changed the log:\n%s", after)
	}
}

func TestARepeatedRequestCountsOnce(t *testing.T) {
	table := smallTable(t)
	aria := table.Invite("Aria")
	answers := make([]browser.Answer, 8)
	var senders sync.WaitGroup
	for i := range answers {
		senders.Go(func() { answers[i] = table.Post(aria, "damage Aria 5", "Idempotency-Key: tap") })
	}
	senders.Wait()
	for _, answer := range answers {
		wantAnswer(t, "a repeat", answer, 200, `"from":42,"to":37`)
	}
	wantAnswer(t, "the key on another command", table.Post(aria, "damage Aria 6", "Idempotency-Key: tap"), 409, "conflict")
	wantAnswer(t, "the GM's own key", table.Post(table.Token, "damage Aria 5", "Idempotency-Key: tap"), 200, `"from":37,"to":32`)
	longKey := "Idempotency-Key: " + strings.Repeat("k", limits.KeyBytes+1)
	wantAnswer(t, "a key past the limit", table.Post(aria, "damage Aria 5", longKey), 413, "too_large")
}

func TestRulesAloneShowsAPlayerTheTablesRules(t *testing.T) {
	table := smallTable(t)
	aria := table.Invite("Aria")
	wantAnswer(t, "rules", table.Post(aria, "rules"), 200, table.Post(aria, "rules show").Body)
}

func TestNothingOverHTTPNamesAFileOnTheServer(t *testing.T) {
	table := smallTable(t)
	folder := filepath.ToSlash(t.TempDir())
	for name, text := range map[string]string{
		"house.toml": "format = 1\nextends = \"rm2\"\nname = \"Ours\"\n", "party.csv": "Name,Hits\nCael,9\n", "a.scenario": "new rm2\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range []string{
		"adopt @/house.toml", "import @/party.csv", "run @/a.scenario", "export @/out.csv", "backup @/out.recoup",
	} {
		wantAnswer(t, line, table.Post(table.Token, strings.Replace(line, "@", folder, 1)), 403, "forbidden")
	}
	if left := must(os.ReadDir(folder)); len(left) != 3 {
		t.Errorf("a file was written: %v", left)
	}
	upload := func(line, name, text string) browser.Answer {
		body := fmt.Sprintf(`{"line": %q, "file": {"name": %q, "content": %q}}`, line, name,
			base64.StdEncoding.EncodeToString([]byte(text)))
		return table.Send(table.Token, "POST", "/api/v1/commands", body)
	}
	wantAnswer(t, "an upload", upload("import party.csv", "party.csv", "Name,Hits\nDagna,9\n"), 200, "Dagna")
	extending := upload("adopt mine.toml", "mine.toml", fmt.Sprintf("format = 1\nname = \"Mine\"\nextends = %q\n", folder+"/house.toml"))
	if extending.Status < 400 || !strings.Contains(extending.Body, "cannot be opened by name") {
		t.Errorf("an upload extended a file on the server: %v", extending)
	}
}

func TestTheFirstCampaignCanStartOverTheAPI(t *testing.T) {
	table := browser.Serve(t)
	wantAnswer(t, "status", table.Get(table.Token, "/api/v1/status"), 404, "no campaign yet")
	wantAnswer(t, "a dry run", table.Post(table.Token, "new rm2 --dry-run"), 200, `"dry_run":true`)
	table.Send(table.Token, "POST", "/start/sample?game=dicemob", "")
	wantAnswer(t, "a sample", table.Get(table.Token, "/api/v1/status"), 200, "Troll")
	if _, err := os.Stat(table.File); err == nil {
		t.Fatal("a dry run or a sample made the campaign's file")
	}
	wantAnswer(t, "new", table.Post(table.Token, "new rmss"), 200, "A new campaign")
	wantAnswer(t, "a later sample", table.Send(table.Token, "POST", "/start/sample?game=dicemob", ""), 200, "already open")
	if text := table.Do("status").Text(); !strings.Contains(text, "rmss") {
		t.Errorf("the terminal finds %s", text)
	}
}

func TestCompletions(t *testing.T) {
	table := smallTable(t, `add "Old Tom" hits=9`)
	for line, want := range map[string]string{
		"dam": "damage ", "damage+O": `damage Orc-1 |damage Orc-2 |damage "Old Tom" |damage Orc-all `, `heal+"old+t`: `heal "Old Tom" `,
		"damage+Aria+5+--kind+fi": "damage Aria 5 --kind fire ", "set+Aria+hi": "set Aria hits=", "nonsense+": "", "%23": "",
	} {
		var found server.Completions
		if err := json.Unmarshal([]byte(table.Get(table.Token, "/api/v1/completions?line="+line).Body), &found); err != nil {
			t.Fatal(err)
		}
		var lines []string
		for _, completion := range found.Completions {
			lines = append(lines, completion.Line)
		}
		if got := strings.Join(lines, "|"); got != want {
			t.Errorf("%s: wanted %q, got %q", line, want, got)
		}
	}
}

func TestDownloads(t *testing.T) {
	table := smallTable(t)
	wantAnswer(t, "CSV", table.Get(table.Token, "/download/party.csv"), 200, "Brann")
	wantAnswer(t, "xlsx", table.Get(table.Token, "/download/party.xlsx"), 200, "xl/workbook.xml")
	wantAnswer(t, "the log", table.Get(table.Token, "/download/log.md"), 200, "## Day 1")
	path := filepath.Join(t.TempDir(), "copy.recoup")
	if err := os.WriteFile(path, []byte(table.Get(table.Token, "/download/backup.recoup").Body), 0o600); err != nil {
		t.Fatal(err)
	}
	backup := must(campaign.Open(t.Context(), path))
	defer backup.Close()
	if state := must(backup.State(t.Context())); len(state.Characters) != 4 {
		t.Errorf("the backup has %d characters", len(state.Characters))
	}
}
