package server_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

const offered = "#result:not([inert]) #adopt"

func wantText(t *testing.T, table *browser.Table, line, words string) {
	t.Helper()
	if text := strings.Join(strings.Fields(ansi.Strip(table.Do(line).Text())), " "); !strings.Contains(text, words) {
		t.Errorf("%s does not say %q:\n%s", line, words, text)
	}
}

func TestAReadyMadeRuleIsTickedOnChangedAndTickedOff(t *testing.T) {
	table := rulesParty(t, "new rmu@core power_level=epic")
	gm := table.GM()
	gm.Go("/rules/house")
	gm.See("#result", "We play Rolemaster Unified, Core Law")
	gm.Miss("label", "Safe havens")
	gm.Miss("label", "Hours to refill")
	gm.Click("label", "Steady power")
	gm.Type(`[name="hours_to_refill="]`, "0")
	gm.See("#result .refusal", "hours to refill must be from 1 to 1000, not 0")
	gm.Type(`[name="hours_to_refill="]`, "4")
	gm.See(".effect", "full in 4 h")
	gm.Click(offered, "")
	gm.See("label", "Steady power We play this")
	gm.See("#result", "We play Our house rules")
	wantText(t, table, "rest 1h", "Ila regains 10 power points")

	gm.Type(`[name="hours_to_refill="]`, "8")
	gm.Click(offered, "")
	table.AwaitCommand("option hours_to_refill=8")
	wantText(t, table, "rest 1h", "Ila regains 5 power points")
	table.Do("undo", "undo")
	gm.Wait(`document.querySelector('[name="hours_to_refill="]').value === "4"`)

	gm.Click("label", "Steady power")
	gm.Click(offered, "")
	gm.See("#result", "We play Rolemaster Unified, Core Law")
	wantText(t, table, "rules diff rmu@core power_level=epic", "just the same")
}

func TestReadyMadeRulesGoBesideTheTablesOwn(t *testing.T) {
	const own = "format = 1\r\nextends = 'rm2'\r\n[rule.hits-active]\r\namount = 2\r\n"
	table := rulesParty(t, `new "`+writeRules(t, filepath.Join(t.TempDir(), "ours.toml"), own)+`"`)
	gm := table.GM()
	gm.Go("/rules/house")
	gm.Click("label", "Healing by dice")
	gm.See("#result .refusal", "“Healing by dice” changes something that your own house rules change too")
	gm.Click("label", "Healing by dice")
	gm.Click("label", "A third pool")
	gm.Click("label", "Forced marches")
	gm.See("#result .refusal", "“Exhaustion” and “Forced marches” change the same thing")
	gm.Click("label", "A third pool")
	gm.See("#result", "stops following it")
	gm.Click(offered, "")
	gm.See("label", "Forced marches We play this")
	gm.Click("label", "Forced marches")
	gm.Click("label", "On the ropes")
	gm.See("#result .refusal", "exhaustion points")
	gm.Miss("#adopt", "")

	gm.Go("/rules/editor")
	if saved := savedBy(gm, "#house-save"); !strings.HasPrefix(saved, own) || !strings.Contains(saved, "[drain.marching]\r\n") {
		t.Errorf("the file is %q", saved)
	}
}

func TestFifthEditionHasItsOwnReadyMadeRules(t *testing.T) {
	table := browser.Serve(t, "new 5e@2014", "add Ann hits=44")
	table.BlockStorage()
	gm := table.GM()
	gm.Click("nav a", "Rules")
	gm.Click("nav a", "House rules")
	gm.Click("label", "Exhausted by dropping")
	gm.Miss("label", "power points")
	gm.Click(offered, "")
	gm.See("label", "We play this")
	wantText(t, table, "damage Ann 44", "exhaustion")
	wantText(t, table, "rules show", "2014")
}

func TestAProposalLeavesOutWhatIsFoldedAway(t *testing.T) {
	table := rulesParty(t, "new rm2")
	gm := table.GM()
	gm.Go("/rules/decisions")
	gm.Click("#propose-open", "")
	gm.Click("#propose summary", "")
	gm.Choose("#propose [name=change]", "round.length = 3s")
	gm.Click("#propose summary", "")
	gm.Type("#propose [name=summary]", "We should talk about rounds.\r")
	gm.See("#answer", "This changes no rule")
	gm.Click("#answer-yes", "")
	gm.See(".decision.proposed", "talk about rounds")
	if saved := savedBy(gm, "#house-file"); strings.Contains(saved, "3s") {
		t.Errorf("the file is\n%s", saved)
	}
}

func TestTheRulesPageStartsWithWhatMattersMost(t *testing.T) {
	gm := browser.Serve(t, "new 5e@2024").GM()
	gm.Go("/rules")
	gm.See("#contents li:first-child", "Rests")
	gm.See("#section-pools li", "Hit dice.")
	gm.Miss(".reason", "")
	gm.Click("label", "Show reasons")
	gm.See(".reason", "")
}

func TestTheOptionsOfOtherRulesUpdateTheDifferences(t *testing.T) {
	table := rulesParty(t, "new rmu@draft-2")
	gm := table.GM()
	gm.Go("/rules/change?to=rmu@draft-3")
	gm.See("#result", "→ 10% of max per 2 h")
	gm.Choose(`[name="power_level="]`, "epic")
	gm.See("#result", "→ 25% of max per 2 h")
	gm.Click(offered, "")
	gm.Click("#answer-yes", "")
	gm.See("#reference", "you regain 25% of max per 2 h")

	// The form shows the options that the table would bring with it.
	gm.Go("/rules/change?to=rmu@core")
	gm.Wait(`document.querySelector('[name="power_level="]').value === "epic"`)
	table.Do("option power_level=heroic")
	gm.Wait(`document.querySelector('[name="power_level="]').value === "heroic"`)
}
