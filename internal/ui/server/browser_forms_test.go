package server_test

import (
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

func TestEveryChangeHasAControl(t *testing.T) {
	house := filepath.Join(t.TempDir(), "house.toml")
	const rules = "format = 1\nextends = \"dicemob\"\nname = \"Ours\"\n[condition.inn]\n[labels]\nblow = [\"bleeding\", \"injury\"]\n"
	if err := os.WriteFile(house, []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	first := browser.Serve(t)
	html := first.Get(first.Token, "/").Body
	table := browser.Serve(t, `new "`+house+`"`, "add Aria size=small mana=5 weakness=silver", "add Orc size=small --monster",
		"add Wolf size=small --hidden",
		"camp 8h --ambush 1h", "kill Orc", "stun Aria 1", "boost Aria Ring hits=1", "mark Aria cursed --for 1h", "injure Aria rib 5",
		"rota Aria",
		"add Cael size=small", "away Cael", "remedy leaf heal=1", "give Aria leaf 1", "bestiary save Wolf")
	for _, line := range []string{"status", "initiative Aria 1", "undo"} {
		table.Do(line)
		html += table.Get(table.Token, "/").Body
	}
	for _, c := range table.Do("status").(dispatch.Status).Characters {
		for route := range pageRoutes() {
			if route[0] == "GET" && (c.Name == "Aria" || route[1] == "/table/character") {
				html += table.Get(table.Token, route[1]+"?id="+string(c.ID)).Body
			}
		}
	}
	firstAid := firstAidTable(t)
	html += firstAid.Get(firstAid.Token, "/").Body
	fifth := browser.Serve(t, "new 5e", "add Aria hits=9")
	sendFiles(fifth, fifth.Invite("Aria"), "import a.json", exported("a.json", "Aria", 9))
	html += fifth.Get(fifth.Token, "/table/character?id="+string(fifth.Do("status").(dispatch.Status).Characters[0].ID)).Body
	for _, verb := range command.Verbs() {
		// Choosing "active" is all that wake does, stun is part of a critical, and the rules' pages offer theirs once there is a preview.
		elsewhere := strings.Contains(" wake stun adopt option ", " "+verb.Name+" ")
		control := regexp.MustCompile(`(data-command="|value="|action="/start/)` + verb.Name + `[" ]`)
		if verb.Changes && !elsewhere && !control.MatchString(html) {
			t.Errorf("no page has a control for %s", verb.Name)
		}
	}
}

func TestEditingCopyingAndImporting(t *testing.T) {
	table := smallTable(t, "set Aria level=3", "damage Aria 2")
	gm := table.GM()
	gm.Click(cardOf("Aria")+".more", "")
	gm.Click("[data-tab]", "Edit")
	gm.Type(`#tab-edit [name="hits="]`, "many\r")
	gm.See("#sheet .refusal", "many")
	gm.Type(`#tab-edit [name="hits="]`, "50")
	gm.Choose(`#tab-edit [name="pp="]`, "")
	gm.Click("#sheet button", "Save")
	logged(gm, "set Aria hits=50 pp=none")
	gm.See(cardOf("Aria"), "48/50")

	gm.Click(cardOf("Orc-1")+".more", "")
	gm.Click("[data-tab]", "Edit")
	gm.Click("#sheet button", "Copy")
	gm.Click("#sheet button", "Add")
	gm.See("#monsters "+cardOf("Orc-3"), "20/20")

	gm.Choose(cardOf("Brann")+"select", "asleep")
	logged(gm, "sleep Brann")
	table.Do("rest Brann")
	gm.Wait(`document.querySelector('` + cardOf("Brann") + `select').selectedOptions[0].text === "resting"`)

	sheet := filepath.Join(t.TempDir(), "our party.csv")
	if err := os.WriteFile(sheet, []byte("Name;HP\r\nZo\xeb;31/42\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	gm.Click("button", "Files")
	gm.See("#sheet", "Import")
	gm.Do(chromedp.SetUploadFiles(chromedp.CSS("#sheet [type=file]"), []string{sheet}))
	gm.Click("#sheet button", "Preview the import")
	gm.See("#sheet .refusal", "give its encoding")
	gm.See(`select[name="--encoding"][aria-invalid="true"]`, "")
	gm.Choose(`select[name="--encoding"]`, "windows-1252")
	gm.Click("#sheet button", "Preview the import")
	gm.See("#answer", "Zoë")
	gm.Click("#answer-yes", "Go ahead")
	gm.See(cardOf("Zoë"), "31/42")
}
