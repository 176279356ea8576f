package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func wantStatus(t *testing.T, table *browser.Table, words ...string) {
	t.Helper()
	for _, wanted := range words {
		wantAnswer(t, "the status", table.Post(table.Token, "status"), 200, wanted)
	}
}

const asksForInitiative = `{"name":"reroll_initiative","value":"ask"}`

func TestTheFirstPageAsksForTheGameAndThenTheEdition(t *testing.T) {
	table := browser.Serve(t)
	gm := table.GM()
	gm.See(".game", "D&D 5e")
	gm.Miss("#new label", "Core Law")
	gm.Click(".game label", "Rolemaster")
	gm.See(".pick-list label:first-child:has(:checked)", "Rolemaster Unified, Core Law")
	gm.See(".options summary", "New initiative each round: ask")
	gm.Miss("#new label", "first draft")

	// A draft that is folded away again is no longer chosen.
	gm.ChooseEdition("rmu@draft-2")
	gm.Miss(".parties label", "Take the sample")
	gm.Click(".drafts summary", "")
	gm.See(".pick-list label:has(:checked)", "Core Law")

	gm.Click(".options summary", "")
	gm.Choose(`[name="power_level="]`, "epic")
	gm.Click(".options summary", "")
	gm.See(".options summary", "Power level: epic")
	gm.Choose("[name='--start']", "21:30")
	gm.Type("#new [name=title]", "The Ford\r")
	gm.AwaitTable()
	gm.See("#menu", "The Ford")
	gm.See("#clock", "21:30")
	gm.Wait(`performance.getEntriesByType("navigation")[0].name.endsWith("/#add")`)
	wantStatus(t, table, `"rmu@core"`, `"epic"`, asksForInitiative)
	if _, err := os.Stat(filepath.Join(filepath.Dir(table.File), "The Ford.recoup")); err != nil {
		t.Error(err)
	}
}

func TestAFirstCampaignWithNoNameIsTheOneThatTheTerminalUses(t *testing.T) {
	table := browser.Serve(t)
	table.BlockStorage()
	gm := table.GM()
	gm.ChooseEdition("rmss-book")
	gm.Click(".options summary", "")
	gm.Choose(`[name="reroll_initiative="]`, "off")
	gm.Click("#begin", "")
	gm.AwaitTable()
	wantStatus(t, table, `{"name":"reroll_initiative","value":"off"}`)
	table.Do("add Aria hits=42 co_bonus=3")
	gm.See("#undo", "")
	wantStatus(t, table, "Aria")
}

func TestAPartyIsImportedOnTheFirstPage(t *testing.T) {
	table := browser.ServeFolder(t)
	gm := table.GM()
	gm.ChooseEdition("rm2")
	gm.Type("#new [name=title]", "Moria")
	gm.Click(".parties label", "Import it")
	gm.Click("#begin", "")
	gm.See("#new .refusal", "nothing to import yet")

	gm.ChooseFile("#party-files input", "party.csv", "Name,Hits\nAria,lots\n")
	gm.See("#imported .refusal", "lots")
	gm.Miss("#new .refusal", "nothing to import yet")
	gm.Click("#begin", "")
	gm.See("#new [data-outcome] .refusal", "lots")
	if left, _ := filepath.Glob(filepath.Join(table.Folder, "*")); len(left) > 0 {
		t.Errorf("a refused import left %v", left)
	}

	gm.ChooseFile("#party-files input", "party.csv", "Name,Hits\nZo\xeb,42\n")
	gm.See("#imported .refusal", "give its encoding")
	gm.Click("summary", "Sheet and encoding")
	gm.Choose("[name='--encoding']", "windows-1252")
	gm.See("#imported", "Zoë")
	gm.Click("summary", "Sheet and encoding")
	gm.See("#imported .refusal", "give its encoding")

	gm.ChooseFile("#party-files input", "party.csv", "Name,Hits,Player\nAria,42,Sam\n")
	gm.See("#imported", `Columns not used: "Player"`)
	gm.DropFile("#party-files", "brann.csv", "Name,Hits\nBrann,88\n")
	gm.See("#imported", "Brann")
	gm.DropFile("h1", "wrong.csv", "Name,Hits\nStranger,5\n")
	gm.See("#imported", "Stranger")
	gm.Click(`[aria-label="Remove wrong.csv"]`, "")
	gm.Miss("#imported", "Stranger")
	gm.Click("#begin", "")
	gm.AwaitTable()
	gm.Go("/start")
	gm.Wait(`document.querySelector(".campaigns .about p").textContent === "Aria, Brann"`)
}

func TestACampaignStartsFromARulesetsFile(t *testing.T) {
	table := browser.ServeFolder(t)
	gm := table.GM()
	gm.Click("label", "Rules of your own")
	gm.Type("#new [name=title]", "Thursdays\r")
	gm.See("#new .refusal", "no rules yet")
	gm.ChooseFile("#rules-file input", "ours.toml", "format = 1\nextends = 'rm2'\nname = 'Our own'\n")
	gm.See("#rules-file li", "ours.toml")
	gm.Click("#begin", "")
	gm.AwaitTable()
	wantStatus(t, table, "Our own")
}

func TestTheSampleIsTakenAndKept(t *testing.T) {
	table := browser.ServeFolder(t)
	gm := table.GM()
	gm.ChooseEdition("5e@2014")
	gm.Click(".parties label", "Take the sample")
	gm.Miss("#start-time", "")
	gm.Type("#new [name=title]", "Green Hollow\r")
	gm.AwaitTable()
	gm.Miss(".banner", "sample")
	gm.AllowFailedRequests()
	table.Restart()
	gm.Go("/?token=" + table.Token)
	gm.See(".campaigns li", "Fifth edition, 2014 rules")
	gm.See(".campaigns li", "Borin")
}

func TestEveryPublishedEditionCanTakeItsGamesSample(t *testing.T) {
	table := browser.ServeFolder(t)
	samples := map[string]string{"Rolemaster": "rolemaster", "Fifth edition": "5e", "Dice Mob": "dicemob"}
	for _, game := range must(builtin.Games()) {
		for _, book := range game.Editions {
			body := fmt.Sprintf(`{"words": [%q, "reroll_initiative=ask"], "title": %[1]q, "sample": %q}`, book.ID, samples[game.Name])
			if refusal := table.Send(table.Token, "POST", "/start/new", body).Body; refusal != "" {
				t.Errorf("%s: %s", book.ID, refusal)
			}
			wantStatus(t, table, `"`+book.ID+`"`, asksForInitiative, `"monster":true`)
		}
	}
}

func TestASampleThatIsBeingTriedIsKeptWithItsPlayAndItsLinks(t *testing.T) {
	table := browser.ServeFolder(t)
	gm := table.GM()
	gm.OpenSample("rolemaster")
	table.Post(table.Token, "rename Aria Arwen")
	player := inviteOverHTTP(t, table, "Arwen")
	gm.Go("/start#keep")
	gm.Type("#keep [name=title]", "?\r")
	gm.See("#keep .refusal", "needs a name")
	gm.Type("#keep [name=title]", "The Ford\r")
	gm.AwaitTable()
	gm.See("#menu", "The Ford")
	wantStatus(t, table, "Arwen", asksForInitiative)
	wantAnswer(t, "the player's link", table.Post(player, "status"), 200, "Arwen")
	wantAnswer(t, "undo", table.Post(table.Token, "undo"), 200, "Aria")
	wantAnswer(t, "keeping it twice", table.Send(table.Token, "POST", "/start/keep?title=Again", ""), 200, "no sample is being tried")
}
