package pages_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestAHalfFilledFormOutlastsADrop(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Ann hits=20 paladin=2", "add Bo hits=20", "damage Bo 15")
	ann := table.Player("Ann")
	ann.Type("#amount", "12")
	ann.Choose("#kind", "Cold")
	ann.Click("#unfold-lay-on-hands > summary", "")
	ann.Type("#amount-of-lay-on-hands", "7")
	table.Do("damage Ann 20")
	ann.See("#use-lay-on-hands", "Ann is dying, and cannot use lay on hands")
	ann.Miss("#use-lay-on-hands button", "")
	ann.Press("\r")
	table.Do("heal Ann 13")
	ann.Click("#use-lay-on-hands button", "Bo")
	ann.See("#companions", "12/20")
	ann.Click("#harm button", "Damage")
	ann.See("#story", "takes 12 cold damage (13 → 1 HP)")
}

func TestAPoolIsSpentFromItsOwnRow(t *testing.T) {
	ann := browser.Serve(t, "new 5e@2014", "add Ann hits=20 paladin=2").Player("Ann")
	ann.Click("#resources summary", "Lay on hands")
	ann.Type("#resources [open] [required]", "5\r")
	ann.See("#resources", "Lay on hands 5/10")
	ann.See("#vitals", "20/20")
	ann.Type("#resources [open] [required]", "2")
	ann.Click("#resources [open] button", "Regain")
	ann.See("#resources", "Lay on hands 7/10")
}

func TestEnterDoesNotChooseATarget(t *testing.T) {
	table := browser.Serve(t, "new rm2", "add Aria hits=42", "add Brann hits=68/88", "remedy leaf heal=2d6", "give Aria leaf 3")
	aria, brann := table.Player("Aria"), table.Player("Brann")
	aria.Click("#unfold-leaf > summary", "")
	aria.Type("#rolled-leaf", "7\r")
	aria.Click("#use-leaf button", "Brann 68/88")
	brann.See("#lately", "(68 → 75)")
	brann.See("#lately", "By Aria’s player")
	aria.See("#use-leaf", "2 left")
	aria.Miss("#use-leaf button, #lately", "")
}

func TestStabiliseIsOfferedForTheDyingAlone(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Lio hits=20", "add Bo hits=20", "add Ann hits=9")
	lio := table.Player("Lio")
	lio.See("#use-potion", "")
	lio.Miss("#use-stabilise", "")
	table.Do("damage Ann 9", "damage Bo 20")
	lio.Click("#unfold-stabilise > summary", "")
	lio.See("#use-stabilise .targets", "Bo 0/20 Ann 0/9")
	lio.Click("#use-stabilise button", "Ann")
	lio.Wait(`document.querySelectorAll("#use-stabilise .targets button").length === 1`)
	table.Do("heal Bo 1")
	lio.Miss("#use-stabilise", "")
}

func TestAHitDiesPipLeadsToItsFormOrSaysWhyNot(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Ann hits=10/44 level=5 con_mod=2 hit_die=10")
	ann := table.Player("Ann")
	ann.Click(".marks .full", "")
	ann.See(".refusal", "after a short rest")
	table.Do("rest 1h")
	ann.Click("#unfold-hit-die[open] > summary", "")
	ann.Click(".marks .full", "")
	for _, die := range [][2]string{{"3", "15/44"}, {"10", "27/44"}} {
		ann.Wait(`document.getElementById("rolled-hit-die").value === ""`)
		ann.Type("#rolled-hit-die", die[0]+"\r")
		ann.See("#vitals", die[1])
	}
	ann.See(`[aria-label="Hit dice: 3 of 5"]`, "")
}

func TestAfterAShortRestNothingSpeaksOfALongOneOverTheHitDice(t *testing.T) {
	table := browser.Serve(t, "new 5e@2014", "add Ann hits=10/44 fighter=5 con_mod=2")
	ann := table.Player("Ann")
	table.Do("rest 1h")
	ann.See("#lately", "finishes a short rest")
	ann.Miss("#lately, #toast, #timely", "long rest")
	seeAtTheTop(ann, "#use-hit-die", "d10")
}

func TestAWizardRecoversOnlyTheSlotsThatSheCan(t *testing.T) {
	table := browser.Serve(t, "new 5e@2014", "add Ela hits=20 wizard=5", "spend Ela 1 --pool slot1", "spend Ela 2 --pool slot2", "rest 1h")
	ela := table.Player("Ela")
	ela.See("#use-arcane-recovery .row", "Slot 2 Slot 1")
	ela.Miss("#use-arcane-recovery", "Slot 3")
	ela.Click("#use-arcane-recovery button", "Slot 2")
	ela.See(`[aria-label="2nd-level slots: 2 of 3"]`, "")
	ela.Miss("#use-arcane-recovery", "Slot 2")
	ela.See("#use-arcane-recovery", "Slot 1")
}

func TestCompanionsShowTheirSlotsAndHitDice(t *testing.T) {
	table := browser.Serve(t, "new 5e@2014", "add Ann hits=20", "add Bo hits=20 paladin=3", "spend Bo 1 --pool slot1", "use Bo temp 4")
	ann := table.Player("Ann")
	for _, words := range []string{"Hit dice ●●●", "1st-level slots ●●○", "Lay on hands 15/15", "4 temporary HP"} {
		ann.See("#companions", words)
	}
}

func TestAPlayerLearnsNothingOfACompanionsInjuriesFromWhatTreatsThem(t *testing.T) {
	page := func(lines ...string) string {
		table := browser.Serve(t, "new rmu", "add Aria hits=42 pp=20", "add Brann hits=88", "remedy knit treats=bone cost=4")
		table.Do(append(lines, "give Aria knit")...)
		body := table.Get(table.Invite("Aria"), "/me").Body
		return body[strings.Index(body, `id="uses"`):strings.Index(body, `id="around"`)]
	}
	sound, broken := page(), page("injure Brann femur 30 --type bone")
	if sound != broken || !strings.Contains(sound, "Brann") {
		t.Errorf("she is offered\n%s\nand then\n%s", sound, broken)
	}
}

func TestWhatNeedsAFightTellsOfNoHiddenOne(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Grog hits=150 barbarian=15", "add Lurker hits=9 --hidden")
	grog := table.Invite("Grog")
	before := table.Get(grog, "/me").Body
	table.Do("initiative Lurker 20")
	if during := table.Get(grog, "/me").Body; during != before {
		t.Errorf("his page was\n%s\nand then\n%s", before, during)
	}
	table.Do("initiative Grog 10")
	const offered = `aria-label="Persistent rage">`
	if strings.Contains(before, offered) || !strings.Contains(table.Get(grog, "/me").Body, offered) {
		t.Error("persistent rage should be offered in a fight that he can see, and only then")
	}
}
