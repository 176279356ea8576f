package pages_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestAnyoneCanEndALinkAndReadWhyTheyAreShutOut(t *testing.T) {
	table := browser.Serve(t, "new rm2", "add Aria hits=42")
	aria, gm := table.Player("Aria"), table.GM()
	aria.AllowFailedRequests()
	gm.Go("/players")
	gm.Click("button", "Revoke")
	gm.See("#sheet-title", "Revoke")
	inspect(t, gm, "revoke")
	gm.Click("#revoking button", "Revoke")
	aria.See(".shut", "link")
	inspect(t, aria, "shut")
}

func TestAnyoneCanChooseACampaignOrWaitForTheirs(t *testing.T) {
	table := browser.ServeFolder(t)
	begin := func(title string) {
		table.Send(table.Token, "POST", "/start/new", `{"words": ["rm2"], "title": "`+title+`"}`)
	}
	begin("The Iron Wind")
	table.Post(table.Token, "add Aria hits=42")
	gm := table.GM()
	gm.Go("/players")
	gm.Click(".invitee button", "Invite")
	gm.See("#local-link", "")
	aria := table.Open(gm.Eval(`document.getElementById("local-link").href`), browser.Phone)
	aria.AllowFailedRequests()
	gm.AllowFailedRequests()
	begin("Moria")
	aria.See(".shut", "not open just now")
	inspect(t, aria, "waiting")
	gm.Go("/start")
	gm.See(".campaigns", "The Iron Wind")
	inspect(t, gm, "campaigns")
}

func TestAnyoneCanProposeARule(t *testing.T) {
	gm := browser.Serve(t, "new rm2", "add Aria hits=42").GM()
	gm.Go("/rules/decisions")
	gm.Click("button", "Propose")
	gm.Choose("#propose-rule", gm.Eval(`document.querySelector("#propose-rule [data-topic]").value`))
	gm.Eval(unfold)
	inspect(t, gm, "propose")
	gm.Go("/rules/change?to=rmss")
	gm.Wait(settled)
	inspect(t, gm, "change-of-rules")
	gm.Go("/rules/house")
	gm.Click("label", "Steady power")
	gm.See("#result:not([inert]) #adopt", "")
	inspect(t, gm, "ready-made")
}

func TestAnyoneCanStartACampaign(t *testing.T) {
	gm := browser.ServeFolder(t).GM()
	inspect(t, gm, "start")
	gm.ChooseEdition("rmu@core")
	inspect(t, gm, "start-edition")
	gm.Eval(unfold)
	gm.DropFile("#new", "party.csv", "Name,Hits,Player\nAria,42,Sam\n")
	gm.See("#imported", "Aria")
	inspect(t, gm, "start-import")
	gm.OpenSample("5e")
	gm.Go("/start")
	inspect(t, gm, "start-keep")
}

// The pages are found by their links, so a new one is checked without being named here.
func TestAnyoneCanUseThePages(t *testing.T) {
	gm := browser.ServeFolder(t).GM()
	gm.OpenSample("rolemaster")
	eachPage(t, gm, func(path string) { inspect(t, gm, "page"+strings.ReplaceAll(path, "/", "-")) })
}

// Their pools and stats have the most ids that could show in place of labels.
func TestNoPageOfTheOtherGamesHasTheTerminalsWords(t *testing.T) {
	for _, game := range []string{"5e", "dicemob"} {
		gm := browser.Serve(t).GM()
		gm.OpenSample(game)
		eachPage(t, gm, func(path string) {
			gm.Eval("(() => {" + inspectSource + "})()")
			if words := gm.Eval("inspector.terminalWords()"); words != "" {
				t.Errorf("with %s, %s says:\n%s", game, path, words)
			}
		})
	}
}

// eachPage visits every page that a link leads to, with its question answered and its folds open.
func eachPage(t *testing.T, gm *browser.Page, visit func(path string)) {
	t.Helper()
	seen := map[string]bool{"/": true}
	for queue := strings.Fields(gm.Eval(linkedPages)); len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		if seen[path] {
			continue
		}
		seen[path] = true
		gm.Go(path)
		gm.Eval(`document.querySelector("[name='--anyway']")?.click()`)
		gm.Wait(settled)
		gm.Eval(unfold)
		visit(path)
		queue = append(queue, strings.Fields(gm.Eval(linkedPages))...)
	}
	if !seen["/odds"] || !seen["/rules/house"] {
		t.Errorf("the links led only to %v", seen)
	}
}

const settled = `!document.querySelector("#result:is([inert], :empty)")`

const linkedPages = `[...document.querySelectorAll("nav a:not([download])")].map(a => a.pathname).join(" ")`
