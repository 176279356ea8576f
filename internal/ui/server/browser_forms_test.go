package server_test

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// everyPanel gives each page and panel for Aria, and those for one character or one injury for everyone.
func everyPanel(table *browser.Table) (html string) {
	for _, c := range table.Do("status").(dispatch.Status).Characters {
		query := "?id=" + string(c.ID)
		for route := range pageRoutes() {
			if route[0] == "GET" && (c.Name == "Aria" || route[1] == "/table/character" || route[1] == "/table/edit") {
				html += table.Get(table.Token, route[1]+query).Body
			}
		}
		for _, held := range c.Under {
			html += table.Get(table.Token, "/table/treat"+query+"&injury="+url.QueryEscape(held.ID.Ref())).Body
		}
	}
	return html
}

func TestEveryChangeHasAControl(t *testing.T) {
	house := filepath.Join(t.TempDir(), "house.toml")
	const rules = "format = 1\nextends = \"dicemob\"\nname = \"Ours\"\n[condition.inn]\n[activity.forage]\ncounts_as = \"active\"\n" +
		"[labels]\nblow = [\"bleeding\", \"injury\"]\n"
	if err := os.WriteFile(house, []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	first := browser.Serve(t)
	html := first.Get(first.Token, "/").Body
	table := browser.Serve(t, `new "`+house+`"`, "add Aria size=small mana=5 weakness=silver", "add Orc size=small --monster",
		"add Wolf size=small --hidden",
		"camp 8h --ambush 1h", "kill Orc", "stun Aria 1", "boost Aria Ring hits=1", "mark Aria cursed --for 1h", "injure Aria rib 5",
		"bleed Aria 1", "rota Aria",
		"add Cael size=small", "away Cael", "remedy leaf heal=1", "give Aria leaf 1", "bestiary save Wolf")
	for _, line := range []string{"status", "initiative Aria 1", "undo"} {
		table.Do(line)
		html += table.Get(table.Token, "/").Body
	}
	firstAid := firstAidTable(t)
	html += firstAid.Get(firstAid.Token, "/").Body + everyPanel(table) + everyPanel(firstAid)
	fifth := browser.Serve(t, "new 5e", "add Aria hits=9")
	sendFiles(fifth, fifth.Invite("Aria"), "import a.json", exported("a.json", "Aria", 9))
	html += fifth.Get(fifth.Token, "/").Body
	for _, verb := range command.Verbs() {
		// Choosing "active" is all that wake does, and the rules' pages offer theirs once there is a preview.
		// The box and the form for a blow give the rest, which the server picks from their words.
		elsewhere := strings.Contains(" wake adopt option attack stun bleed injure ", " "+verb.Name+" ")
		control := regexp.MustCompile(`(data-command="|value="|action="/start/)` + verb.Name + `[" ]`)
		if verb.Changes && !elsewhere && !control.MatchString(html) {
			t.Errorf("no page has a control for %s", verb.Name)
		}
	}
}

func TestEditingCopyingAndImporting(t *testing.T) {
	table := smallTable(t, "set Aria level=3", "damage Aria 2")
	gm := table.GM()
	showDetails(gm, "Aria")
	gm.Click("#handling button", "Edit")
	gm.Type(`#figures [name="hits="]`, "many\r")
	gm.See("#details .refusal", "many")
	gm.Type(`#figures [name="hits="]`, "50")
	gm.Choose(`#figures [name="pp="]`, "")
	gm.Click("#figures button", "Save")
	table.AwaitCommand("set Aria hits=50 pp=none")
	gm.See(cardOf("Aria"), "48/50")

	showDetails(gm, "Orc-1")
	gm.Click("#handling button", "Edit")
	gm.Click("#keeping button", "Copy")
	gm.Click("#newcomer button", "Add")
	gm.See(`#roster > .foe[aria-label="Orc-3"]`, "20/20")

	gm.Choose(cardOf("Brann")+"select", "Asleep")
	table.AwaitCommand("sleep Brann")
	table.Do("rest Brann")
	gm.Wait(`document.querySelector('` + cardOf("Brann") + `select').selectedOptions[0].text === "Resting"`)

	sheet := filepath.Join(t.TempDir(), "our party.csv")
	if err := os.WriteFile(sheet, []byte("Name;HP\r\nZo\xeb;31/42\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	showAdding(gm, "Import")
	gm.Do(chromedp.SetUploadFiles(chromedp.CSS("#import-file"), []string{sheet}))
	gm.Click("#importing button", "Preview the import")
	gm.See("#details .refusal", "give its encoding")
	gm.See(`select[name="--encoding"][aria-invalid="true"]`, "")
	gm.Choose(`select[name="--encoding"]`, "windows-1252")
	gm.Click("#importing button", "Preview the import")
	gm.See("#answer", "Zoë")
	gm.Click("#answer-yes", "Go ahead")
	gm.See(cardOf("Zoë"), "31/42")
}
