package server_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// treatByHand types into the open form for treatment, starting at its days.
func treatByHand(gm *browser.Page, keys string) {
	gm.See("#treating", "")
	if gm.Eval(`document.getElementById("by-hand").open`) == "false" {
		gm.Click("#by-hand summary", "")
	}
	gm.Type("#treat-days", keys)
}

func TestFromTheWoundToHealthByClicks(t *testing.T) {
	table := smallTable(t, "damage Brann 40 --injure femur:20", "spend Aria 12", "remove Orc-all")
	gm, aria := table.GM(), table.Player("Aria")
	showAdding(gm, "Healing")
	gm.Type("#remedy-name", "red leaf")
	gm.Type(`#prescribing [name="heal="]`, "2d6\r")
	gm.Click(`[aria-label="Give red leaf"]`, "")
	gm.See(cardOf("Aria"), "1 × red leaf")
	fits(t, gm, "remedies")

	aria.Click("#uses summary", "Red leaf")
	aria.Type(`#uses [name="--rolled"]`, "9")
	aria.Click("#uses button", "Brann")
	gm.See(cardOf("Brann"), "57/88")
	aria.Miss("#uses", "Red leaf")

	gm.Click(cardOf("Brann")+".treat", "")
	treatByHand(gm, "10\r")
	gm.See(cardOf("Brann"), "10 days")

	openNight(gm)
	gm.Click("#more", "")
	gm.Click("#camp button:enabled", "Keep as the standing watch")
	gm.See("#night-refusal", "The standing watch, in a night of 8 h")
	gm.Click("#sheet [data-close]", "")
	gm.Miss("#sheet", "")
	openJourney(gm)
	gm.See("#standing-watch", "Aria")
	gm.See("#way-back", "the watch leaves no time for sleep")
	gm.See("#way-back svg text", "Brann: penalty")
	fits(t, gm, "journey")
	gm.Type("#days", "2\r")
	gm.See("#answer-title", "If they march on")
	gm.See("#answer .passage", "Brann")
	gm.Miss("#answer .passage li", "")
	fits(t, gm, "journey-preview")
	gm.Click("#answer .passage summary", "Brann")
	gm.See("#answer .passage li", " hits: ")
	gm.Click("#answer-yes", "Go ahead")
	gm.See("#clock", "Day 3")
	gm.See(cardOf("Brann"), "8 days")

	gm.Click("#tab-notes", "")
	gm.Type("#note", "The ford is flooded\r")
	gm.See("#notes .recap", "The ford is flooded")
	fits(t, gm, "story")
}

func TestTheInjuryThatIsTappedIsTheOneTreated(t *testing.T) {
	gm := smallTable(t, `injure Brann "left arm" 30`, `injure Brann "left arm" 10`,
		"injure Brann rib 20", "treat Brann rib --days 11 --leaves 4").GM()
	gm.Click(tagOf("Brann", "left arm -10")+" + .treat", "")
	treatByHand(gm, "3\r")
	gm.See(tagOf("Brann", "left arm -10, 3 days left"), "")
	gm.See(tagOf("Brann", "left arm -30, untreated"), "")
	gm.Type("#line", "cure brann left arm\r")
	gm.Miss(tagOf("Brann", "left arm -30"), "")
	openJourney(gm)
	gm.See("#way-back", "fit in 11 d")
	gm.See("#way-back svg text", "12")
}

func TestSettingTheWatchComesBackToTheJourney(t *testing.T) {
	gm := smallTable(t, "damage Brann 60").GM()
	openJourney(gm)
	gm.Type("#days", "5")
	// Without Brann, the dialog would suggest another length.
	gm.Click("#who-goes button", "Brann goes")
	gm.See("#who-goes", "Brann stays behind")
	gm.Type("#journey-ambush", "30")
	gm.Click("button", "Set the watch…")
	gm.Click("#more", "")
	gm.Click("#camp button", "Keep as the standing watch")
	gm.See("#standing-watch", "Standing watch: Aria")
	gm.Click("button", "Set the watch…")
	gm.See("#planner th", "22:00")
	gm.Miss("#whole-night", "")
	gm.Click("#more", "")
	gm.See("#planner th", "02:00")
	gm.Press(kb.Escape)
	gm.Click("#going button", "March on…")
	gm.Click("#answer-yes", "Go ahead")
	gm.See("#broken-night", "3 d 18 h left")

	openNight(gm)
	gm.See("#length-0", "")
	gm.Miss("#length-1", "")
	gm.Click("#sheet [data-close]", "")
	gm.Miss("#sheet", "")
}

func TestANewMarchSaysThatTheBrokenOneIsStillToGo(t *testing.T) {
	gm := smallTable(t, "travel 5d --ambush 2h").GM()
	openJourney(gm)
	gm.Click("button", "March on…")
	gm.See("dialog", "journey, which still has 4 d 22 h to resume")
}
