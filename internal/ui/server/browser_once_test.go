package server_test

import (
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

const settled = `!document.querySelector("form[aria-busy]") && document.getElementById("doubt").hidden`

func entriesOf(table *browser.Table) int { return len(table.Do("log --all").(dispatch.Log).Entries) }

func TestAPageInDoubtSaysSoAndFindsOutAfterAReload(t *testing.T) {
	table := smallTable(t)
	var mishap atomic.Int64
	mishap.Store(int64(browser.AnswerLost))
	table.Unreliable(func() browser.Mishap { return browser.Mishap(mishap.Load()) })
	aria := table.Player("Aria")
	aria.AllowFailedRequests()
	aria.Type("#amount", "3")
	aria.Click("#harm button", "Spend")
	aria.See("#doubt", "1 tap is waiting")
	aria.Miss("#taps", "30 → 27")
	aria.Do(chromedp.Reload())
	aria.See("#doubt", "1 tap is waiting")
	mishap.Store(int64(browser.Delivered))
	aria.See("#taps", "30 → 27")
	aria.Type("#amount", "3")
	aria.Click("#harm button", "Spend")
	aria.See("#own", "24/30")
}

func TestADoubleClickCountsOnceAndEveryKeyCounts(t *testing.T) {
	table := smallTable(t, "initiative Aria 9", "initiative Brann 5")
	gm := table.GM()
	gm.Press("nnnn")
	gm.See("#round", "Round 3")
	gm.Wait(settled)
	gm.Press("uu")
	gm.See("#round", "Round 2")
	gm.See(hasTheTurn, "Aria")
	gm.Wait(settled)

	before := entriesOf(table)
	// Both clicks are stamped as they are made, however slowly a busy machine then handles them.
	gm.Eval(`(async () => {
		const clicks = [1, 2].map(detail => new MouseEvent("click", {bubbles: true, cancelable: true, detail}));
		const done = new Promise(resolve => addEventListener("recoup:done", () => setTimeout(resolve)));
		document.getElementById("next").dispatchEvent(clicks[0]);
		await done;
		document.getElementById("next").dispatchEvent(clicks[1]);
		window.clicked = true;
	})()`)
	gm.Wait("window.clicked && " + settled)
	if made := entriesOf(table) - before; made != 1 {
		t.Errorf("a double click made %d entries", made)
	}
}

func TestTheSecondTimeIsLikeTheFirst(t *testing.T) {
	table := smallTable(t)
	gm, aria := table.GM(), table.Player("Aria")
	for _, step := range [][3]string{{"t", "#passing-for", "35/42"}, {"i", "#rolls input", "28/42"}} {
		gm.Press("5" + kb.Escape + step[0])
		gm.See(step[1]+":focus", "")
		gm.Press(kb.Escape)
		gm.Miss(step[1], "")
		gm.Press("7\r")
		gm.See(cardOf("Aria"), step[2])
	}

	for _, left := range []string{"28/30", "26/30"} {
		aria.Type("#amount", "2")
		aria.Click("#harm button", "Spend")
		aria.See("#own", left)
		aria.Wait(settled)
	}
}

func TestTimeWithNobodyTickedIsNotForEverybody(t *testing.T) {
	gm := smallTable(t).GM()
	gm.Click("#situation button", "Rest")
	gm.Choose("#passing-verb", "sleep")
	gm.Click("#passing-who label", "Aria")
	gm.Click("#passing-who label", "Brann")
	if gm.Eval(`document.getElementById("passing").checkValidity()`) != "false" {
		t.Error("time can pass for nobody")
	}
}
