package server_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestAnUpdateLeavesTypingAlone(t *testing.T) {
	table := smallTable(t)
	gm, aria := table.GM(), table.Player("Aria")
	gm.Type(boxOf("Aria"), "7")
	gm.Type(boxOf("Orc-2"), "1")
	aria.Click("#details summary", "")
	aria.Type("#amount", "2")
	table.Do("damage Aria,Orc-2 3 --kind fire", "remove Orc-1", "add Cael hits=5", "initiative Aria,Orc-2 9", "boost Aria Ring pp=2")
	gm.See(cardOf("Aria"), "Ring")
	aria.See("#own", "Ring")
	aria.See("#details button", "Why")
	gm.Press("0\r")
	gm.See(cardOf("Orc-2"), "7/20")
	aria.Press("0\r")
	aria.See("#own", "19/42")
	gm.Click(boxOf("Aria"), "")
	gm.Press(kb.Home + "+\r")
	aria.See("#own", "26/42")

	table.Do("option pp_once_a_day=on")
	aria.See("#news", "power points once a day")
	aria.Click("#read", "")
	aria.Miss("#news", "")
}

func TestABlowInTheSidePaneKeepsItsTargetWhenTheTurnMoves(t *testing.T) {
	table := smallTable(t, "initiative Aria 9", "initiative Brann 5")
	gm := table.GM()
	gm.See("#character h2", "Aria")
	gm.Press("b1")
	table.Do("next")
	gm.See(hasTheTurn, "Brann")
	gm.See("#next", "End the round")
	gm.Press("2\r")
	gm.See(cardOf("Aria"), "30/42")
	gm.See(cardOf("Brann"), "88/88")
}

func TestAPhoneSaysWhenItIsOfflineAndCatchesUp(t *testing.T) {
	table := smallTable(t)
	aria := table.Player("Aria")
	aria.SetOffline(true)
	aria.See("#offline", "Offline")
	table.Do("damage Aria 9", "hide Orc-1")
	aria.See("#own", "42/42")
	aria.SetOffline(false)
	aria.See("#own", "33/42")
	aria.Miss("#foes", "Orc-1")
	aria.Miss("#offline", "")
}

func TestTheFirstPageFollowsACampaignStartedInTheTerminal(t *testing.T) {
	table := browser.Serve(t)
	gm := table.GM()
	gm.See("h2", "Which game")
	table.Do("new rm2", "add Aria hits=42")
	gm.See(cardOf("Aria"), "42/42")
}

func TestNamesStayText(t *testing.T) {
	const name = `<img src=x>, D'Arcy+&amp;`
	table := smallTable(t, `add "`+name+`" hits=50`, `add "<b>Orc</b>" hits=5 --monster`, "initiative party 3")
	gm, player := table.GM(), table.Player(name)
	player.See("#foes", "<b>Orc</b>")
	player.Type("#amount", "4\r")
	gm.See("#roster .name", name)
	gm.See("#latest", "50 → 46")
	gm.Click("#tab-log", "")
	gm.See("#log", name)
	gm.Do(chromedp.Reload())
	gm.Click("#roster .name", name)
	gm.See("#character h2", name)
	for _, page := range []*browser.Page{gm, player} {
		if count := page.Eval(`document.querySelectorAll("main img, #toast img").length`); count != "0" {
			t.Errorf("a name made %s images", count)
		}
	}
}
