package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func rulesParty(t *testing.T, start string) *browser.Table {
	t.Helper()
	return browser.Serve(t, start, "add Ila hits=30 pp=5/40 pp_ranks=8 realm_bonus=5 body_ranks=3 co_bonus=0",
		"add Bram hits=50 body_ranks=7 co_bonus=6", "add Lurker hits=20 --hidden")
}

func TestATableMovesToANewDraftAndTriesAProposal(t *testing.T) {
	table := rulesParty(t, "new rmu@draft-2")
	gm, player := table.GM(), table.Player("Ila")
	player.Go("/rules")
	player.See("#reference", "you regain Power Point Development ranks + realm bonus after each unbroken 4 h")

	gm.See("#notices", "rmu@core is newer than the rmu@draft-2")
	gm.Screenshot("rules-table")
	gm.Click("#notices a", "See what would change")
	gm.See("#result", "to Rolemaster Unified, Core Law")
	gm.Screenshot("rules-notice")
	gm.Click("#notices button", "Dismiss")
	gm.Miss("#notices", "newer")
	gm.Choose("[name=to]", "rmu@draft-3")
	gm.See("#result", "→ 10% of max per 2 h")
	gm.See(".effect", "Penalty now 0 on actions and -30 on casting → 0")
	gm.Miss("#notices", "newer")
	gm.Miss("#result", "Lurker")
	gm.Click("#result:not([inert]) #adopt", "")
	gm.See("#answer", "This removes the penalties for low power points.")
	gm.Screenshot("rules-preview")
	gm.Click("#answer-yes", "")
	gm.See("#reference h1", "third draft")
	player.See("#reference", "While asleep, you regain 10% of max per 2 h")

	gm.Go("/rules/change")
	gm.Choose(`[name="power_level="]`, "heroic")
	gm.See("#result", "10% of max per 2 h → 15% of max per 2 h")
	gm.Click("#adopt", "")
	player.See("#reference", "While asleep, you regain 15% of max per 2 h")

	gm.Go("/rules/decisions")
	gm.Screenshot("rules-decisions")
	gm.Choose("[name=since]", "ours")
	gm.Wait(`document.querySelectorAll(".decision").length === 3`)
	gm.Go("/rules/decisions?status=rejected")
	gm.Miss(".decision", "Accepted")
	gm.Click(".decision button", "Try it")
	gm.See(".decision", "We are trying this")
	player.See(".ours", "nothing → 7.5% of max per 2 h")
	player.Screenshot("rules-phone")
	gm.Click(`#undo[title*="tries waking-recovery"]`, "")
	gm.See(".decision button", "Try it")
	player.Miss(".ours", "")
}

func TestHouseRulesAreEditedOnThePage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "thursday.toml")
	const head = "format = 1\nextends = \"rm2\"\nname = \"<b>Thursday</b>\"\n"
	if err := os.WriteFile(path, []byte(head), 0o600); err != nil {
		t.Fatal(err)
	}
	table := rulesParty(t, `new "`+path+`"`)
	gm := table.GM()
	gm.Go("/rules/editor")
	gm.See("#verdict", "They play just the same")
	gm.Choose("#house-text", head+"\n[rule.pp-sleep]\namount = \"max / 0\"\nper = \"1h\"\npay = \"smoth\"\n")
	gm.See(".problems", "divides by zero")
	gm.Miss("#house-adopt", "")
	gm.Click(".problems button", "Line 8:7")
	if picked := gm.Eval(`(e => e.value.slice(e.selectionStart, e.selectionEnd))(document.activeElement)`); picked != `"smoth"` {
		t.Errorf("the problem's button picked %q", picked)
	}
	gm.Screenshot("rules-problems")

	gm.Choose("#house-text", head+"\n[rule.pp-sleep]\namount = \"max / 8\"\nper = \"1h\"\npay = \"smooth\"\ndaily_limit = \"\"\n")
	gm.See("#verdict", "→ max ÷ 8 per hour")
	gm.Go("/rules/editor")
	gm.See("#verdict", "→ max ÷ 8 per hour")
	gm.See(".effect", "Power points from empty, woken +0 in 5 h → +25 in 5 h")
	gm.Screenshot("rules-editor")
	gm.Click("#house-adopt", "")
	gm.Click("#answer-yes", "")
	gm.See("#reference h1", "<b>Thursday</b>")
	gm.Screenshot("rules-reference")
	if text := table.Do("sleep 1h").Text(); !strings.Contains(text, "40 ÷ 8 per hour") {
		t.Errorf("the edit is not played: %s", text)
	}

	player := table.Player("Ila")
	player.See("#news", "max ÷ 8 per hour")
	player.Go("/rules")
	page := player.Eval("document.documentElement.outerHTML")
	for _, secret := range []string{"Lurker", "monster", "thursday.toml", filepath.Dir(path), "/rules/editor"} {
		if strings.Contains(page, secret) {
			t.Errorf("the player's page holds %q", secret)
		}
	}
	for _, address := range []string{"/rules?ruleset=latest", "/rules/house", "/rules/editor", "/rules/change", "/rules/decisions"} {
		player.AllowFailedRequests()
		player.Eval(`window.got = "", fetch("` + address + `").then(r => r.text()).then(text => window.got = text)`)
		player.Wait(`/only the GM|players can read only/.test(window.got)`)
	}
}

