package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestADialogLeftOpenForSomeoneWhoWasRemovedHitsNobody(t *testing.T) {
	table := browser.Serve(t, "new rm2", "add Orc hits=30 --monster", "add Orc-1 hits=40 --monster")
	gm := table.GM()
	gm.AllowFailedRequests()
	gm.Click(cardOf("Orc")+".more", "")
	gm.See("#critical", "")
	table.Do("remove Orc")
	gm.Type("#critical-hits", "7\r")
	gm.See("#sheet .refusal", "no longer in the campaign")
	gm.Click("[data-close]", "")
	gm.See(cardOf("Orc-1"), "40/40")
}

func TestACrossTakesOffOneConditionOfSeveral(t *testing.T) {
	table := smallTable(t, "damage Brann 0 --penalty 20:3 --stun 2:25", "damage Brann 0 --penalty 10:5 --stun 1")
	gm := table.GM()
	for _, text := range [][2]string{{"(-50)", "(-25)"}, {"-20", "-10"}} {
		gm.Wait(settled)
		gm.Click(cardOf("Brann")+".remarks button", text[0])
		gm.Miss(cardOf("Brann")+".remarks button", text[0])
		gm.See(cardOf("Brann")+".remarks button", text[1])
	}
}

func TestNewInitiativeIsOneStepAndLeavesOutThoseWhoFled(t *testing.T) {
	table := smallTable(t, "initiative Brann=20 Aria=10 Orc-1=5", "initiative Orc-1 none", "next",
		"mark Aria shielded --bonus 25 --until-turn Aria", "next")
	gm := table.GM()
	gm.Click("button", "Initiative…")
	gm.See(".roll", "left the fight")
	gm.Type(rollOf("Aria"), "25\r30\r")
	gm.Click("[data-finish]", "")
	gm.Miss("#sheet", "")
	gm.See("#fight [aria-current]", "Brann 30")
	gm.See(cardOf("Aria"), "shielded")

	gm.Click("button", "Initiative…")
	gm.Click("#roll-all button", "Roll the monsters")
	gm.See("#fight", "Orc-2")
	gm.Miss("#fight", "Orc-1")
	table.Do("undo", "undo")
	gm.See("#fight", "Aria 10")
	gm.See("#fight", "Brann 20")
}

func TestEnterIsAnAttackWhereTheGameHasDefence(t *testing.T) {
	table := browser.Serve(t, "new dicemob", "add Troll size=large defense=6 --monster", "add Wren hits=20 defense=2")
	gm, wren := table.GM(), table.Player("Wren")
	gm.Type(cardOf("Troll")+".amount [required]", "10\r")
	gm.See(cardOf("Troll"), "36/40")
	gm.Type(cardOf("Troll")+".amount [required]", "10x")
	gm.See(cardOf("Troll"), "26/40")
	wren.Type("#amount", "5\r")
	wren.See("#own", "17/20")
}

func TestASpellReachesAPhoneOnceItIsTaught(t *testing.T) {
	table := smallTable(t, "remedy knit heal=3 cost=1", "remedy redleaf heal=2", "give Aria redleaf")
	gm, aria := table.GM(), table.Player("Aria")
	aria.See("#uses", "Redleaf")
	aria.Miss("#uses", "Knit")
	gm.Click("button", "Herbs…")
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
