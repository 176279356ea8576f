package web_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/web/webtest"
)

const (
	settled = `!document.querySelector("form[aria-busy]") && document.getElementById("doubt").hidden`
	// impatient presses the same button again, but only while the page says that it does not know.
	impatient = `document.getElementById("doubt").dataset.state === "doubt" && document.activeElement.form.requestSubmit(%s)`
)

func entriesOf(table *webtest.Table) int { return len(table.Do("log --all").(console.Log).Entries) }

func TestEveryTapCountsOnceOnABadNetwork(t *testing.T) {
	table := smallTable(t, "set Aria pp=500", "set Brann hits=500")
	var mutex sync.Mutex
	network, taps := rand.New(rand.NewPCG(1, 2)), rand.New(rand.NewPCG(3, 4))
	// Each mishap comes at least once. After that none hangs, as a hang takes the page seconds to notice.
	mishaps := []webtest.Mishap{
		webtest.RequestHeld, webtest.Delivered, webtest.AnswerHeld, webtest.Delivered, webtest.RequestLost, webtest.AnswerLost,
	}
	table.Unreliable(func() (mishap webtest.Mishap) {
		mutex.Lock()
		defer mutex.Unlock()
		if len(mishaps) == 0 {
			// A long run of losses would only have the test wait.
			mishaps = []webtest.Mishap{webtest.Mishap(network.IntN(3)), webtest.Mishap(network.IntN(3)), webtest.Delivered}
		}
		mishap, mishaps = mishaps[0], mishaps[1:]
		return mishap
	})
	gm, aria := table.GM(), table.Player("Aria")
	gm.AllowFailedRequests()
	aria.AllowFailedRequests()
	entries, hits, power, rounds := entriesOf(table), 500, 500, 0
	for range 18 {
		// Few amounts, so that the same command comes again.
		amount := 3 + taps.IntN(2)
		switch entries++; taps.IntN(3) {
		case 0:
			aria.Wait(settled)
			aria.Type("#amount", fmt.Sprint(amount))
			aria.Click("#harm button", "Spend")
			aria.Eval(fmt.Sprintf(impatient, `document.querySelector('#harm [value="spend"]')`))
			power -= amount
		case 1:
			gm.Wait(settled)
			gm.Type(cardOf("Brann")+"[required]", fmt.Sprint(amount, "\r"))
			hits -= amount
		default:
			// Another button's command may be in doubt just now.
			gm.Wait(`!document.getElementById("clockwork").ariaBusy`)
			gm.Eval("document.activeElement.blur()")
			gm.Press("r")
			rounds++
		}
	}
	gm.Wait(settled)
	aria.Wait(settled)
	if got := entriesOf(table); got != entries {
		t.Errorf("the log has %d entries, not %d", got, entries)
	}
	aria.See("#own", fmt.Sprint(power, "/500"))
	gm.See(cardOf("Brann"), fmt.Sprint(hits, "/500"))
	wantAnswer(t, "the clock", table.Post(table.Token, "status"), 200, fmt.Sprintf(`"elapsed":%d,`, 10*rounds))
}

func TestAPageInDoubtSaysSoAndFindsOutAfterAReload(t *testing.T) {
	table := smallTable(t)
	var mishap atomic.Int64
	mishap.Store(int64(webtest.AnswerLost))
	table.Unreliable(func() webtest.Mishap { return webtest.Mishap(mishap.Load()) })
	aria := table.Player("Aria")
	aria.AllowFailedRequests()
	aria.Type("#amount", "3")
	aria.Click("#harm button", "Spend")
	aria.See("#doubt", "not known yet")
	aria.Miss("#toast", "30 → 27")
	aria.Do(chromedp.Reload())
	aria.See("#doubt", "not known yet")
	mishap.Store(int64(webtest.Delivered))
	aria.See("#toast", "30 → 27")
	aria.Type("#amount", "3")
	aria.Click("#harm button", "Spend")
	aria.See("#own", "24/30")
}

func TestADoubleClickCountsOnceAndEveryKeyCounts(t *testing.T) {
	table := smallTable(t, "initiative Aria 9", "initiative Brann 5")
	gm := table.GM()
	gm.Press("nnnn")
	gm.See("#fight", "Round 3")
	gm.Wait(settled)
	gm.Press("uu")
	gm.See("#fight", "Round 2")
	gm.See(".card.turn", "Aria")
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
	gm.Press("c5")
	gm.Press("t")
	gm.See("#sheet", "Pass time")
	gm.Press(kb.Escape)
	gm.Wait(`!document.getElementById("sheet").hasChildNodes()`)
	gm.Press("7\r")
	gm.See(cardOf("Aria"), "35/42")

	aria.Click("#details summary", "")
	aria.Choose("#which-pool", "pp")
	for _, left := range []string{"28/30", "26/30"} {
		aria.Type("#other-amount", "2")
		aria.Click("#other-pool button", "Use")
		aria.See("#own", left)
		aria.Wait(settled)
	}
}

func TestTimeWithNobodyTickedIsNotForEverybody(t *testing.T) {
	gm := smallTable(t).GM()
	gm.Click("button", "Time…")
	gm.Choose("#passing-verb", "sleep")
	gm.Click("#passing-who label", "Aria")
	gm.Click("#passing-who label", "Brann")
	if gm.Eval(`document.getElementById("passing").checkValidity()`) != "false" {
		t.Error("time can pass for nobody")
	}
}