// savedBy gives the text that a button would put in the downloads folder.
func savedBy(gm *browser.Page, selector string) string {
	gm.Eval(`window.saved = "", HTMLAnchorElement.prototype.click = () => {},
		URL.createObjectURL = (blob) => (blob.text().then((text) => window.saved = text), ""), ""`)
	gm.Click(selector, "")
	gm.Wait(`window.saved !== ""`)
	return gm.Eval("window.saved")
}

func propose(gm *browser.Page, summary, amount string) {
	gm.Click("#propose-open", "")
	gm.Type("#propose [name=summary]", summary)
	gm.Type("#propose [name=reason]", "Rest is <i>slow</i>.")
	gm.Type("#propose [name=link]", "https://example.com/thread")
	gm.Choose("#propose-rule", "hits-rest")
	gm.Choose(`[data-rule=hits-rest] [data-sets=amount]`, amount)
	gm.Screenshot("rules-propose")
	gm.Click("#propose button", "Propose")
}

func TestTheTrackersRoundOnThePage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "thursday.toml")
	const written = "# Thursday's table.\r\nformat = 1\r\nextends = \"rm2\" # for now\r\n"
	if err := os.WriteFile(path, []byte(written), 0o600); err != nil {
		t.Fatal(err)
	}
	table := rulesParty(t, `new "`+path+`"`)
	gm := table.GM()
	gm.Go("/rules/decisions")
	plays := func(amount string) {
		t.Helper()
		if text := table.Do("rules show").Text(); !strings.Contains(strings.Join(strings.Fields(text), " "), "regain "+amount+" per hour") {
			t.Fatalf("the table does not play %s an hour:\n%s", amount, text)
		}
	}
	reloaded := func(selector, words string) {
		t.Helper()
		gm.Wait(`document.readyState === "complete" && !document.querySelector("dialog[open]") && document.body.dataset.live === "on"`)
		gm.See(selector, words)
	}
	for _, round := range []struct{ before, amount, version string }{{"1", "4", "v2"}, {"4", "6", "v3"}} {
		propose(gm, "Hits would come back faster.", round.amount)
		reloaded(".decision.proposed", "Rest is <i>slow</i>.")
		plays(round.before)
		gm.Click(".decision.proposed button", "Try it")
		gm.See(".decision.proposed", "We are trying this")
		plays(round.amount)
		gm.Screenshot("rules-trying")
		gm.Click(".decision.proposed button", "End the trial")
		gm.See(`#undo[title*="ends its trial"]`, "")
		plays(round.before)
		gm.Click(".decision.proposed button", "Accept")
		gm.Type("#decide [name=reason]", "It played well.")
		gm.Click("#decide button", "Accept")
		gm.See("#answer", round.amount+" per hour")
		gm.Click("#answer-yes", "")
		reloaded(".versions .ours", round.version)
		plays(round.amount)
	}

	propose(gm, "Rest would heal all.", "max /")
	gm.See("#propose .refusal", "cannot be recorded")
	gm.Choose(`[data-rule=hits-rest] [data-sets=amount]`, "9")
	gm.Type("#propose [name=summary]", "Rest would heal nine.\r")
	reloaded(".decision.proposed", "nine")
	gm.Click(".decision.proposed button", "Try it")
	gm.See(".decision.proposed", "We are trying this")
	gm.Click(".decision.proposed button", "Accept")
	gm.Choose("#decide [name=into]", "v2")
	gm.Click("#decide button", "Accept")
	gm.See(`#decide [name=into][aria-invalid="true"]`, "")
	gm.Click("#decide button", "Cancel")
	gm.Click(".decision.proposed button", "Reject")
	gm.Click("#decide button", "Reject")
	gm.Click("#answer-yes", "")
	reloaded(".decision.rejected", "nine")
	plays("6")

	saved := savedBy(gm, "#house-file")
	accepted := strings.Count(saved, `status = "accepted"`)
	if !strings.HasPrefix(saved, written) || accepted != 2 || !strings.Contains(saved, "[version.v3.rule.hits-rest]") {
		t.Errorf("the download is\n%s", saved)
	}
	if onDisk, _ := os.ReadFile(path); string(onDisk) != written {
		t.Errorf("the page wrote to the disk:\n%s", onDisk)
	}
}

