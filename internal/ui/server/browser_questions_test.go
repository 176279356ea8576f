package server_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func tiredTable(t *testing.T) *browser.Table {
	return browser.Serve(t, "new rm2 --start 20:00",
		"add Aria hits=34/42 pp=5/30 level=5 co_bonus=4 realm_bonus=6 pp_ranks=8 body_ranks=6",
		"add Brann hits=81/88 co_bonus=8 body_ranks=12", "add <b>Pip</b> hits=-2/9 pp=0/8", "add Orc hits=35 --hidden")
}

func TestForecastsOnCardsAndTheirPage(t *testing.T) {
	table := tiredTable(t)
	gm := table.GM()
	gm.See("#party .card", "full after 8 h asleep")
	gm.See("#party .card", "wakes up in 3 h")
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
	aria.See("#result th", "power points 5/30 full")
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
	gm.Type(`[aria-label="Aria: power points wanted"]`, "20\r")
	gm.See(`#play[value^="camp 8h --watch Brann"]`, "")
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
	gm.See(".problems", "<b>Pip</b> lacks Body Development ranks")
	fits(t, gm, "compare")

	gm.Choose("#mode", "sweep")
	gm.Choose("#swept", "level")
	gm.Type(`#stats [name="pp="]`, "3 * level\r")
	gm.See("#result th", "power points 0/300")
	fits(t, gm, "compare-sweep")
	gm.Eval(`(make => URL.createObjectURL = blob => (blob.text().then(text => window.saved = text), make(blob)))(URL.createObjectURL)`)
	gm.Eval(`HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download }`)
	gm.Click("button", "Download CSV")
	gm.Wait(`window.savedAs === "compare.csv" && window.saved?.includes("rm2,100,pp,300,28800,8,0,")`)
	gm.Click("button", "Download SVG")
	gm.Wait(`window.savedAs === "compare.svg" && window.saved.startsWith("<svg xmlns")`)

	file := filepath.Join(t.TempDir(), "night.scenario")
	if err := os.WriteFile(file, []byte("add Ann hits=9 pp=0/30 co_bonus=1 realm_bonus=1\r\nsleep 4h\r\nspend Ann 10\r\n"),
		0o600); err != nil {
		t.Fatal(err)
	}
	gm.Choose("#mode", "party")
	gm.Do(chromedp.SetUploadFiles("#upload", []string{file}))
	gm.Click("button", "Compare")
	gm.See(".problems", "rm2 stops at line 3 (spend Ann 10): Ann has only 0 power points")
	gm.Resize(browser.Phone)
	fits(t, gm, "compare-phone")
}

