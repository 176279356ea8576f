package server_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestAGMsAddressBarHoldsNoSecret(t *testing.T) {
	table := smallTable(t)
	for _, token := range []string{table.Token, table.Do("invite --gm").(dispatch.Invited).Token} {
		gm := table.Open("/?token="+token, browser.Laptop)
		at := func(path string) {
			gm.Wait(`document.body.dataset.live === "on" && location.href === "` + table.URL + path + `"`)
		}
		at("/")
		gm.Click("nav a", "Players")
		at("/players")
		gm.Eval("window.old = true")
		gm.Do(chromedp.Reload())
		gm.Wait("!window.old")
		at("/players")
		gm.Eval("history.back()")
		at("/")
		gm.Beside("/rules?ruleset=rmss").Wait(`location.pathname === "/rules" && document.querySelector("select").value === "rmss"`)
	}
}

func TestAGMsDownloadCarriesItsKey(t *testing.T) {
	gm := smallTable(t).GM()
	gm.Click("#menu summary", "")
	if saved := gm.Download("#menu a", "CSV", "party.csv"); !strings.Contains(saved, "Aria,") {
		t.Errorf("the download is %s", saved)
	}
	gm.Wait(`!document.querySelector('a[href^="/gm/"]')`)
}

func TestALinkThatWaitsForItsCampaignLeavesTheAddressBar(t *testing.T) {
	table := browser.ServeFolder(t)
	begin(t, table, "First", "add Aria hits=42")
	token := inviteOverHTTP(t, table, "--gm")
	invited := table.Open("/?token="+table.Token, browser.Laptop)
	invited.AllowFailedRequests()
	begin(t, table, "Second", "add Brann hits=10")
	invited.See(cardOf("Brann"), "10/10")
	invited.Do(chromedp.Navigate(table.URL + "/?token=" + token))
	invited.See("main", "not open just now")
	invited.Wait(`location.search === ""`)
	gm := table.GM()
	gm.Go("/start")
	gm.Click("button", "Open First")
	invited.See(cardOf("Aria"), "42/42")
}

func TestPagesWorkWithStorageBlocked(t *testing.T) {
	table := smallTable(t)
	table.BlockStorage()
	gm, aria := table.GM(), table.Player("Aria")
	if blocked := gm.Eval(`(() => { try { return localStorage; } catch (fault) { return fault.name; } })()`); blocked != "SecurityError" {
		t.Fatalf("the storage is %s", blocked)
	}
	gm.Wait(`location.pathname === "/" && location.search === ""`)
	gm.Click("#menu summary", "")
	gm.Click("#theme", "")
	gm.Wait(`document.documentElement.dataset.theme === "dark"`)
	openNight(gm)
	gm.Click("#sheet [data-close]", "")
	gm.Type(boxOf("Aria"), "2\r")
	aria.See("#lately", "42 → 40")
	gm.Click("nav a", "Rules")
	gm.Click("nav a", "Editor")
	gm.Type("#house-text", "x")
	gm.See("#verdict", "line")

	// The page must not give way to the one that says so while its link does not work, since its taps are nowhere else.
	aria.SetOffline(true)
	damage(aria, "5", "5")
	aria.See("#doubt", "Keep this page open")
	table.Do("remove Aria")
	aria.Eval(`addEventListener("recoup:leaving", () => { window.stayed = true; })`)
	aria.SetOffline(false)
	aria.See("#obstacle", "no longer in the party")
	aria.Wait("window.stayed")
	table.Do("undo")
	aria.See("#own", "30/42")

	gm.AllowFailedRequests()
	gm.Do(chromedp.Reload())
	gm.See(".refusal", "needs a link")
}

func TestAHouseRuleDraftBelongsToOneCampaign(t *testing.T) {
	table := browser.ServeFolder(t)
	begin(t, table, "First")
	gm := table.GM()
	edit := func(name string) {
		if name != "" {
			gm.Go("/start")
			gm.Click("button", "Open "+name)
			gm.AwaitTable()
		}
		gm.Go("/rules/editor")
		gm.Wait(`document.readyState === "complete"`)
	}
	hasDraft := func(text string) { gm.Wait(`document.getElementById("house-text").value === "` + text + `"`) }
	edit("")
	gm.Choose("#house-text", "# the first draft")
	begin(t, table, "Second")
	gm.See("#menu summary", "Second")
	gm.See("#verdict", "the same")
	gm.Wait(`(editor => editor.value === editor.defaultValue)(document.getElementById("house-text"))`)
	gm.Choose("#house-text", "# the second draft")
	gm.Click("#house-revert", "")
	gm.Click("#answer-yes", "Discard")
	gm.Wait(`(editor => editor.value === editor.defaultValue)(document.getElementById("house-text"))`)
	edit("First")
	hasDraft("# the first draft")

	// An earlier release's draft is not lost.
	edit("Second")
	gm.Eval(`localStorage.setItem("house-draft", "# from before"),
		localStorage.setItem("house-draft-base", document.getElementById("house-text").defaultValue)`)
	edit("")
	hasDraft("# from before")
	edit("First")
	hasDraft("# the first draft")
}

func TestEachPlayerInABrowserReadsTheRulesNewsForThemselves(t *testing.T) {
	table := smallTable(t)
	aria := table.Player("Aria")
	table.Do("option pp_once_a_day=on")
	aria.Click("#read", "")
	aria.Miss("#news", "")
	aria.Beside("/?token="+table.Invite("Brann")).See("#news", "once a day")
}
