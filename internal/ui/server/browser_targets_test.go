package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestABlowBegunOnSomeoneWhoIsThenRemovedHitsNobody(t *testing.T) {
	table := browser.Serve(t, "new rm2", "add Orc hits=30 --monster", "add Orc-1 hits=40 --monster", "add Aria hits=9")
	gm := table.GM()
	for _, field := range []string{"#blow-amount", boxOf("Orc")} {
		showDetails(gm, "Orc")
		gm.Type(field, "1")
		table.Do("remove Orc")
		gm.Miss(cardOf("Orc"), "")
		gm.Wait(`document.querySelector("#character h2")?.textContent !== "Orc"`)
		gm.Press("7\r")
		gm.Wait(settled)
		table.AwaitCommand("remove Orc")
		table.Do("undo")
	}

	// A page that has not heard of it yet still has the form.
	showDetails(gm, "Orc")
	gm.SetOffline(true)
	gm.Type("#blow-amount", "7\r")
	table.Do("remove Orc")
	gm.SetOffline(false)
	gm.See(".refusal", "no longer in the campaign")
	gm.See(cardOf("Orc-1"), "40/40")
}

func TestACrossTakesOffOneConditionOfSeveral(t *testing.T) {
	table := smallTable(t, "damage Brann 0 --penalty 20:3 --stun 2:25", "damage Brann 0 --penalty 10:5 --stun 1")
	gm := table.GM()
	showDetails(gm, "Brann")
	for _, text := range [][2]string{{"(-50)", "(-25)"}, {"-20", "-10"}} {
		gm.Wait(settled)
		gm.Click(`#under button[aria-label*="`+text[0]+`"]`, "")
		gm.Miss(tagOf("Brann", text[0]), "")
		gm.Miss(`#under button[aria-label*="`+text[0]+`"]`, "")
		gm.See(tagOf("Brann", text[1]), "")
	}
}

func TestNewInitiativeIsOneStepAndLeavesOutThoseWhoFled(t *testing.T) {
	table := smallTable(t, "initiative Brann=20 Aria=10 Orc-1=5", "initiative Orc-1 none", "next",
		"mark Aria shielded --bonus 25 --until-turn Aria", "next")
	gm := table.GM()
	openTotals(gm)
	gm.See(".roll", "left the fight")
	gm.Type(rollOf("Aria"), "25\r30\r")
	gm.Click("#rolls-done", "")
	gm.Miss("#sheet", "")
	gm.See(hasTheTurn, "30 Brann")
	gm.See(cardOf("Aria"), "Shielded")

	openInitiative(gm)
	gm.See("#blanks-1:checked", "")
	gm.Click("#rolls-done", "")
	gm.Wait(turnOrder + `.includes("Orc-2")`)
	gm.See(cardOf("Orc-1")+".init", "–")
	table.Do("undo", "undo")
	orderIs(gm, "Brann 20, Aria 10")
}

func TestEnterIsAnAttackWhereTheGameHasDefence(t *testing.T) {
	table := browser.Serve(t, "new dicemob", "add Troll size=large defense=6 --monster", "add Wren hits=20 defense=2")
	gm, wren := table.GM(), table.Player("Wren")
	gm.Type(boxOf("Troll"), "10\r")
	gm.See(cardOf("Troll"), "36/40")
	showDetails(gm, "Troll")
	gm.Type("#blow-amount", "10")
	gm.Click("#blow button", "Ignore defence")
	gm.See(cardOf("Troll"), "26/40")
	wren.Type("#amount", "5\r")
	wren.See("#own", "17/20")
}

func TestASpellReachesAPhoneOnceItIsTaught(t *testing.T) {
	table := smallTable(t, "remedy knit heal=3 cost=1", "remedy redleaf heal=2", "give Aria redleaf")
	gm, aria := table.GM(), table.Player("Aria")
	aria.See("#uses", "Redleaf")
	aria.Miss("#uses", "Knit")
	showAdding(gm, "Healing")
	gm.Click(`[aria-label="Teach knit"]`, "")
	gm.See("#remedies-sheet", "known by Aria")
	aria.See("#uses", "Knit")
}

func TestTheFormAsksForTheStatThatDecidesDeath(t *testing.T) {
	for ruleset, stat := range map[string]string{"rm2": "co_stat", "rmu@core": "body_bonus"} {
		gm := browser.Serve(t, "new "+ruleset).GM()
		gm.Click("button", "Add the first character")
		gm.See(`label:has([name="`+stat+`="][aria-required])`, "It decides when they die.")
	}
}
