package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestAnEncounterIsPreparedByFormAndStartsWithOneButton(t *testing.T) {
	table := smallTable(t, "bestiary save Orc-1", "remove Orc-all")
	gm, aria := table.GM(), table.Player("Aria")
	showAdding(gm, "Foes")
	gm.Click("#details button", "Prepare an encounter")
	gm.Type("#encounter-name", "The ford")
	gm.Type(`.pack [aria-label="Foe"]`, "Orc")
	gm.Type(`.pack [aria-label="How many"]`, "3\r")
	gm.See("#foes-sheet .listed", "The ford")
	fits(t, gm, "encounters")

	for range 2 {
		showAdding(gm, "Foes")
		gm.Click(`[aria-label="Start The ford"]`, "")
		gm.Wait(turnOrder + `.includes("Orc-3")`)
		gm.Miss("#foes-sheet", "")
		aria.Type("#own-roll", "20\r")
		gm.Wait(turnOrder + `.includes("Aria")`)
		aria.Miss("#roll", "")
		table.Do("kill monsters")
		gm.Click("button", "End and clear")
		gm.Miss("#roster .foe", "")
	}
}

func TestACriticalByKeyboardAloneIsOneUndo(t *testing.T) {
	table := smallTable(t, "initiative Aria 9", "initiative Brann 12")
	gm := table.GM()
	gm.See("#character h2", "Brann")
	gm.Press("b18\t3\t2\t15\r")
	gm.See(cardOf("Brann"), "70/88")
	for _, words := range []string{"bleeding 3 a round", "stunned for 2 rounds", "-15, untreated"} {
		gm.See(tagOf("Brann", words), "")
	}
	gm.See("#under", "Stun")
	gm.Wait(settled)
	gm.Press("u")
	gm.See(cardOf("Brann"), "88/88")
	gm.Miss(cardOf("Brann")+".tag", "")
	gm.Miss("#under", "")

	table.Do("redo")
	gm.Click(`#under [aria-label^="End: bleeding"]`, "")
	gm.Miss(tagOf("Brann", "bleeding"), "")
	gm.See(tagOf("Brann", "stunned"), "")
}

func TestSixCharactersAndTwelveFoesFitALaptop(t *testing.T) {
	table := browser.Serve(t, "new rmss", "add Hero hits=40/60 pp=5/20 co_stat=70 co_bonus=3 realm_bonus=4 --count 6",
		"add Skeleton hits=45 co_stat=50 co_bonus=0 --monster --count 12", "initiative party,monsters",
		"damage Hero-2 5 --bleed 2 --stun 1", "damage Skeleton-11 20")
	gm := table.GM()
	fits(t, gm, "crowd")
	gm.Wait(`document.querySelectorAll("#roster > .line").length === 18`)
	const cutOff = `[...document.querySelectorAll("#roster > *")].filter(row => {
		const name = row.querySelector(".name bdi"), foot = Math.min(innerHeight, row.closest(".stage").getBoundingClientRect().bottom);
		return row.getBoundingClientRect().bottom > foot || name.scrollWidth > name.clientWidth;
	}).map(row => row.ariaLabel)`
	if names := gm.Eval(cutOff); names != "" {
		t.Errorf("cut off: %s", names)
	}
}

func TestAFightLeftOpenOffersItsEnd(t *testing.T) {
	gm := smallTable(t, "camp 8h --ambush 1h", "initiative Aria 9").GM()
	gm.Miss("#stale-fight", "")
	gm.Type("#line", "wait 1h\r")
	gm.Click("#stale-fight button", "End the fight")
	gm.See("#broken-night", "Resume the night")
}

func TestFifthEditionByTaps(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024 --seed 1", "add Ann hits=10/44 level=5 con_mod=2 hit_die=10 slot1=2",
		"add Borin hits=20 level=2")
	gm, ann := table.GM(), table.Player("Ann")
	ann.Click(".marks button.full[value*=slot1]", "")
	gm.See(cardOf("Ann")+`[aria-label$="1 of 2"]`, "")
	table.Do("rest 1h")
	ann.See("#own", "short rest")
	for _, hits := range []string{"18/44", "26/44"} {
		ann.Type(`#use-hit-die [name="--rolled"]`, "6\r")
		ann.See("#own", hits)
		ann.Wait(settled)
	}
	fits(t, ann, "5e-phone")

	table.Do("damage Ann 30")
	gm.Click("#character summary", "Death save")
	gm.Type("#rolled-death-save", "4\r")
	ann.See("#own", "●○○")
	fits(t, ann, "5e-phone-dying")

	showAdding(gm, "Foes")
	gm.Type("#search", "warhorse skel")
	gm.See("#found", "Warhorse Skeleton")
	gm.Miss("#found", "Aboleth")
	gm.Click(`[aria-label="Add Warhorse Skeleton"]`, "")
	gm.See(cardOf("Warhorse Skeleton"), "22/22")
	fits(t, gm, "5e")
}

func TestTheFallenCanBeClearedAfterTheFightHasEnded(t *testing.T) {
	table := smallTable(t, "initiative Aria 9", "damage Orc-1 25")
	gm := table.GM()
	gm.Miss("#fallen", "")
	gm.Click("button", "End fight")
	gm.See("#fallen", "A foe is down")
	fits(t, gm, "fallen")
	gm.Click("#fallen button", "Clear the fallen")
	gm.Miss(cardOf("Orc-1"), "")
	gm.Miss("#fallen", "")
	gm.See(cardOf("Orc-2"), "20/20")
}