func TestTheFirstProposalStartsHouseRules(t *testing.T) {
	table := rulesParty(t, "new rmu@draft-3+waking-recovery power_level=epic")
	gm := table.GM()
	gm.Go("/rules/decisions")
	propose(gm, "Hits would come back faster.", "max / 2")
	gm.See("#house-file", "house.toml")
	gm.See(".decision.rejected", "We are trying this")
	if text := table.Do("rules diff rmu@draft-3+waking-recovery power_level=epic").Text(); !strings.Contains(text, "just the same") {
		t.Errorf("proposing changed the rules: %s", text)
	}
}

func writeRules(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAPlaytesterOpensOneDraftAfterAnother(t *testing.T) {
	const third = "format = 1\r\nextends = 'rm2'\r\n[version.draft-2]\r\n[version.draft-3.rule.hits-rest]\r\namount = 3\r\n"
	const fourth = third + "[version.draft-4.rule.hits-rest]\r\namount = 4\r\n"
	table := rulesParty(t, "new rm2")
	gm := table.GM()
	open := func(text, told string) {
		gm.Go("/rules/editor")
		gm.See("#verdict", "just the same")
		path := writeRules(t, filepath.Join(t.TempDir(), "ashfall.toml"), text)
		gm.Do(chromedp.SetUploadFiles(chromedp.CSS("#house-open"), []string{path}))
		gm.See("#house-version", told)
		gm.Go("/rules/editor")
		gm.See("#house-name", "ashfall.toml")
		gm.See("#house-version", told)
		gm.Screenshot("rules-next-draft")
		if saved := savedBy(gm, "#house-save"); saved != text {
			t.Errorf("the editor saves %q", saved)
		}
		gm.Click("#house-adopt", "")
		gm.Click("#answer-yes", "")
	}
	open(third, "moves to draft-3")
	gm.See("#reference h1", "draft-3")
	open(fourth, "moves from draft-3 to draft-4")
	gm.See("#reference h1", "draft-4")
	gm.Go("/rules/decisions")
	gm.See("#house-file", "ashfall.toml")
	if saved := savedBy(gm, "#house-file"); saved != fourth {
		t.Errorf("the campaign keeps %q", saved)
	}
	table.Do("adopt @draft-2")
	open(fourth+"[version.draft-5]\r\n", "stays on draft-2")
	gm.See("#reference h1", "draft-2")
}

func TestProposingSaysWhatComesOfIt(t *testing.T) {
	const head = "format = 1\nextends = 'rm2'\n"
	path := writeRules(t, filepath.Join(t.TempDir(), "ashfall.toml"), head)
	table := rulesParty(t, `new "`+path+`"`)
	writeRules(t, path, head+"[rule.pp-sleep]\namount = 7\n")
	gm := table.GM()
	gm.Go("/rules/decisions")
	gm.Click("#propose-open", "")
	gm.See("#propose .parting", "stops following that file")
	gm.Type("#propose [name=summary]", "Walking would heal a hit.")
	gm.Choose("#propose-rule", "hits-rest")
	gm.Choose("#propose [name=per]", "2")
	gm.Click("#propose button", "Propose")
	gm.See("#propose .refusal", "For each: ")
	gm.Wait(`document.activeElement.name === "per" && document.activeElement.ariaInvalid === "true" &&
		document.querySelector("#propose .refusal").getBoundingClientRect().bottom < propose.getBoundingClientRect().bottom`)
	gm.Screenshot("rules-propose-refused")
	gm.Choose("#propose [name=per]", "2h")
	gm.Click("[data-rule=hits-rest] label", "While active")
	gm.Click("#propose button", "Propose")
	gm.See("#answer", "ashfall.toml has changed on this computer")
	gm.See("#answer", "7 per")
	gm.Screenshot("rules-propose-stale")
	gm.Click("#answer-yes", "")
	gm.See("#detached", "follows no file")
	gm.Click(".decision a", "See the change")
	gm.See("#result", "Hits while active")
	gm.See("[name=to]", "trying walking-heal-hit")
	gm.Go("/rules/decisions")

	gm.Click("#propose-open", "")
	gm.Miss("#propose .parting", "")
	gm.Type("#propose [name=name]", "Rough beds!")
	gm.Click("#propose summary", "")
	gm.Choose("#propose [name=change]", "condition.rough.penalty = 10")
	gm.Type("#propose [name=summary]", "Beds would matter.\r")
	gm.See("#answer", "a new condition, “rough”")
	gm.Click("#answer-yes", "")
	gm.See(".decision.proposed", "Beds would matter.")
	if text := table.Do("log").Text(); !strings.Contains(text, "This records rough-beds (proposed).") {
		t.Errorf("the log is %s", text)
	}
	text := table.Do(`adopt "` + path + `"`).Text()
	if !strings.Contains(text, "had recorded: walking-heal-hit (proposed) and rough-beds (proposed)") {
		t.Errorf("adopting the file says %s", text)
	}
}

func TestANewProposalIsBroughtIntoView(t *testing.T) {
	gm := browser.Serve(t, "new rmu@core").GM()
	gm.Go("/rules/decisions")
	propose(gm, "Rest would heal three.", "3")
	gm.See(".decision:focus-within", "Rest would heal three.")
	gm.Wait(`document.activeElement.getBoundingClientRect().bottom < innerHeight`)
}

func TestAcceptingANewDefaultMovesTheTable(t *testing.T) {
	path := writeRules(t, filepath.Join(t.TempDir(), "my rules.toml"), "format = 1\nextends = 'rm2'\n"+
		"decision.once = {topic = 'pp', status = 'proposed', summary = 'Once a day.', change.option.pp_once_a_day.default = 'on'}\n")
	table := rulesParty(t, `new "`+path+`"`)
	gm := table.GM()
	gm.Go("/rules/decisions")
	gm.Click(".decision button", "Accept")
	gm.Type("#decide [name=reason]", "It closes a hole.\r")
	gm.See("#answer", "from “off” to “on”")
	gm.Click("#answer-yes", "")
	gm.See(".decision.accepted", "Verdict: It closes a hole.")
	if status := table.Do("status").Text(); !strings.Contains(status, "pp_once_a_day=on") {
		t.Errorf("the table plays %s", status)
	}
}

func TestAnUndoneVersionIsOfferedAgain(t *testing.T) {
	path := writeRules(t, filepath.Join(t.TempDir(), "ours.toml"), "format = 1\nextends = 'rm2'\n"+
		"decision.fast = {topic = 'hits', status = 'proposed', summary = 'Fast.', change.rule.hits-rest.amount = 3}\n[version.draft-2]\n")
	gm := rulesParty(t, `new "`+path+`"`).GM()
	gm.Go("/rules/decisions")
	for range 2 {
		gm.Wait(`document.querySelector("#decide [name=into]").value === "draft-3"`)
		gm.Click(".decision.proposed button", "Accept")
		gm.Click("#decide button", "Accept")
		gm.Click("#answer-yes", "")
		gm.Wait(`document.querySelector("#decide [name=into]").value === "draft-4" && !document.querySelector("dialog[open]")`)
		gm.Click("#undo", "")
	}
	gm.Wait(`document.querySelector("[data-rule=hits-rest] [data-sets=amount]").value === "1"`)
}

func TestTheEditorFollowsTheTablesRulesAndKeepsItsDraft(t *testing.T) {
	const head = "format = 1\nextends = 'rm2'\nname = 'Ours'\n"
	table := rulesParty(t, `new "`+writeRules(t, filepath.Join(t.TempDir(), "ours.toml"), head)+`"`)
	gm := table.GM()
	gm.Go("/rules/editor")
	gm.See("#verdict", "just the same")
	holds := func(words string, want bool) {
		t.Helper()
		gm.Wait(fmt.Sprintf(`document.getElementById("house-text").value.includes(%q) === %t`, words, want))
	}
	other := gm.Beside(table.URL + "/?token=" + table.Token)
	other.Go("/rules/decisions")
	propose(other, "Rest would heal three.", "3")
	holds("Rest would heal three.", true)
	table.Do("undo")
	holds("Rest would heal three.", false)

	gm.Choose("#house-text", head+"# To think about.\n")
	table.Do("redo")
	holds("Rest would heal three.", true)
	holds("# To think about.", true)
	gm.Miss("#house-overtaken", "")

	gm.Choose("#house-text", strings.Replace(head, "Ours", "Mine", 1))
	table.Do(`adopt "` + writeRules(t, filepath.Join(t.TempDir(), "ours.toml"), strings.Replace(head, "Ours", "Theirs", 1)) + `"`)
	for range 2 {
		gm.See("#house-overtaken", "adopting it drops those changes")
		holds("Mine", true)
		gm.Go("/rules/editor")
	}
	gm.Click("#house-revert", "")
	gm.Click("#answer-yes", "Discard")
	holds("Theirs", true)
	gm.Miss("#house-overtaken", "")
}

func TestOurOwnHistoryIsThereToReadAndToBuildOn(t *testing.T) {
	table := rulesParty(t, `new "`+writeRules(t, filepath.Join(t.TempDir(), "ours.toml"), "format = 1\nextends = 'rm2'\n"+
		"[version.v1]\n[version.v2.rule.hits-rest]\namount = 3\n[decision.fast]\ntopic = 'hits'\nstatus = 'accepted'\n"+
		"version = 'v2'\nsummary = 'Fast.'\nchange.rule.hits-rest.amount = 3\n")+`"`)
	gm := table.GM()
	gm.Go("/rules/decisions")
	gm.Click(".decision a", "See the change")
	gm.See("#result", "3 per hour")
	gm.Miss("#adopt", "")
	gm.Wait(`document.readyState === "complete"`)
	gm.Choose("[name=from]", "@v2")
	gm.See("#result", "just the same")

	table.Do("adopt rm2")
	gm.Go("/rules/decisions")
	propose(gm, "Rest would heal five.", "5")
	gm.Click("#answer-yes", "")
	gm.See(".decision.proposed", "five")
	gm.See(".decision.accepted", "Fast.")
}

func TestOnlyAChangeInPlayIsNewsForAPlayer(t *testing.T) {
	table := rulesParty(t, "new rm2")
	gm := table.GM()
	gm.Go("/rules/decisions")
	propose(gm, "Rest would heal three.", "3")
	gm.See(".decision:focus-within", "Rest would heal three.")
	player := table.Player("Ila")
	player.See("#own", "Ila")
	player.Miss("#news", "The rules have changed")
	gm.Click(".decision.proposed button", "Try it")
	player.See("#news", "3 per hour")
}

func TestAnOldCampaignOffersTheCorrectionsUntilTheGMChooses(t *testing.T) {
	for _, choice := range []string{"Take the corrections", "Keep our copy"} {
		t.Run(choice, func(t *testing.T) {
			table := browser.ServeFolder(t)
			begin(t, table, "Moria")
			old := must(os.ReadFile("../../app/campaign/testdata/format-1/campaign.recoup"))
			writeRules(t, filepath.Join(table.Folder, "Bree.recoup"), string(old))
			gm := table.GM()
			gm.Go("/start")
			gm.Click("button", "Open Bree")
			gm.See("#played-later", "Bree")
			for range 2 {
				gm.Go("/rules")
				gm.See("#notices", "has since corrected")
			}
			gm.Screenshot("rules-corrections")
			gm.Click("#notices button", choice)
			gm.Miss("#notices", "corrected")
			gm.Go("/rules")
			gm.See("#reference h1", "trying hardy")
			gm.Miss("#notices", "corrected")
		})
	}
}
