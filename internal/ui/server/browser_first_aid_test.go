package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestOwedRollsFirstAidAndTheRecoveryRollByClicks(t *testing.T) {
	table := firstAidTable(t)
	gm, aria := table.GM(), table.Player("Aria")
	gm.See(tagOf("Aria", "busy with pressure"), "")
	aria.See(".prompt", "endurance")
	fits(t, gm, "first-aid")
	aria.Picture("first-aid-phone")

	aria.Type(`.prompt [name="--rolled"]`, "20\r")
	gm.See(cardOf("Aria"), "Fatigue")
	gm.Type(promptOf("Brann")+`[name="--rolled"]`, "90\r")
	gm.Miss(promptOf("Brann"), "")

	showDetails(gm, "Brann")
	gm.Click("#under button", "Reopen")
	gm.See(tagOf("Brann", "bleeding 3 a round"), "")
	aria.Click("#stop button", "Break off pressure")
	gm.Miss(tagOf("Aria", "busy"), "")

	// 84 + 10 + 6 + 25 - 30 is 95, so 4 days, times 5.
	gm.Click("#under button", "Treat")
	gm.Click("#care-absolute", "")
	fits(t, gm, "recovery-roll")
	gm.Type(`[data-command="treat"] [name="--rolled"]`, "84\r")
	gm.See(cardOf("Brann"), "20 days")
}

func TestTreatRollsWithNothingFilledIn(t *testing.T) {
	gm := browser.Serve(t, "new rmss-book track_exhaustion=on --seed 1", "add Aria hits=42 co_bonus=2 co_stat=70 first_aid=60",
		"add Brann hits=88 co_bonus=5 co_stat=90", "counter Aria wand 3", "damage Brann 20 b7 -10 muscle", "initiative Aria=20 Brann=10",
		"use Aria first-aid --on Brann --rolled 70").GM()
	gm.See(cardOf("Brann"), "5/round, held")
	fits(t, gm, "first-aid-rmss")
	gm.See(tagOf("Brann", "untreated"), "")
	showDetails(gm, "Brann")
	gm.Click("#under button", "Treat")
	gm.Click(`[data-command="treat"] button`, "Treat")
	gm.Miss(tagOf("Brann", "untreated"), "")
	showDetails(gm, "Aria")
	gm.Click("#counter-wand .full", "")
	gm.See("#latest", "1 wand")
}

func TestDiceMobAsksWhetherARemedyIsNatural(t *testing.T) {
	gm := browser.Serve(t, "new dicemob", "add Wren size=medium").GM()
	showAdding(gm, "Healing")
	gm.Type("#remedy-name", "poultice")
	gm.Type(`#prescribing [name="heal="]`, "3\r")
	gm.Wait(`document.activeElement.name === "natural="`)
	fits(t, gm, "natural")
	gm.Choose(`#prescribing [name="natural="]`, "Natural")
	gm.Click("#prescribing button", "Save")
	gm.See("#remedies-sheet .listed", "natural")
}
