package server_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestTypingInTheNightsPlanNeverPlaysIt(t *testing.T) {
	gm := smallTable(t).GM()
	openNight(gm)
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
	amount := boxOf("Aria")
	gm.Type(amount, "31 pp\r")
	gm.See(".refusal", "not 31")
	gm.Click("#line", "")
	gm.Click(amount, "")
	gm.Press("5\r")
	gm.See(cardOf("Aria"), "37/42")
}

func TestEnterLetsNobodyDie(t *testing.T) {
	gm := smallTable(t, "bleed Aria 3").GM()
	passTime(gm, "1")
	gm.See("#answer", "Aria is bleeding")
	gm.Press("\r")
	gm.See("#clock", "09:00")
	gm.See(cardOf("Aria"), "42/42")

	gm = smallTable(t, "mark Aria mortal_wound --for 1h").GM()
	passTime(gm, "1")
	gm.See("#answer button", "Go anyway")
	gm.See("#answer-no:focus", "Cancel")
}

func TestRollingForASideKeepsTheRollsThatAreIn(t *testing.T) {
	table := smallTable(t, "initiative Orc-1 9")
	gm := table.GM()
	gm.See("#unrolled", "Aria, Brann, Orc-2")
	gm.Click("#unrolled button", "")
	gm.Click("#as-totals", "")
	gm.Type(rollOf("Brann"), "4")
	table.Do("initiative Aria 40")
	gm.See(".roll", "Aria has 40")
	gm.Click("#rolls-done", "")
	table.AwaitCommand("initiative Brann=4 Brann=roll Orc-2=roll")
	for _, kept := range []string{"Aria 40", "Brann 4", "Orc-1 9", "Orc-2"} {
		gm.Wait(turnOrder + `.includes("` + kept + `")`)
	}

	openTotals(gm)
	gm.Type(rollOf("Brann"), "31")
	gm.Click("#rolls label:has(#blanks-0)", "Roll again")
	gm.Click("#rolls-done", "")
	table.AwaitCommand("initiative Brann=31 Aria,Brann=roll")
	gm.See(cardOf("Brann")+".init", "31")

	openTotals(gm)
	gm.Type(rollOf("Orc-1"), "50")
	gm.Type(rollOf("Aria"), "60\r")
	gm.Click("#rolls-done", "")
	gm.Wait(turnOrder + `.startsWith("Aria 60, Orc-1 50, Brann 31")`)
}

func TestATapOnAnInjuryOpensItsTreatment(t *testing.T) {
	gm := smallTable(t, "injure Aria rib 15").GM()
	gm.Click(cardOf("Aria")+".treat", "")
	gm.See("#treating input:focus", "")
	treatByHand(gm, "5\tlimp\r")
	gm.See(`[name="--leaves"][aria-invalid="true"]:focus`, "")
	gm.Press("5\r")
	gm.See(cardOf("Aria"), "5 days")
}

func TestTheSidePaneOpensAtItsTop(t *testing.T) {
	gm := browser.Serve(t, "new 5e@2024", "add Ann hits=9", "add Aboleth", "add Troll").GM()
	showDetails(gm, "Aboleth")
	gm.Wait(`(document.getElementById("details").scrollTop = 500, document.getElementById("details").scrollTop > 0)`)
	showDetails(gm, "Troll")
	gm.Wait(`(pane => pane.scrollTop === 0 && pane.scrollHeight > pane.clientHeight)(document.getElementById("details"))`)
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
	gm.Click("#situation button", "Short rest")
	gm.Click("#passing button", "Short rest")
	ann.See("#own", "Finished a short rest")
	ann.Click("#use-hit-die button", "d10")
	ann.See("#toast", "uses hit die")
	ann.Miss("#own .points", "10/44")

	ann.Click("#use-potion summary", "")
	ann.Type("#rolled-potion", "5")
	ann.Click("#use-potion button", "Borin")
	ann.See("#toast", "uses potion on Borin")
	ann.See("#toast", "(2 → 9)")

	table.Do("set Ann hits.current=1", "damage Ann 1")
	ann.See("#use-death-save", "")
	ann.See("#use-potion.barred", "")
	wantAnswer(t, "a potion while dying", table.Post(table.Invite("Ann"), "use Ann potion"), 403, "forbidden")
}
