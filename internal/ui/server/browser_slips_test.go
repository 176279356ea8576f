package server_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestTypingInTheNightsPlanNeverPlaysIt(t *testing.T) {
	gm := smallTable(t).GM()
	gm.Click("button", "Night…")
	gm.Type("#night-length", "9h")
	gm.See("#until", "17:00")
	gm.Press(" 30m")
	gm.See("#until", "17:30")
	gm.Eval(`document.getElementById("ambush").focus()`)
	for _, time := range []string{"12:30", "12:15"} {
		gm.Press(kb.ArrowLeft)
		gm.See("#camp button:enabled", "Ambush at "+time)
	}
	gm.See("#clock", "08:00")
}

func TestARefusedAmountIsReplacedByTheNext(t *testing.T) {
	gm := smallTable(t).GM()
	amount := cardOf("Aria") + "[required]"
	gm.Type(amount, "31s")
	gm.See(".refusal", "not 31")
	gm.Click("#line", "")
	gm.Click(amount, "")
	gm.Press("5\r")
	gm.See(cardOf("Aria"), "37/42")
}

func TestEnterLetsNobodyDie(t *testing.T) {
	gm := smallTable(t, "bleed Aria 3").GM()
	gm.Click("button", "+ Hour")
	gm.See("#answer", "Aria is bleeding")
	gm.Press("\r")
	gm.See("#clock", "09:00")
	gm.See(cardOf("Aria"), "42/42")

	gm = smallTable(t, "mark Aria mortal_wound --for 1h").GM()
	gm.Click("button", "+ Hour")
	gm.See("#answer button", "Go anyway")
	gm.See("#answer-no:focus", "Cancel")
}

func TestRollingForASideKeepsTheRollsThatAreIn(t *testing.T) {
	table := smallTable(t, "initiative Orc-1 9")
	gm := table.GM()
	gm.Click("#unrolled", "3 without initiative")
	gm.Type(rollOf("Brann"), "4")
	table.Do("initiative Aria 40")
	gm.See(rollOf("Aria")+`[placeholder="40"]`, "")
	gm.Click("#roll-all button", "Roll the rest of the monsters")
	logged(gm, "initiative Orc-2=roll Brann=4")
	gm.See("#roll-all button", "Roll the monsters again")
	for _, kept := range []string{"Aria 40", "Brann 4", "Orc-1 9"} {
		gm.See("#fight", kept)
	}

	gm.Type(rollOf("Brann"), "31")
	gm.Click("#roll-all button", "Roll the party again")
	logged(gm, "initiative Aria,Brann=roll Brann=31")
	gm.See("#fight", "Brann 31")

	gm.Type(rollOf("Orc-1"), "50")
	gm.Type(rollOf("Aria"), "60\r")
	gm.Click("#sheet button", "Done")
	gm.See("#fight", "Aria 60 Orc-1 50 Brann 31")
}

func TestATapOnAnInjuryOpensItsTreatment(t *testing.T) {
	gm := smallTable(t, "injure Aria rib 15").GM()
	gm.Click(cardOf("Aria")+".tag", "rib")
	gm.See(`#tab-mend [name="--days"]:focus`, "")
	gm.Press("5\t" + "limp\r")
	gm.See(`[name="--leaves"][aria-invalid="true"]:focus`, "")
	gm.Press("5\r")
	gm.See(cardOf("Aria"), "5 days left")
}

func TestADialogOpensAtItsTop(t *testing.T) {
	gm := browser.Serve(t, "new 5e@2024", "add Ann hits=9").GM()
	gm.Click("button", "Encounters…")
	gm.See("#sheet", "Aboleth")
	gm.Wait(`(document.getElementById("sheet").scrollTop = 500, document.getElementById("sheet").scrollTop > 0)`)
	gm.Press(kb.Escape)
	gm.Click(cardOf("Ann")+".more", "")
	gm.See("#critical-hits:focus", "")
	gm.Wait(`document.getElementById("sheet").scrollTop === 0`)
}

func TestAnAmbushedLongRestCanBeSleptToItsEnd(t *testing.T) {
	gm := browser.Serve(t, "new 5e@2024 --start 22:00", "add Ann hits=10/44", "add Borin hits=20 trance=on",
		"camp 8h --ambush 3h", "damage Ann 1", "resume").GM()
	gm.See("#unfinished-rest", "The long rest is not finished for Ann.")
	gm.Click("#unfinished-rest button", "Sleep 1 h more")
	gm.Click("#answer-yes", "")
	gm.See(cardOf("Ann"), "44/44")
	gm.Miss("#unfinished-rest", "")
}

func TestHitDiceAndPotionsFromAPhone(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024 --seed 1", "add Ann hits=10/44 level=5 con_mod=2 hit_die=10", "add Borin hits=2/20")
	gm, ann := table.GM(), table.Player("Ann")
	gm.Click("button", "Time…")
	gm.Click("#breathers button", "Short rest of 1 h")
	gm.Click("#answer-yes", "")
	ann.See("#own", "Finished a short rest")
	ann.Click(`.pips button.full[value*="hit-die"]`, "")
	ann.See("#toast", "uses hit die")
	ann.Miss("#own .points", "10/44")

	ann.Choose("#on-potion", "Borin")
	ann.Type("#rolled-potion", "5\r")
	ann.See("#toast", "uses potion on Borin")
	ann.See("#toast", "(2 → 9)")

	table.Do("set Ann hits.current=1", "damage Ann 1")
	ann.See("#use-death-save", "")
	ann.Miss("#use-potion", "")
	wantAnswer(t, "a potion while dying", table.Post(table.Invite("Ann"), "use Ann potion"), 403, "forbidden")
}
