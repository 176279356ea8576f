package web_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/recoup-rpg/recoup/internal/web/webtest"
)

func tiredTable(t *testing.T) *webtest.Table {
	return webtest.Serve(t, "new rm2 --start 20:00",
		"add Aria hits=34/42 pp=5/30 level=5 co_bonus=4 realm_bonus=6 pp_ranks=8 body_ranks=6",
		"add Brann hits=81/88 co_bonus=8 body_ranks=12", "add <b>Pip</b> hits=-2/9 pp=0/8", "add Orc hits=35 --hidden")
}

func TestForecastsOnCardsAndTheirPage(t *testing.T) {
	table := tiredTable(t)
	gm := table.GM()
	gm.See("#party .card", "full in 24 h")
	gm.See("#party .card", "full after 8 h asleep")
	gm.See("#party .card", "comes round in 3 h")
	gm.Screenshot("forecast-cards")
	gm.Click("nav a", "Forecast")
	gm.See("#result h2", "<b>Pip</b>")
	gm.Type("#routine-sleep", "6")
	gm.Type("#routine-active", "18\r")
	gm.See("#result td", "the routine gives only 6 h")
	gm.See("#result svg text", "Power points")
	table.Do("damage Brann 1")
	gm.See("#result th", "hits 80/88 full")
	fits(t, gm, "forecast")

	aria := table.Player("Aria")
	aria.See("#own", "full after 8 h asleep")
	aria.Click("nav a", "Forecast")
	aria.See("#result th", "pp 5/30 full")
	if page := aria.Eval("document.documentElement.outerHTML"); strings.Contains(page, "Brann") || strings.Contains(page, "Orc") {
		t.Error("a player's forecast names others")
	}
	fits(t, aria, "forecast-player")
}

func TestOneTapPlaysAPlan(t *testing.T) {
	gm := tiredTable(t).GM()
	gm.Click("nav a", "Plan")
	gm.See("#result h2", "The shortest night that reaches the target is 11 h.")
	fits(t, gm, "plan")
	gm.Click("summary", "Settle for less")
	gm.Type(`[aria-label="Aria: pp wanted"]`, "20\r")
	gm.See("#result code", "camp 8h --watch Brann")
	gm.Click("#play", "")
	gm.See("#clock", "04:00")
	gm.See("#result h2", "at the target already")
}

func TestComparingByClicks(t *testing.T) {
	gm := tiredTable(t).GM()
	gm.Click("nav a", "Compare")
	gm.Click(`[aria-label^="Take out"][aria-label*="Companion"]`, "")
	gm.Choose("#ruleset", gm.Eval(`[...document.querySelectorAll("#ruleset option")].find(o => o.text.includes("third draft")).value`))
	gm.Click("#enter", "")
	gm.Click("summary", "third draft")
	gm.Choose(`#entrants [name="power_level="]`, "epic")
	gm.Click("button", "Compare")
	gm.See("#result th", "rmu@draft-3 power_level=epic")
	gm.See(".problems", "<b>Pip</b> lacks co_bonus")
	fits(t, gm, "compare")

	gm.Choose("#mode", "sweep")
	gm.Choose("#swept", "level")
	gm.Type(`#stats [name="pp="]`, "3 * level\r")
	gm.See("#result th", "pp 0/300")
	fits(t, gm, "compare-sweep")
	gm.Eval(`(make => URL.createObjectURL = blob => (blob.text().then(text => window.saved = text), make(blob)))(URL.createObjectURL)`)
	gm.Eval(`HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download }`)
	gm.Click("button", "Download CSV")
	gm.Wait(`window.savedAs === "compare.csv" && window.saved?.includes("rm2,100,pp,300,28800,8,0,")`)
	gm.Click("button", "Download SVG")
	gm.Wait(`window.savedAs === "compare.svg" && window.saved.startsWith("<svg xmlns")`)

	file := filepath.Join(t.TempDir(), "night.scenario")
	if err := os.WriteFile(file, []byte("add Ann hits=9 pp=0/30 co_bonus=1 realm_bonus=1\r\nsleep 4h\r\nspend Ann 10\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	gm.Choose("#mode", "party")
	gm.Do(chromedp.SetUploadFiles("#upload", []string{file}))
	gm.Click("button", "Compare")
	gm.See(".problems", "rm2 stops at line 3 (spend Ann 10): Ann has only 0 power points")
	gm.Resize(webtest.Phone)
	fits(t, gm, "compare-phone")
}

func TestSlowOddsShowProgressLetPlayGoOnAndCancel(t *testing.T) {
	table := webtest.Serve(t, "new dicemob", "add Troll hits=40 defense=6 regeneration=race --monster")
	gm, other := table.GM(), table.GM()
	gm.Click("nav a", "Odds")
	gm.Click("button", "Work out")
	gm.See("#result", "Still standing after round 20: 11.68%")
	fits(t, gm, "odds")
	gm.Choose("#mode", "sweep")
	gm.Choose("#swept", "defense")
	gm.Type("#sweep-from", "4")
	gm.Type("#sweep-to", "9\r")
	gm.See("#result td", "59.89%")
	fits(t, gm, "odds-sweep")

	gm.Type("#rounds", "800\r")
	gm.Wait(`!document.getElementById("working").hidden && document.querySelector("#working progress").value > 0`)
	other.Type("#line", "damage Troll 3\r")
	other.See("#monsters", "37/40")
	gm.Click("#cancel", "")
	gm.See("#result", "Cancelled.")

	gm.Type("#attack", "1000d1000\r")
	gm.See("#result .refusal", "would take up to")
}
