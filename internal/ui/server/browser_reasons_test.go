package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestExposeOffersOnlyTheCharactersWeaknesses(t *testing.T) {
	table := browser.Serve(t, "new dicemob", "add Wolf size=small weakness=silver --monster",
		"add Troll size=large weakness=sunlight --monster")
	gm := table.GM()
	showDetails(gm, "Troll")
	if offered := gm.Eval(`[...document.querySelectorAll('[data-command="expose"] option')].map(o => o.value)`); offered != "sunlight" {
		t.Errorf("the troll is offered %s", offered)
	}
	gm.Click("#exposing button", "Expose")
	table.AwaitCommand("expose Troll sunlight")
}

func TestANightWithSomeoneBleeding(t *testing.T) {
	gm := smallTable(t, "bleed Aria 1", "bleed Brann 3").GM()
	openNight(gm)
	gm.See("#night-outcome .refusal", "Aria is bleeding")
	gm.Miss("#sheet", "--anyway")
	fits(t, gm, "night-bleeding")
	gm.Click("#sheet button", "Stanch Aria")
	gm.Miss("#night-outcome .refusal", "Aria is bleeding")
	gm.Click("#camp button", "anyway")
	gm.See("#answer", "Brann is bleeding")
	gm.Click("#answer button", "Go anyway")
	gm.See("#clock", "16:00")
	gm.See(cardOf("Aria"), "42/42")
}

func TestCardsRoundTheirWaitsUp(t *testing.T) {
	table := smallTable(t, "damage Brann 36", "damage Aria 11", "round")
	gm := table.GM()
	gm.See(cardOf("Brann"), "Full in 2 d 19 h")
	gm.See(cardOf("Aria"), "Full after 11 h asleep")
	table.Do("bleed Brann 3")
	gm.See(cardOf("Brann"), "Falling until the bleeding stops")
	gm.Miss(cardOf("Brann"), "Full in")
}

func TestWhyLeadsWithWhatWentUnpaid(t *testing.T) {
	table := smallTable(t, "damage Aria 20", "spend Aria 12", "camp 8h --ambush 5h", "resume")
	gm, aria := table.GM(), table.Player("Aria")
	showDetails(gm, "Aria")
	gm.Click("#handling button", "History")
	gm.See("#history > header + p", "woken after 3 h of the 8 needed")
	gm.See("#history", "woken after 5 h of the 8 needed")
	gm.Miss("#history", "sleep_hours")
	fits(t, gm, "why-unpaid")
	aria.Click("#details summary", "")
	aria.Click("button", "Why these numbers")
	aria.See("#answer-body > :first-child", "woken after 3 h of the 8 needed")
	fits(t, aria, "why-unpaid-phone")
	aria.Miss("#answer-body", "rule hits-rest")
	gm.Click("button", "Why these numbers")
	gm.See("#answer-body", "rule hits-rest")
	if cited := gm.Eval(`document.getElementById("answer-body").innerText.split("rule hits-rest").length - 1`); cited != "1" {
		t.Errorf("one rule is cited %s times", cited)
	}

	gm.Click("#answer-no", "")
	table.Do("sleep 8h", "spend Aria 1")
	showDetails(gm, "Aria")
	gm.Click("#handling button", "History")
	gm.See("#history", "29/30")
	gm.Miss("#history .setback", "")
}

func TestTheWeaknessDiceOfAnAttackAreInSight(t *testing.T) {
	table := browser.Serve(t, "new dicemob", "add Ulf size=medium mana=8 weakness=silver", "add Mira size=medium mana=12",
		"remedy Mend heal=6 cost=3", "give Mira Mend")
	gm := table.GM()
	showDetails(gm, "Ulf")
	gm.See("#blow", "Weakness dice")
	table.Do("attack Ulf 5 silver --contact 7")
	// Her spell heals his hit points, and nothing heals his mana.
	gm.See("#way-healing", "Not everyone is fit by then")
	gm.Press("a")
	gm.See("body", "It gives the hit points")
}

func TestTheSlowestIsNotNamedForAnotherWait(t *testing.T) {
	gm := browser.Serve(t, "new 5e --start 22:00", "add Cael hits=5/20 trance=on", "add Bo hits=5/20", "camp 8h --ambush 2h").GM()
	gm.See("#way-resting b", "6 h")
	gm.Miss("#way-resting", "Cael")
}

func TestBleedingThatWasStoppedIsNoLongerNews(t *testing.T) {
	table := smallTable(t, "initiative Aria=9 Brann=5", "bleed Brann 3", "fight end")
	gm := table.GM()
	gm.See("#latest", "still bleeding")
	table.Do("stanch Brann", "damage Aria 2", "heal Aria 1")
	gm.See("#latest", "Aria regains 1")
	gm.Miss("#latest", "still bleeding")
}

func TestAPipSpendsACounterOfSeveralWords(t *testing.T) {
	table := browser.Serve(t, "new 5e", "add Fenna hits=40", `counter Fenna "Sentinel at Death's Door" 3 --back long`)
	gm, fenna := table.GM(), table.Player("Fenna")
	showDetails(gm, "Fenna")
	gm.Click(`#details [id^="counter-Sentinel"] .full`, "")
	gm.See("#latest", "(3 → 2)")
	fenna.Click(`button[value^="spend"][value*="Sentinel"]`, "")
	gm.See("#latest", "(2 → 1)")
	gm.Click(cardOf("Fenna")+`button[value^="heal"][value*="Sentinel"]`, "")
	gm.See("#latest", "(1 → 2)")
}
