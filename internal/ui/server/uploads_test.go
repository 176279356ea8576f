package server_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

// exported is a fighter as D&D Beyond gives one, padded to 2 MB.
func exported(file, name string, hits int) files.Upload {
	const text = `{"name": %q, "notes": %q, "baseHitPoints": %d, "modifiers": {},
		"classes": [{"level": 2, "definition": {"name": "Fighter", "hitDice": 10}}],
		"stats": [{"id": 1, "value": 10}, {"id": 2, "value": 10}, {"id": 3, "value": 10},
			{"id": 4, "value": 10}, {"id": 5, "value": 10}, {"id": 6, "value": 10}]}`
	return files.Upload{Name: file, Content: fmt.Appendf(nil, text, name, strings.Repeat("private ", 1<<18), hits)}
}

func sendFiles(table *browser.Table, token, line string, uploads ...files.Upload) browser.Answer {
	return table.Send(token, "POST", "/api/v1/commands", string(must(json.Marshal(pages.Command{Line: line, Files: uploads}))))
}

func wantNoneOf(t *testing.T, what, body string, words ...string) {
	t.Helper()
	for _, word := range words {
		if strings.Contains(body, word) {
			t.Errorf("%s has %q: %.2000s", what, word, body)
		}
	}
}

func TestAPlayersUploadWaitsForTheGM(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Aria hits=9/12", "add Bo hits=7")
	aria, bo, file := table.Invite("Aria"), table.Invite("Bo"), exported("account_12345678.json", "Bo", 20)
	wantAnswer(t, "with a flag", sendFiles(table, aria, "import account_12345678.json --update", file), 403, "only your own")
	wantAnswer(t, "a spreadsheet", sendFiles(table, aria, "import a.csv", files.Upload{Name: "a.csv", Content: []byte("Name,HP\nAria,99")}),
		403, "PDF or JSON")
	wantAnswer(t, "the upload", sendFiles(table, aria, "import account_12345678.json", file), 200, "waiting for the GM")
	wantAnswer(t, "the GM's status", table.Post(table.Token, "status Aria"), 200, `"upload":"Bo, Fighter 2, 20 HP"`)
	wantAnswer(t, "before it is accepted", table.Post(table.Token, "status Aria"), 200, `"current":9,"max":12`)
	wantNoneOf(t, "a companion's view", table.Post(bo, "status").Body+table.Post(bo, "log").Body, "Fighter")
	wantAnswer(t, "a player accepting", table.Post(aria, "accept Aria"), 403, "only the GM")
	table.Do("accept Aria")
	wantAnswer(t, "after it", table.Post(table.Token, "status Aria"), 200, `"current":17,"max":20`)
	wantAnswer(t, "the one whom the file names", table.Post(table.Token, "status Bo"), 200, `"current":7,"max":7`)
	table.Do("undo", "decline Aria")
	wantAnswer(t, "a second answer", table.Post(table.Token, "accept Aria"), 422, "no such sheet")
	wantNoneOf(t, "the log", table.Post(table.Token, "log --all").Body, "account", "12345678", "private")
}

func TestSeveralFilesInOneRequest(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024")
	first, second := exported("a.json", "Ann", 20), exported("b.json", "Bo", 21)
	wantAnswer(t, "one name twice", sendFiles(table, table.Token, "import a.json", first, first), 400, "same name")
	wantAnswer(t, "two files", sendFiles(table, table.Token, "import a.json b.json", first, second), 200, `"name":"Bo"`)
}

func TestAStatBlockIsTheGMsSecretAndIsNotLogged(t *testing.T) {
	table := browser.Serve(t, "new 5e@2014", "add Aria hits=9", "add Werewolf", "rename Werewolf Stranger")
	aria := table.Invite("Aria")
	wantAnswer(t, "by name", table.Post(table.Token, "status Stranger"), 200, `"blow":"2d4+2 slashing"`)
	wantAnswer(t, "a search", table.Post(table.Token, "bestiary type=undead challenge=21"), 200, `"stat_block":{"name":"Lich"`)
	wantAnswer(t, "a bad search", table.Post(table.Token, "bestiary challenge=hard"), 422, "no challenge")
	wantAnswer(t, "a player's search", table.Post(aria, "bestiary"), 403, "only the GM")
	wantNoneOf(t, "a player's view", table.Post(aria, "status Stranger").Body+table.Post(aria, "log").Body,
		"Claws", "Werewolf", "nonsilvered")
	wantNoneOf(t, "the log", table.Post(table.Token, "log --all").Body, "Claws")
}
