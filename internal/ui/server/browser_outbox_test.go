package server_test

import (
	"errors"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// nothingWaits is true once the browser has no tap stored, for any page.
const nothingWaits = settled + ` && !Object.keys(localStorage).some(name => name.startsWith("tap/") &&
	name.includes("/" + (document.body.dataset.player || "gm") + "/"))`

// damage taps each amount on a phone, without waiting for an answer.
func damage(phone *browser.Page, amounts ...string) {
	for _, amount := range amounts {
		phone.Eval(`document.getElementById("amount").select()`)
		phone.Press(amount)
		phone.Tap("#harm button", "Damage")
	}
}

func wantTaps(t *testing.T, page *browser.Page, want string) {
	t.Helper()
	page.Wait(`[...document.querySelectorAll("#taps > li")].map(tap => tap.querySelector("bdi").textContent + " " + tap.dataset.state)
		.join(", ") === "` + want + `"`)
}

// switchable gives a way to choose what befalls every command from then on.
func switchable(table *browser.Table) func(browser.Mishap) {
	var mishap atomic.Int64
	table.Unreliable(func() browser.Mishap { return browser.Mishap(mishap.Load()) })
	return func(next browser.Mishap) { mishap.Store(int64(next)) }
}

func TestEqualTapsAllCountOffline(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024 --seed 1", "add Ann hits=44 slots1=4", "add Borin hits=20", "add Cael hits=9")
	ann := table.Player("Ann")
	ann.SetOffline(true)
	damage(ann, "5", "3", "5")
	ann.Tap(`.marks[aria-label*="slots"] button:nth-of-type(1)`, "")
	ann.Tap(`.marks[aria-label*="slots"] button:nth-of-type(2)`, "")
	for _, activity := range []string{"Rest", "Active", "Rest"} {
		ann.Tap("#doing button", activity)
	}
	ann.See("#doubt", "8 taps are waiting")
	ann.See("#taps", "Damage 3")
	ann.Screenshot("outbox-waiting")
	ann.SetOffline(false)
	ann.Wait(nothingWaits)
	ann.See("#own", "31/44")
	ann.See(`.marks[aria-label$="2 of 4"]`, "")
	ann.See(`#doing [aria-pressed="true"]`, "Rest")

	table.Do("initiative Ann 20", "initiative Borin 10", "initiative Cael 5")
	gm := table.GM()
	gm.SetOffline(true)
	gm.Press("nn")
	wantTaps(t, gm, "Next turn sending, Next turn queued")
	gm.Screenshot("outbox-gm")
	gm.SetOffline(false)
	gm.See(hasTheTurn, "Cael")
}

func TestEachTapShowsItsOwnAnswer(t *testing.T) {
	table := smallTable(t)
	aria := table.Player("Aria")
	aria.SetOffline(true)
	damage(aria, "2", "lots", "9", "3")
	aria.Click(`[aria-label="Discard Damage 9"]`, "")
	aria.SetOffline(false)
	wantTaps(t, aria, "Damage 2 done, Damage lots refused, Damage 3 done")
	aria.See("#taps > :nth-child(1)", "42 → 40")
	aria.See("#taps > :nth-child(2) .refusal", "lots")
	aria.See("#taps > :nth-child(3)", "40 → 37")
	aria.Miss("#harm .refusal", "")
	aria.Screenshot("outbox-answers")

	// A refusal stays until it is cleared.
	aria.Close()
	aria = aria.Reopen("/me")
	wantTaps(t, aria, "Damage lots refused")
	aria.Click("#dismiss", "")
	aria.Miss("#outbox", "")
	aria.Wait(nothingWaits)
}

func TestAClosedTabsTapsAreSentIfTheGameHasNotMovedOn(t *testing.T) {
	table := smallTable(t)
	network := switchable(table)
	aria := table.Player("Aria")
	network(browser.AnswerLost)
	damage(aria, "5", "3", "5")
	aria.See("#own", "37/42")
	aria.Close()
	// Her own first tap is not the game moving on, and a secret must not show as that.
	table.Do("add Lurker hits=9 --monster --hidden")
	network(browser.Delivered)
	aria = aria.Reopen("/me")
	wantTaps(t, aria, "Damage 5 done, Damage 3 done, Damage 5 done")
	aria.See("#own", "29/42")
}

func TestAClosedTabsTapsAskFirstIfTheGameHasMovedOn(t *testing.T) {
	table := smallTable(t)
	network := switchable(table)
	aria := table.Player("Aria")
	network(browser.AnswerLost)
	damage(aria, "5", "3", "4")
	aria.See("#own", "37/42")
	aria.Close()
	table.Do("round")
	// After a restart, only the campaign's file knows that the first was played.
	table.Restart()
	network(browser.Delivered)
	aria = aria.Reopen("/me")
	wantTaps(t, aria, "Damage 5 done, Damage 3 held, Damage 4 held")
	aria.See("#moved-on", "The game has moved on")
	aria.Screenshot("outbox-moved-on")

	// The question does not hold up play, and is asked again until it is answered.
	damage(aria, "1")
	aria.See("#own", "36/42")
	aria.Do(chromedp.Reload())
	aria.See("#moved-on", "")
	aria.Click(`[aria-label="Discard Damage 3"]`, "")
	aria.Click("#send-held", "")
	aria.Wait(nothingWaits)
	aria.See("#own", "32/42")

	network(browser.RequestLost)
	damage(aria, "7")
	aria.Close()
	table.Do("damage Aria 7")
	network(browser.Delivered)
	aria = aria.Reopen("/me")
	aria.Click("#discard-held", "")
	aria.Wait(nothingWaits)
	wantAnswer(t, "her hits", table.Post(table.Token, "status Aria"), 200, `"current":25`)
}

func TestAnOpenTabAsksOnlyAboutTapsThatAreAnHourOld(t *testing.T) {
	table := smallTable(t)
	network := switchable(table)
	aria := table.Player("Aria")
	network(browser.RequestLost)
	damage(aria, "2")
	table.Do("round")
	aria.Do(chromedp.Reload())
	network(browser.Delivered)
	aria.See("#own", "40/42")
	aria.Wait(nothingWaits)

	aria.SetOffline(true)
	damage(aria, "3")
	table.Do("round")
	aria.Eval(`(now => { Date.now = () => now() + 3601e3; })(Date.now)`)
	aria.SetOffline(false)
	aria.Click("#send-held", "")
	aria.See("#own", "37/42")
}

func TestTapsStayWithTheirTabAndTheirPlayer(t *testing.T) {
	table := smallTable(t)
	first := table.Player("Aria")
	first.SetOffline(true)
	damage(first, "5", "5")
	second, brann := first.Beside("/me"), first.Beside("/?token="+table.Invite("Brann"))
	// A page sends what it has taken over before any tap of its own.
	brann.Type("#amount", "1\r")
	brann.See("#own", "87/88")
	second.Type("#amount", "1\r")
	second.See("#own", "41/42")
	wantTaps(t, first, "Damage 5 sending, Damage 5 queued")

	first.Close()
	second.Click("#send-held", "")
	second.Wait(nothingWaits)
	second.See("#own", "31/42")
	brann.See("#own", "87/88")
	brann.Miss("#outbox", "")
}

func TestAGMsTapsOutliveTheirLink(t *testing.T) {
	table := smallTable(t)
	gm := table.GM()
	gm.SetOffline(true)
	gm.Type(boxOf("Aria"), "7\r")
	wantTaps(t, gm, "Aria: 7 sending")
	table.Restart()
	gm.SetOffline(false)
	gm.See("#unplayed", "still waiting")
	gm.Beside("/?token="+table.Token).See("#taps", "42 → 35")
	// The old tab comes back by itself.
	gm.See(cardOf("Aria"), "35/42")
}

func TestTapsWaitForTheirOwnCampaign(t *testing.T) {
	table := browser.ServeFolder(t)
	begin(t, table, "First", "add Aria hits=42")
	gm := table.GM()
	gm.SetOffline(true)
	gm.Type(boxOf("Aria"), "7\r")
	begin(t, table, "Second", "add Aria hits=10")
	gm.SetOffline(false)
	gm.See(cardOf("Aria"), "10/10")
	gm.Type(boxOf("Aria"), "1\r")
	gm.See(cardOf("Aria"), "9/10")
	gm.Go("/start")
	gm.Click("button", "Open First")
	gm.See(cardOf("Aria"), "35/42")
}

func TestAFormThatItsAnswerClosesOrEmptiesIsSentOnce(t *testing.T) {
	table := smallTable(t)
	gm := table.GM()
	for name, fillIn := range map[string]func(){
		"a foe": func() {
			showAdding(gm, "Foes")
			gm.Type("#newcomer-name", "Rat")
			gm.Type(`#newcomer [name="hits="]`, "4")
		},
		"a blow": func() {
			showDetails(gm, "Brann")
			gm.Type("#blow-amount", "4")
		},
		"a night": func() {
			openNight(gm)
			gm.See("#whole-night:enabled", "")
			gm.Eval(`document.getElementById("whole-night").focus()`)
		},
	} {
		fillIn()
		before := entriesOf(table)
		gm.SetOffline(true)
		gm.Press("\r\r")
		gm.Wait(`document.getElementById("doubt").textContent.includes("1 tap is waiting")`)
		gm.SetOffline(false)
		gm.Wait(nothingWaits)
		gm.Miss("#offline", "")
		if made := entriesOf(table) - before; made != 1 {
			t.Errorf("%s made %d entries", name, made)
		}
	}
}

func TestEachWaitingTapGetsItsOwnQuestion(t *testing.T) {
	table := smallTable(t, "bleed Aria 1")
	gm := table.GM()
	gm.SetOffline(true)
	for range 2 {
		gm.Eval(`document.getElementById("line").select()`)
		gm.Press("wait 1h\r")
	}
	gm.See("#doubt", "2 taps are waiting")
	gm.SetOffline(false)
	gm.See("#answer", "Someone is in danger")
	gm.Wait(`document.getElementById("doubt").hidden`)
	gm.Click("#answer-no", "Cancel")
	gm.Click("#answer button", "Go anyway")
	gm.Wait(nothingWaits)
	wantAnswer(t, "the clock", table.Post(table.Token, "status"), 200, `"elapsed":3600,`)
}

func TestWaitingTapsOutlastARestore(t *testing.T) {
	table := smallTable(t)
	aria := table.Player("Aria")
	backup := filepath.Join(t.TempDir(), "earlier.recoup")
	earlier := must(campaign.Open(t.Context(), table.File))
	if err := errors.Join(earlier.Backup(t.Context(), backup), earlier.Close()); err != nil {
		t.Fatal(err)
	}
	table.Do("damage Aria 10")
	aria.See("#own", "32/42")
	aria.SetOffline(true)
	damage(aria, "3")
	aria.See("#doubt", "1 tap is waiting")
	must(backups.Restore(t.Context(), table.File, backup))
	aria.SetOffline(false)
	aria.See("#own", "39/42")
	wantTaps(t, aria, "Damage 3 done")
}