func TestSlowOddsShowProgressLetPlayGoOnAndCancel(t *testing.T) {
	table := browser.Serve(t, "new dicemob", "add Troll hits=40 defense=6 regeneration=race --monster")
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

// answered waits for an answer that holds these words, and checks that none of it is in the terminal's language.
func answered(t *testing.T, page *browser.Page, words string) {
	t.Helper()
	page.See("#result:not([inert])", words)
	if text := page.Eval(`document.getElementById("result").innerText`); terminalWords.MatchString(text) {
		t.Errorf("the answer says %q:\n%s", terminalWords.FindString(text), text)
	}
}

var terminalWords = regexp.MustCompile(`--[a-z]+|=N|as in\b|\d\.\.\d`)

func TestQuestionsFollowTheCampaignsNames(t *testing.T) {
	table := tiredTable(t)
	gm := table.GM()
	gm.Go("/forecast")
	gm.Click("#foreseen label", "Brann")
	gm.Miss("#result h2", "Brann")
	table.Do("add Cora hits=3/9", "remove <b>Pip</b>", "rename Aria Arya")
	gm.See("#result h2", "Arya")
	gm.See("#result h2", "Cora")
	got := gm.Eval(`[...document.querySelectorAll("#foreseen input")].map(e => e.value + " " + e.checked).sort()`)
	if got != "Arya true,Brann false,Cora true,Orc false" {
		t.Errorf("the list is %s", got)
	}
	gm.Click("#foreseen label", "Arya")
	gm.Click("#foreseen label", "Cora")
	answered(t, gm, "Tick at least one")

	gm.Go("/odds")
	gm.Choose("#who", "Orc")
	gm.Click("button", "Work out")
	answered(t, gm, "Still standing")
	table.Do("add Warg hits=20 --monster")
	gm.See(".stale", "The campaign has changed")
	gm.Wait(`document.getElementById("who").textContent.includes("Warg") && document.getElementById("who").value === "Orc"`)
	gm.Click("button", "Work out")
	gm.Miss(".stale", "")
}

func TestPlansThatFallShort(t *testing.T) {
	table := browser.Serve(t, "new rm2 --start 20:00", "add Aria hits=40/42", "add Brann hits=88")
	gm := table.GM()
	gm.Go("/plan")
	gm.Type("#within", "1")
	answered(t, gm, "A night of 1 h falls short of the target, but the active day after it")
	gm.See("#play", "")
	gm.Type("#within", "30")
	answered(t, gm, "Hours that we have: ")
	table.Do("damage Aria 36")
	gm.See("#undo", "36")
	answered(t, gm, "Hours that we have: ")
	gm.Miss("#play", "")

	gm.Type("#within", "8")
	gm.Click("summary", "Settle for less")
	gm.Type(`[aria-label="Aria: hits wanted"]`, "25 %")
	answered(t, gm, "A night of 8 h reaches the target")
	table.Do("bleed Aria 2")
	gm.Click("#result:not([inert]) button", "Go anyway")
	answered(t, gm, "Aria gets no further than 4 hits")
	gm.Screenshot("plan-bleeding")
	gm.Click("label", "Plan even if")
	gm.Click("#result:not([inert]) button", "Stanch the bleeding")
	answered(t, gm, "A night of 8 h reaches the target")
}

func TestOddsOfTheSampleTroll(t *testing.T) {
	gm := browser.Serve(t).GM()
	gm.OpenSample("dicemob")
	gm.See("#monsters .card", "")
	gm.Go("/odds")
	gm.Choose("#who", "Troll")
	gm.Choose("#mode", "sweep")
	gm.Click("button", "Work out")
	answered(t, gm, "MEAN ROUND OF THE DROP")
	gm.Screenshot("odds-troll")
	gm.Type("#sweep-to", "90000\r")
	answered(t, gm, "narrow it or give a step")
	gm.Choose("#mode", "plain")
	gm.Type("#attack", "3d6 + 2\r")
	answered(t, gm, "3d6+2")
	gm.Choose("#attack", "")
	gm.Click("button", "Work out")
	answered(t, gm, "Troll is not dying")
}

func TestAComparisonIsKeptAndDownloadedAsShown(t *testing.T) {
	gm := tiredTable(t).GM()
	gm.Go("/compare")
	gm.Click(`[aria-label^="Take out"][aria-label*="Companion"]`, "")
	gm.Choose("#ruleset", "rmu@draft-3")
	gm.Click("#enter", "")
	gm.Type("#routine-sleep", "2\r")
	answered(t, gm, "on sleep 2h, active 22h")
	const table = `[...document.querySelectorAll("#result tr")].map(row => [...row.cells].map(cell => cell.textContent).join("")).join("")`
	shown := gm.Eval(table)

	gm.Click("nav a", "Odds")
	gm.See("h1", "Odds")
	gm.Eval("history.back()")
	answered(t, gm, "on sleep 2h, active 22h")
	if again := gm.Eval(table); again != shown {
		t.Errorf("Back shows %s, not %s", again, shown)
	}
	gm.Eval(`(make => URL.createObjectURL = blob => (blob.text().then(text => window.saved = text), make(blob)))(URL.createObjectURL)`)
	gm.Eval(`HTMLAnchorElement.prototype.click = () => {}`)
	gm.Click("button", "Download CSV")
	gm.Wait("window.saved")
	bare := strings.NewReplacer(",", "", `"`, "", ":", "", " ", "", "\r", "", "\n", "").Replace
	if saved := gm.Eval("saved"); bare(saved) != bare(shown) {
		t.Errorf("the file is\n%s\nand the table %s", saved, shown)
	}
}

func TestASweepPlaysTheOptionsShownAndAnUploadedHouseRule(t *testing.T) {
	gm := browser.Serve(t, "new rmu@draft-3 power_level=epic",
		"add Aria hits=40 pp=30 level=5 co_bonus=4 realm_bonus=6 pp_ranks=8 body_ranks=6").GM()
	gm.Go("/compare")
	gm.Choose("#ruleset", "rmu@draft-3")
	gm.Click("#enter", "")
	file := filepath.Join(t.TempDir(), "ours.toml")
	if err := os.WriteFile(file, []byte("format = 1\nname = \"Ours\"\nextends = \"rm2\"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	gm.Do(chromedp.SetUploadFiles("#upload", []string{file}))
	gm.Choose("#mode", "sweep")
	gm.Type("#sweep-step", "30\r")
	const heads = `[...document.querySelectorAll("#result .ruleset")].map(e => e.textContent).slice(-2)`
	for _, visit := range []string{"at first", "after a reload"} {
		answered(t, gm, "Time to full from drained")
		if got := gm.Eval(heads); !strings.Contains(got, "power_level=epic") || !strings.Contains(strings.ToLower(got), ",ours") {
			t.Errorf("%s, the last two played are %s", visit, got)
		}
		gm.Screenshot("compare-house")
		gm.Do(chromedp.Reload())
	}
}
