package server_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// badNetwork loses about one request or answer in three, and makes one of each hang. A page takes seconds to notice a hang.
func badNetwork(seed uint64) func() browser.Mishap {
	var mutex sync.Mutex
	random := rand.New(rand.NewPCG(seed, 1))
	due := []browser.Mishap{browser.RequestHeld, browser.Delivered, browser.AnswerHeld}
	return func() (mishap browser.Mishap) {
		mutex.Lock()
		defer mutex.Unlock()
		if len(due) == 0 {
			// A long run of losses would only have the test wait.
			due = []browser.Mishap{browser.Mishap(random.IntN(3)), browser.Mishap(random.IntN(3)), browser.Delivered, browser.Delivered}
		}
		mishap, due = due[0], due[1:]
		return mishap
	}
}

// tapper makes taps on the GM's laptop and Aria's phone, and adds up what they should come to.
type tapper struct {
	gm, aria *browser.Page
	random   *rand.Rand

	taps, ariaHits, ariaPower, brannHits, rounds int
	// ariasTaps has the amount or the activity of each of her commands, in order.
	ariasTaps []string
}

// tap draws from few amounts, so that most taps are like an earlier one. It never waits for an answer.
func (e *tapper) tap() {
	amount := 3 + e.random.IntN(2)
	enter := func(page *browser.Page, field, keys string) {
		page.Eval(fmt.Sprintf(`document.querySelector(%q).select()`, field))
		page.Press(fmt.Sprint(amount, keys))
	}
	e.taps++
	switch e.random.IntN(7) {
	case 0:
		enter(e.aria, "#amount", "\r")
		e.ariasTaps = append(e.ariasTaps, fmt.Sprint(amount))
		e.ariaHits -= amount
	case 1:
		enter(e.aria, "#amount", "")
		e.aria.Tap("#harm button", "Spend")
		e.ariasTaps = append(e.ariasTaps, fmt.Sprint(amount))
		e.ariaPower -= amount
	case 2:
		activity := []string{"rest", "active"}[e.random.IntN(2)]
		e.ariasTaps = append(e.ariasTaps, activity)
		e.aria.Eval(fmt.Sprintf(`document.querySelector('#doing [value*=%q]').focus()`, activity))
		e.aria.Press("\r")
	case 3:
		enter(e.gm, boxOf("Brann"), "\r")
		e.brannHits -= amount
	case 4:
		e.gm.Eval(fmt.Sprintf(`document.querySelector(%q).select()`, boxOf("Brann")))
		e.gm.Press(fmt.Sprint("+", amount, "\r"))
		e.brannHits += amount
	case 5:
		enter(e.gm, boxOf("Aria"), "\r")
		e.ariaHits -= amount
	default:
		e.gm.Eval("document.activeElement.blur()")
		e.gm.Press("r")
		e.rounds++
	}
}

// catchUp waits until a page has sent everything, and says yes if it asks.
func (e *tapper) catchUp(page *browser.Page) {
	const asks = `!document.getElementById("moved-on").hidden`
	page.Wait(asks + " || " + nothingWaits)
	if page.Eval(asks) == "true" {
		page.Click("#send-held", "")
		page.Wait(nothingWaits)
	}
}

func TestTheCampaignEndsAsTheSumOfTheTaps(t *testing.T) {
	const seed, tapsAtATime = 20, 30
	table := smallTable(t, "set Aria hits=5000 pp=5000", "set Brann hits=5000", "damage Brann 1000")
	table.Unreliable(badNetwork(seed))
	ariaLink := "/?token=" + table.Invite("Aria")
	e := &tapper{
		gm: table.GM(), aria: table.Player("Aria"), random: rand.New(rand.NewPCG(seed, 2)),
		ariaHits: 5000, ariaPower: 5000, brannHits: 4000,
	}
	entries := entriesOf(table)

	carryOn := func() {}
	closeTabs := func() {
		e.gm.Close()
		e.aria.Close()
		e.gm, e.aria = e.gm.Reopen("/"), e.aria.Reopen(ariaLink)
	}
	restart := func() {
		table.Restart()
		e.gm.SetOffline(false)
		e.gm.See("main .refusal", "has just printed")
		e.gm.Go("/?token=" + table.Token)
	}
	restartWithTabsClosed := func() {
		e.gm.Close()
		e.aria.Close()
		table.Restart()
		e.gm, e.aria = e.gm.Reopen("/?token="+table.Token), e.aria.Reopen(ariaLink)
	}
	for _, interrupt := range []func(){carryOn, closeTabs, restart, restartWithTabsClosed, closeTabs} {
		for _, goesOffline := range []bool{false, true} {
			offlineFrom := e.random.IntN(tapsAtATime / 2)
			for i := range tapsAtATime {
				if goesOffline && i == offlineFrom {
					e.gm.SetOffline(true)
					e.aria.SetOffline(true)
				}
				e.tap()
			}
			interrupt()
			for _, page := range []*browser.Page{e.gm, e.aria} {
				page.SetOffline(false)
				e.catchUp(page)
				page.Miss(`#taps [data-state="refused"]`, "")
			}
		}
	}

	made := table.Do("log --all").(dispatch.Log).Entries[entries:]
	if len(made) != e.taps {
		t.Errorf("%d taps made %d entries", e.taps, len(made))
	}
	var hers []string
	amountOrActivity := regexp.MustCompile(`\b(\d|rest|active)\b`)
	for _, entry := range made {
		if entry.By == "Aria" {
			hers = append(hers, amountOrActivity.FindString(entry.Command))
		}
	}
	if !slices.Equal(hers, e.ariasTaps) {
		t.Errorf("Aria tapped\n%v, and the log has\n%v", e.ariasTaps, hers)
	}
	e.aria.See("#own", fmt.Sprint(e.ariaHits, "/5000"))
	e.aria.See("#own", fmt.Sprint(e.ariaPower, "/5000"))
	e.gm.See(cardOf("Brann"), fmt.Sprint(e.brannHits, "/5000"))
	wantAnswer(t, "the clock", table.Post(table.Token, "status"), 200, fmt.Sprintf(`"elapsed":%d,`, 10*e.rounds))
}
