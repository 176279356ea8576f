package server_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// begin starts a campaign as the first page does, and plays lines in it.
func begin(t *testing.T, table *browser.Table, title string, lines ...string) {
	t.Helper()
	if answer := table.Send(table.Token, "POST", "/start/new", `{"words": ["rm2"], "title": "`+title+`"}`); answer.Body != "" {
		t.Fatal(answer.Body)
	}
	for _, line := range lines {
		wantAnswer(t, line, table.Post(table.Token, line), 200, "")
	}
}

func inviteOverHTTP(t *testing.T, table *browser.Table, name string) string {
	t.Helper()
	var invited struct{ Token string }
	if err := json.Unmarshal([]byte(table.Post(table.Token, "invite "+name).Body), &invited); err != nil || invited.Token == "" {
		t.Fatal("no invitation", err)
	}
	return invited.Token
}

// wantHits waits for the GM's table, and checks Aria in the campaign that is open by then.
func wantHits(t *testing.T, table *browser.Table, gm *browser.Page, hits int) {
	t.Helper()
	gm.AwaitTable()
	wantAnswer(t, "Aria's hits", table.Post(table.Token, "status Aria"), 200, fmt.Sprintf(`"current":%d,`, hits))
}

func TestCampaignsAreStartedListedAndOpened(t *testing.T) {
	table := browser.ServeFolder(t)
	gm := table.GM()
	gm.Screenshot("campaigns-none")
	start := func(title string) {
		gm.ChooseEdition("rm2")
		gm.Type("#new [name=title]", title+"\r")
	}
	start("The Iron Wind: part 2")
	gm.AwaitTable()
	table.Post(table.Token, "add Aria hits=42")
	wantHits(t, table, gm, 42)

	gm.Go("/start")
	gm.See("h2", "Start another")
	start("the iron wind part 2")
	gm.See(".refusal", "already a campaign called")
	gm.Screenshot("campaigns-taken")
	start("../Moria")
	gm.AwaitTable()
	gm.See("#menu", "Moria")
	if _, err := os.Stat(filepath.Join(table.Folder, "Moria.recoup")); err != nil {
		t.Error(err)
	}

	gm.AllowFailedRequests()
	table.Restart()
	gm.Go("/?token=" + table.Token)
	gm.See(".campaigns li", "Moria")
	gm.Click("button", "Open The Iron Wind part 2")
	wantHits(t, table, gm, 42)
	gm.Wait(`document.title.includes("The Iron Wind part 2")`)

	table.Post(table.Token, "damage Aria 2")
	gm.Go("/start")
	gm.Click(".campaigns li:has(.tag) summary", "Go back")
	gm.Screenshot("campaigns")
	gm.Resize(browser.Phone)
	gm.Screenshot("campaigns-phone")
	if gm.Eval("document.documentElement.scrollWidth > innerWidth") != "false" {
		t.Error("the page scrolls sideways on a phone")
	}
	gm.Click("[name=backup]", "")
	gm.AwaitTable()
	gm.Go("/start")
	gm.See(".campaigns li:has(.tag)", "The Iron Wind part 2 20")
}

func TestAnUploadedBackupBecomesACampaign(t *testing.T) {
	table := smallTable(t)
	backup := table.Get(table.Token, "/download/backup.recoup").Body
	table.Do("damage Aria 7")
	gm := table.GM()
	gm.Go("/start")
	gm.Click("summary", "Open a backup")
	upload := func(name, content string) {
		gm.ChooseFile("#upload input", name, content)
		gm.Click("button", "Open the backup")
	}
	upload("party.csv", strings.Repeat("name,hits\n", 100))
	gm.See(".refusal", `"party.csv" is not a Recoup campaign`)
	upload("half.recoup", backup[:len(backup)/2])
	gm.See(".refusal", `"half.recoup" is damaged or cut short`)
	upload("campaign.recoup", backup)
	gm.See("#opening-news", "starts with no links")
	gm.Screenshot("campaign-uploaded")
	wantHits(t, table, gm, 42)
	gm.Go("/start")
	gm.See(".campaigns li:has(.tag)", "campaign 2")
	if count := gm.Eval(`document.querySelectorAll(".campaigns li").length`); count != "2" {
		t.Errorf("there are %s campaigns", count)
	}
	gm.Click("button", "Open campaign")
	wantHits(t, table, gm, 35)
}

