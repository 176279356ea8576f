package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestDoneSavesTheInitiativeThatWasTyped(t *testing.T) {
	table := smallTable(t)
	gm := table.GM()
	openTotals(gm)
	gm.Type(rollOf("Aria"), "45")
	gm.Type(rollOf("Brann"), "soon")
	gm.Click("#rolls-done", "")
	gm.See("#sheet .refusal", "soon")
	gm.Type(rollOf("Brann"), "37")
	gm.Click("#rolls-done", "")
	gm.Miss("#sheet", "")
	orderIs(gm, "Aria 45, Brann 37")

	openTotals(gm)
	gm.Type(".roll.all input", "2d10\r")
	gm.Click("#rolls-done", "")
	table.AwaitCommand("initiative Aria,Brann=2d10")
	gm.Click("#tab-log", "")
	gm.Click("#log details:last-child summary", "")
	gm.See("#log", "rolled 2d10")
}

func TestWhatIsTypedInSeveralFieldsCountsOnce(t *testing.T) {
	gm := smallTable(t).GM()
	showDetails(gm, "Aria")
	gm.Type("#blow-amount", "5")
	gm.Type("#blow-b", "much\r")
	gm.See("#pane-outcome .refusal", "much")
	gm.See(`#blow-b[aria-invalid="true"]`, "")
	gm.Type("#blow-b", "1\r")
	gm.See(cardOf("Aria"), "1/round")
	gm.See(cardOf("Aria"), "37/42")
}

func TestWhatCouldMeanTwoThingsWaitsForItsButton(t *testing.T) {
	gm := smallTable(t).GM()
	showDetails(gm, "Aria")
	gm.Type("#spend-pp", "4")
	gm.Click("#handling button", "Edit")
	gm.Type(`[data-command="rename"] [required]`, "Grey\r")
	gm.See(cardOf("Grey"), "30/30")
	gm.Click("#details [data-close]", "")
	gm.Click("#spending-pp button", "Spend")
	gm.See(cardOf("Grey"), "26/30")
}

func TestAfterARestartTheGMIsSentToTheNewLink(t *testing.T) {
	table := smallTable(t)
	gm, aria := table.GM(), "/?token="+table.Invite("Aria")
	gm.AllowFailedRequests()
	gm.Go(aria)
	gm.Go("/")
	table.Restart()
	gm.See(".refusal", "open the link that recoup serve has just printed")
	gm.Go("/me")
	gm.See("#own", "Aria")
	gm.Go("/?token=" + table.Token)
	gm.See(cardOf("Orc-1"), "20/20")

	table.Restart()
	gm.See(".refusal", "has just printed")
	gm.Resize(browser.Phone)
	gm.Go(aria)
	gm.Go("/")
	gm.See("#own", "Aria")
}
