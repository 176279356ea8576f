package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestNextTurnStaysWhereItIsWhenAMonsterFalls(t *testing.T) {
	table := smallTable(t, "initiative Aria 9", "initiative Orc-all 5")
	gm := table.GM()
	const place = `document.getElementById("next").getBoundingClientRect().x`
	gm.See("#next", "Orc-1")
	before := gm.Eval(place)
	table.Do("kill Orc-1")
	gm.See("#situation", "End and clear")
	gm.See("#next", "Orc-2")
	if after := gm.Eval(place); after != before {
		t.Errorf("it moved from %s to %s", before, after)
	}
}

func TestEnterPassesOverAnEmptyRoll(t *testing.T) {
	gm := smallTable(t, "invite Aria").GM()
	openInitiative(gm)
	gm.See(rollOf("Aria")+":focus", "")
	gm.Press("\r7\r")
	gm.See("#rolls-done:focus", "")
	gm.Press("\r")
	gm.See(cardOf("Brann")+".init", "7")
	gm.See("#unrolled", "No initiative yet for Aria.")
}

func TestTheBarTakesAWholeNameWithoutQuotes(t *testing.T) {
	gm := smallTable(t, `add "Mira Stormwind" hits=30`, `add "Aria 2" hits=9 --monster`).GM()
	gm.Type("#line", "damage mira stormwind 5\r")
	gm.See(cardOf("Mira Stormwind"), "25/30")
	gm.Type("#line", "damage Aria 2\r")
	gm.See(cardOf("Aria"), "40/42")
}

func TestAddingMarksWhatTheRulesNeed(t *testing.T) {
	gm := browser.Serve(t, "new rmss-book").GM()
	showAdding(gm, "Character")
	marked := gm.Eval(`[...newcomer.querySelectorAll("[aria-required]")].map(field => field.name)`)
	if marked != "hits=,co_bonus=,co_stat=" {
		t.Errorf("these are marked: %s", marked)
	}
}

func TestAFifthEditionPhoneInAFight(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Mae hits=20/30 level=3", "add Bo hits=20", "add Pip hits=9", "mark Mae concentrating")
	gm, mae := table.GM(), table.Player("Mae")
	gm.Click(cardOf("Mae")+".pips .full", "")
	gm.See(".refusal", "after a short rest")
	table.Do("rest 1h")
	mae.See("#timely", "Hit die")
	table.Do("initiative party 10")
	mae.Miss("#timely", "Hit die")
	table.Do("damage Mae 7")
	mae.See(".prompt", "10")
	table.Do("stun Bo 1")
	mae.See("#companions", "Stun")
	table.Do("damage Pip 9")
	mae.See("#use-stabilise", "Stabilise")
}