func TestAPageLeftOpenChangesNoOtherCampaign(t *testing.T) {
	table := browser.ServeFolder(t)
	begin(t, table, "First", "add Aria hits=42")
	stale := table.GM()
	stale.AllowFailedRequests()
	// A hidden page has no stream to tell it of the change.
	hide := `Object.defineProperty(document, "hidden", {value: true, configurable: true}),
		document.dispatchEvent(new Event("visibilitychange"))`
	stale.Eval(hide)
	players := table.GM()
	players.Go("/players")
	players.Eval(hide)
	begin(t, table, "Second", "add Aria hits=10")
	stale.Click("#undo", "")
	stale.See(".refusal", "no longer open")
	players.Click(".invitee button", "Invite")
	players.See(".refusal", "no longer open")
	wantAnswer(t, "the second Aria", table.Post(table.Token, "status Aria"), 200, `"current":10`)
	stale.Eval(strings.Replace(hide, "true", "false", 1))
	stale.See("#menu", "Second")
}

func TestALinkWaitsForItsCampaign(t *testing.T) {
	table := browser.ServeFolder(t)
	begin(t, table, "First", "add Aria hits=42")
	token := inviteOverHTTP(t, table, "Aria")
	phone := table.Open(table.URL+"/?token="+token, browser.Phone)
	phone.AllowFailedRequests()
	begin(t, table, "Second", "add Aria hits=10")
	phone.See("main [role=status]", "not open just now")
	phone.Screenshot("campaign-not-open")
	wantAnswer(t, "her namesake", table.Post(token, "damage Aria 1"), 401, "not open just now")
	wantAnswer(t, "a stranger", table.Post("mistyped", "status"), 401, "ask the GM for a new one")
	wantAnswer(t, "her upload", table.Send(inviteOverHTTP(t, table, "Aria"), "POST", "/start/upload", "x"), 403, "only the GM")

	// The same phone plays in both.
	phone.Go("/?token=" + inviteOverHTTP(t, table, "Aria"))
	phone.See("#own", "10/10")

	table.Restart()
	wantAnswer(t, "with none open", table.Post(token, "status"), 401, "not open just now")
	gm := table.GM()
	gm.AllowFailedRequests()
	gm.Click("button", "Open First")
	wantHits(t, table, gm, 42)
	phone.See("main [role=status]", "not open just now")
	phone.Go("/")
	phone.See("#own", "42/42")

	gm.Go("/start")
	gm.Click("button", "Open Second")
	phone.See("main [role=status]", "not open just now")
	wantHits(t, table, gm, 10)
	gm.Go("/start")
	gm.Click("button", "Open First")
	phone.See("#own", "42/42")
}

func TestAnOldCampaignSaysThatAnotherWasPlayedSince(t *testing.T) {
	table := browser.ServeFolder(t)
	begin(t, table, "Moria")
	old := must(os.ReadFile("../../app/campaign/testdata/format-1/campaign.recoup"))
	if err := os.WriteFile(filepath.Join(table.Folder, "Bree.recoup"), old, 0o600); err != nil {
		t.Fatal(err)
	}
	gm := table.GM()
	gm.Go("/start")
	gm.Click("button", "Open Bree")
	gm.See("#played-later", "This is “Bree”. You played “Moria” more recently")
	gm.Screenshot("played-later")
	table.Post(table.Token, "note We are back")
	gm.Miss("#played-later", "Moria")
}

func TestALostCampaignIsOpenedFromItsBackup(t *testing.T) {
	table := browser.ServeFolder(t)
	begin(t, table, "Moria", "add Aria hits=42", "damage Aria 7")
	table.Restart()
	if err := os.Remove(filepath.Join(table.Folder, "Moria.recoup")); err != nil {
		t.Fatal(err)
	}
	gm := table.GM()
	gm.See(".campaigns li", "no longer in this folder")
	gm.Screenshot("campaign-lost")
	gm.Click("[name=backup]", "")
	wantHits(t, table, gm, 35)
}

func TestAnInvitedGMCannotShutThemselvesOut(t *testing.T) {
	table := browser.ServeFolder(t)
	begin(t, table, "Moria")
	backup := table.Get(table.Token, "/download/backup.recoup").Body
	begin(t, table, "Bree", "add Aria hits=42")
	guest := inviteOverHTTP(t, table, "--gm")
	moria := backups.IDOf(filepath.Join(table.Folder, "Moria.recoup"))
	for path, body := range map[string]string{
		"/start/open?campaign=" + moria: "", "/start/new": `{"words": ["rm2"], "title": "Third"}`, "/start/upload?name=a.recoup": backup,
		"/start/sample?game=5e": "", "/start/keep?title=Third": "", "/players/phones?open=no": "",
	} {
		wantAnswer(t, path, table.Send(guest, "POST", path, body), 200, "do it on the computer that runs Recoup")
		wantAnswer(t, "after "+path, table.Post(guest, "status"), 200, "Aria")
	}
	gm := table.Open(table.URL+"/?token="+guest, browser.Laptop)
	gm.Go("/start")
	gm.See("main", "Your link is for this campaign alone")
	gm.Miss("body", "Moria")
}
