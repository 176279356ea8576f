package server_test

import (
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

func TestTheForecastAnswersFirstAndFollowsTheCampaign(t *testing.T) {
	table := tiredTable(t)
	gm := table.GM()
	gm.Click("#tools summary", "")
	gm.Click("nav a", "Forecast")
	gm.See(".verdicts li", "Asleep 11 h Day 2, 07:00")
	gm.See("#result h2", "<b>Pip</b>")
	gm.Click("summary", "daily routine")
	gm.Type("#routine-sleep", "6")
	gm.See("#result td", "the routine gives only 6 h")
	gm.Miss("#result svg text", "Power points")
	gm.Click("#result summary", "Charts")
	table.Do("damage Brann 1")
	gm.See("#result th", "Hits 80/88 full")
	gm.See("#result svg text", "Power points")
	gm.Click("summary", "daily routine")
	gm.Miss("#result", "routine")

	aria := table.Player("Aria")
	aria.Go("/forecast")
	aria.See("#result h2", "When is Aria fit?")
	aria.See("#result th", "Power points 5/30 full")
	if page := aria.Eval("document.documentElement.outerHTML"); strings.Contains(page, "Brann") || strings.Contains(page, "Orc") {
		t.Error("a player's forecast names others")
	}
	fits(t, aria, "forecast-player")
}

func TestOneTapPlaysAPlan(t *testing.T) {
	gm := tiredTable(t).GM()
	gm.Go("/plan")
	gm.See("#result h2", "The shortest night that reaches the target is 11 h.")
	gm.Click("summary", "Settle for less")
	gm.Type(`[aria-label="<b>Pip</b>: hits wanted"]`, "5")
	gm.Type(`[aria-label="<b>Pip</b>: power points wanted"]`, "0\r")
	gm.Click(`#result:not([inert]) #play[value^="camp 8h --watch Brann"]`, "")
	gm.See("#clock", "04:00")
	gm.See("#result h2", "at the target already")
}

func TestAPlanAppliesNoTargetThatItDoesNotShow(t *testing.T) {
	table := browser.Serve(t, "new rm2 --start 20:00", "add Aria hits=36/42", "add Brann hits=86/88", "add Cael hits=30")
	gm := table.GM()
	gm.Go("/plan")
	gm.Click("summary", "Settle for less")
	// Brann's blank field shows "full", and so he still needs his two hours.
	gm.Type(`[aria-label="Aria: hits wanted"]`, "30")
	answered(t, gm, "the target is 2 h")
	gm.Do(chromedp.Reload())
	answered(t, gm, "the target is 2 h")
	gm.Wait(`document.querySelector("#aims[open] input").value === "30"`)
	gm.Click("summary", "Settle for less")
	answered(t, gm, "the target is 6 h")
	gm.Do(chromedp.Reload())
	answered(t, gm, "the target is 6 h")

	gm.Click("summary", "Settle for less")
	gm.Type(`[aria-label="Aria: hits wanted"]`, "lots")
	answered(t, gm, `target must be a whole number, not "lots"`)
}

func TestCompareOpensWithAnExampleForThisParty(t *testing.T) {
	for _, c := range []struct {
		lines []string
		want  []string
	}{
		{
			[]string{"new rm2", "add Aria hits=34/42 co_bonus=4"},
			[]string{"How long until", "Our rules 8 h Aria waits longest, for hits", "Core Law 4 h", "RMSS as printed"},
		},
		{
			[]string{"new 5e@2024", "add Ann hits=44 level=5 con_mod=2 hit_die=10"},
			[]string{"With nothing left", "Our rules 8 h", "2014 rules"},
		},
		{
			[]string{"new rm2", "add Aria hits=34/42 co_bonus=4", "add Brann hits=15/20 co_bonus=4 co_stat=60", "bleed Brann 9"},
			[]string{"Our rules 8 h Aria waits longest, for hits. Never full: Brann."},
		},
		{[]string{"new dicemob", "add Torvald size=large"}, []string{"Our rules 6 h", "Longer nights 8 h"}},
	} {
		gm := browser.Serve(t, c.lines...).GM()
		gm.Go("/compare")
		for _, words := range c.want {
			answered(t, gm, words)
		}
		gm.Miss(".problems", "")
	}
}

func TestComparingByClicks(t *testing.T) {
	gm := tiredTable(t).GM()
	gm.Go("/compare")
	gm.Click("summary", "Drafts")
	gm.Click("label", "first draft")
	gm.Click("label", "third draft")
	gm.Click("summary", "Options of Rolemaster Unified, third draft")
	gm.Choose(`#group-drafts [open] [name="power_level="]`, "epic")
	gm.See("#result th", "third draft · power level: epic")
	gm.See(".problems", "<b>Pip</b> lacks Body Development ranks")

	gm.Choose("#mode", "sweep")
	gm.Choose("#swept", "level")
	gm.Type(`#stats [name="pp="]`, "3 * level\r")
	gm.See("#result:not([inert]) th", "power points 0/300")
	fits(t, gm, "compare-sweep")
	gm.Eval(`(make => URL.createObjectURL = blob => (blob.text().then(text => window.saved = text), make(blob)))(URL.createObjectURL)`)
	gm.Eval(`HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download }`)
	gm.Click("button", "The table, CSV")
	gm.Wait(`window.savedAs === "compare.csv" && window.saved?.includes("rm2,100,pp,300,28800,8,0,")`)
	gm.Click("button", "The charts, SVG")
	gm.Wait(`window.savedAs === "compare.svg" && window.saved.startsWith("<svg xmlns")`)

	gm.Choose("#mode", "scenario")
	gm.ChooseFile("#scenario-file input", "night.scenario",
		"add Ann hits=9 pp=0/30 co_bonus=1 realm_bonus=1\r\nsleep 4h\r\nspend Ann 10\r\n")
	gm.See(".problems", "Our rules stops at line 3 (spend Ann 10): Ann has only 0 power points")
	gm.Resize(browser.Phone)
	fits(t, gm, "compare-phone")
	gm.Click(`[aria-label="Remove night.scenario"]`, "")
	answered(t, gm, "Choose a scenario")
}

func TestCompareFollowsOurRulesAndTheirOptions(t *testing.T) {
	table := browser.Serve(t, "new rmu@draft-3", "add Aria hits=40 pp=0/30")
	gm := table.GM()
	gm.Go("/compare")
	gm.Click("summary", "Options of Our rules")
	answered(t, gm, "Our rules 20 h")
	table.Do("option power_level=epic")
	answered(t, gm, "Our rules Power level: epic 8 h")
	gm.Wait(`document.querySelector('#options-current[open] [name="power_level="]').value === "epic"`)

	gm.Go("/odds")
	table.Do("option power_level=heroic")
	gm.Eval("history.back()")
	answered(t, gm, "Our rules Power level: heroic")

	table.Do(`adopt "` + writeRules(t, filepath.Join(t.TempDir(), "ours.toml"), "format = 1\nextends = 'rmu@draft-3'\n") + `"`)
	gm.Click("summary", "with a house rule")
	gm.Click("label", "Steady power")
	gm.Click("summary", "Options of Steady power")
	gm.Type(`[name="hours_to_refill="]`, "5")
	answered(t, gm, "Hours to refill: 5 5 h")
}

func TestOddsOpenWithAnExampleThatFollowsWhoIsAttacked(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Ann hits=44", "add Borin hits=14/38", "add Cirel hits=27", "damage Cirel 27")
	gm := table.GM()
	gm.Go("/odds")
	answered(t, gm, "Borin is down by round 4 in 55.63% of fights. Borin takes 1d6 each round")
	gm.Choose("#who", "Cirel")
	answered(t, gm, "the chance that Cirel dies is 40.49%")
	gm.Choose("#who", "Ann")
	answered(t, gm, "Ann takes 3d6 each round")
	gm.Type("#attack", "2d6 + 3, 1d8")
	gm.Choose("#who", "Borin")
	answered(t, gm, "Borin takes 2d6+3 and 1d8 each round")
}

func TestSlowOddsShowProgressLetPlayGoOnAndCancel(t *testing.T) {
	table := browser.Serve(t, "new dicemob", "add Troll hits=40 defense=6 regeneration=race --monster")
	gm := table.GM()
	gm.Go("/odds")
	gm.See("#result", "Still standing after round 20: 11.68%")
	gm.Click("summary", "each value of a stat")
	gm.Choose("#swept", "defense")
	gm.Type("#sweep-from", "4")
	gm.Type("#sweep-to", "9\r")
	gm.See("#result td", "59.89%")
	fits(t, gm, "odds-sweep")

	const working = `!document.getElementById("working").hidden && document.querySelector("#working progress").value > 0`
	gm.Type("#rounds", "800\r")
	gm.Wait(working)
	wantAnswer(t, "play meanwhile", table.Post(table.Token, "damage Troll 3"), 200, "Troll")
	gm.See(`#undo[title*="3"]`, "")
	gm.Wait(working)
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
	answered(t, gm, "Aria")
	gm.Miss("#result h2", "Brann")
	table.Do("add Cora hits=3/9", "remove <b>Pip</b>", "rename Aria Arya")
	gm.See("#result h2", "Arya")
	gm.See("#result h2", "Cora")
	got := gm.Eval(`[...document.querySelectorAll("#foreseen input")].map(e => e.labels[0].textContent + " " + e.checked).sort()`)
	if got != "Arya true,Brann false,Cora true,Orc false" {
		t.Errorf("the list is %s", got)
	}
	gm.Click("#foreseen label", "Arya")
	gm.Click("#foreseen label", "Cora")
	answered(t, gm, "Tick at least one")

	gm.Go("/odds")
	gm.Choose("#who", "Orc")
	answered(t, gm, "Orc takes")
	table.Do("add Warg hits=20 --monster", "damage Orc 34")
	gm.See("#who", "Warg")
	answered(t, gm, "Orc is down by round 1 in 100% of fights")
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
	gm.See(`#undo[title*="36"]`, "")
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
	gm.Go("/odds")
	gm.Choose("#who", "Troll")
	gm.Click("summary", "each value of a stat")
	answered(t, gm, "AVERAGE ROUND OF THE DROP")
	gm.Screenshot("odds-troll")
	gm.Type("#sweep-to", "90000\r")
	answered(t, gm, "narrow it or give a step")
	gm.Click("summary", "each value of a stat")
	gm.Type("#attack", "3d6 + 2\r")
	answered(t, gm, "3d6+2")
	gm.Choose("#attack", "")
	answered(t, gm, "Troll is not dying")
}

func TestAComparisonIsKeptAndDownloaded(t *testing.T) {
	gm := tiredTable(t).GM()
	gm.Go("/compare")
	gm.Click("label", "Companion")
	gm.Click("summary", "daily routine")
	gm.Type("#routine-sleep", "2\r")
	answered(t, gm, "on sleep 2h, active 22h")
	const table = `[...document.querySelectorAll("#result tr")].map(row => [...row.cells].map(cell => cell.textContent).join("")).join("")`
	shown := gm.Eval(table)

	gm.Go("/odds")
	gm.Eval("history.back()")
	answered(t, gm, "on sleep 2h, active 22h")
	if again := gm.Eval(table); again != shown {
		t.Errorf("Back shows %s, not %s", again, shown)
	}
	gm.Eval(`(make => URL.createObjectURL = blob => (blob.text().then(text => window.saved = text), make(blob)))(URL.createObjectURL)`)
	gm.Eval(`HTMLAnchorElement.prototype.click = () => {}`)
	gm.Click("button", "The table, CSV")
	gm.Wait("window.saved")
	if saved := gm.Eval("saved"); strings.Contains(saved, "rm2-companion") || !strings.Contains(saved, "Aria,hits 34/42,20 h,26 h") {
		t.Errorf("the file is\n%s", saved)
	}
}

func TestASweepPlaysTheOptionsShownAndAnUploadedHouseRule(t *testing.T) {
	gm := browser.Serve(t, "new rmu@draft-3 power_level=epic",
		"add Aria hits=40 pp=30 level=5 co_bonus=4 realm_bonus=6 pp_ranks=8 body_ranks=6").GM()
	gm.Go("/compare")
	gm.Click("summary", "Drafts")
	gm.Click("#group-drafts label", "third draft")
	gm.Click("summary", "Options of Rolemaster Unified, third draft")
	gm.Click("summary", "Rules from a file")
	gm.DropFile("#rules-file", "ours.toml", "format = 1\nname = \"Thursdays\"\nextends = \"rm2\"\n")
	gm.Choose("#mode", "sweep")
	gm.Type("#sweep-step", "30\r")
	for range 2 {
		answered(t, gm, "how long until full")
		gm.See("#result .ruleset:nth-last-child(2)", "third draft · power level: epic")
		gm.See("#result .ruleset:last-child", "Thursdays")
		gm.Do(chromedp.Reload())
	}
	gm.Click(`[aria-label="Remove ours.toml"]`, "")
	gm.See("#result .ruleset:last-child", "third draft")
}
