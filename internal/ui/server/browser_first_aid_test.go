package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestOwedRollsFirstAidAndTheRecoveryRollByClicks(t *testing.T) {
	table := firstAidTable(t)
	gm, aria := table.GM(), table.Player("Aria")
	gm.See(cardOf("Aria"), "busy with pressure")
	aria.See("#use-endurance", "")
	fits(t, gm, "first-aid")
	aria.Picture("first-aid-phone")

	aria.Type("#rolled-endurance", "20\r")
	gm.See(cardOf("Aria"), "fatigue")
	gm.Type(cardOf("Brann")+`.quick [name="--rolled"]`, "90\r")
	gm.Miss(cardOf("Brann")+".quick", "")

	gm.Click(cardOf("Brann")+".tag", "Reopen")
	gm.See(cardOf("Brann"), "bleeding 3 a round")
	aria.Click("#stop button", "Break off pressure")
	gm.Miss(cardOf("Aria"), "busy")

	// 84 + 10 + 6 + 25 - 30 is 95, so 4 days, times 5.
	gm.Click(cardOf("Brann")+".tag", "untreated")
	gm.Choose(`[data-command="treat"] [name="--care"]`, "absolute")
	fits(t, gm, "recovery-roll")
	gm.Type(`[data-command="treat"] [name="--rolled"]`, "84\r")
	gm.See(cardOf("Brann"), "20 days left")
}

func TestTreatRollsWithNothingFilledIn(t *testing.T) {
	gm := browser.Serve(t, "new rmss-book track_exhaustion=on --seed 1", "add Aria hits=42 co_bonus=2 co_stat=70 first_aid=60",
		"add Brann hits=88 co_bonus=5 co_stat=90", "counter Aria wand 3", "damage Brann 20 b7 -10 muscle", "initiative Aria=20 Brann=10",
		"use Aria first-aid --on Brann --rolled 70").GM()
	gm.See(cardOf("Brann"), "bleeding 5 held")
	fits(t, gm, "first-aid-rmss")
	gm.Click(cardOf("Brann")+".tag", "untreated")
	gm.Click(`[data-command="treat"] button`, "Treat")
	gm.Miss(cardOf("Brann"), "untreated")
	gm.Click(cardOf("Aria")+".pips .full", "")
	gm.See("#log", "1 wand")
}

func TestDiceMobAsksWhetherARemedyIsNatural(t *testing.T) {
	gm := browser.Serve(t, "new dicemob", "add Wren size=medium").GM()
	gm.Click("button", "Herbs…")
	gm.Type("#remedy-name", "poultice")
	gm.Type(`#prescribing [name="heal="]`, "3\r")
	gm.Wait(`document.activeElement.name === "natural="`)
	fits(t, gm, "natural")
	gm.Choose(`#prescribing [name="natural="]`, "Natural")
	gm.Click("#prescribing button", "Save")
	gm.See("#remedies-sheet .listed", "natural")
}
