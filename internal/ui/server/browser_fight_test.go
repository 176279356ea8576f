package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestAnEncounterIsPreparedByFormAndStartsInTwoClicks(t *testing.T) {
	table := smallTable(t, "bestiary save Orc-1", "remove Orc-all")
	gm, aria := table.GM(), table.Player("Aria")
	gm.Click("button", "Encounters…")
	gm.Click("#prepare summary", "")
	gm.Type("#encounter-name", "The ford")
	gm.Type("#pack-0", "Orc")
	gm.Type("#pack-count-0", "3\r")
	gm.See("#foes-sheet .listed", "The ford")
	fits(t, gm, "encounters")
	gm.Click("[data-close]", "")

	for range 2 {
		gm.Click("button", "Encounters…")
		gm.Click("#sheet button", "Start")
		gm.See("#fight", "Orc-3")
		gm.Miss("#sheet", "")
		aria.Type("#own-roll", "20\r")
		gm.See("#fight", "Aria")
		aria.Miss("#roll", "")
		table.Do("kill monsters")
		gm.Click("button", "End and clear")
		gm.Miss("#monsters .card", "")
	}
}

func TestACriticalByKeyboardAloneIsOneUndo(t *testing.T) {
	table := smallTable(t, "initiative Aria 9", "initiative Brann 12")
	gm := table.GM()
	gm.Press("c18m")
	gm.Wait(`document.activeElement.value === "18" && document.activeElement.id === "critical-hits"`)
	gm.Press("\t3\t2\t\tcracked rib\t15\r")
	gm.Miss("#sheet", "")
	for _, words := range []string{"70/88", "bleeding 3 a round", "stunned for 2 rounds", "cracked rib -15"} {
		gm.See(cardOf("Brann"), words)
	}
	gm.See("#under", "Brann’s turn: ")
	gm.See("#under", "stunned")
	gm.Wait(settled)
	gm.Press("u")
	gm.See(cardOf("Brann"), "88/88")
	gm.Miss(cardOf("Brann")+".remarks", "")

	table.Do("redo")
	gm.Click(cardOf("Brann")+".remarks button", "bleeding")
	gm.Miss(cardOf("Brann"), "bleeding")
	gm.See(cardOf("Brann"), "stunned")
}

func TestSixCharactersAndTwelveFoesFitALaptop(t *testing.T) {
	table := browser.Serve(t, "new rmss", "add Hero hits=40/60 pp=5/20 co_stat=70 co_bonus=3 realm_bonus=4 --count 6",
		"add Skeleton hits=45 co_stat=50 co_bonus=0 --monster --count 12", "initiative party,monsters",
		"damage Hero-2 5 --bleed 2 --stun 1", "damage Skeleton-11 20")
	gm := table.GM()
	fits(t, gm, "crowd")
	const cutOff = `[...document.querySelectorAll(".card")].filter(card => {
		const name = card.querySelector("h3");
		return card.getBoundingClientRect().bottom > innerHeight || name.scrollWidth > name.clientWidth;
	}).map(card => card.ariaLabel)`
	if names := gm.Eval(cutOff); names != "" {
		t.Errorf("cut off: %s", names)
	}
}

func TestAFightLeftOpenOffersItsEnd(t *testing.T) {
	gm := smallTable(t, "camp 8h --ambush 1h", "initiative Aria 9").GM()
	gm.Miss("#stale-fight", "")
	gm.Click(".tools button", "Hour")
	gm.Click("#stale-fight button", "End the fight")
	gm.See("#broken-night", "Resume the night")
}

func TestFifthEditionByTaps(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024 --seed 1", "add Ann hits=10/44 level=5 con_mod=2 hit_die=10 slot1=2",
		"add Borin hits=20 level=2")
	gm, ann := table.GM(), table.Player("Ann")
	ann.Click(".pips button.full[value*=slot1]", "")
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
	gm.See(cardOf("Ann")+".quick", "Death save")
	gm.Type(cardOf("Ann")+".quick input:not([type=hidden])", "4\r")
	ann.See("#own", "●○○")
	fits(t, ann, "5e-phone-dying")

	gm.Click("button", "Encounters…")
	gm.Type("#search", "warhorse skel")
	gm.Miss("#foes-sheet .listed", "Aboleth")
	gm.Click(`[aria-label="Add Warhorse Skeleton"]`, "")
	gm.See(cardOf("Warhorse Skeleton"), "22/22")
	fits(t, gm, "5e")
}

func TestTheFallenCanBeClearedAfterTheFightHasEnded(t *testing.T) {
	table := smallTable(t, "initiative Aria 9", "damage Orc-1 25")
	gm := table.GM()
	gm.Miss("#fallen", "")
	gm.Click("button", "End fight")
	gm.See("#fallen", "A monster is down")
	fits(t, gm, "fallen")
	gm.Click("#fallen button", "Clear the fallen")
	gm.Miss(cardOf("Orc-1"), "")
	gm.Miss("#fallen", "")
	gm.See(cardOf("Orc-2"), "20/20")
}
