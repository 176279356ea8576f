package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func rollOf(name string) string { return `.roll input[aria-label="` + name + `"]` }

func TestDoneSavesTheInitiativeThatWasTyped(t *testing.T) {
	gm := smallTable(t).GM()
	gm.Click(".tools button", "Initiative")
	gm.Type(rollOf("Aria"), "45")
	gm.Type(rollOf("Brann"), "soon")
	gm.Click("#sheet button", "Done")
	gm.See("#sheet .refusal", "soon")
	gm.Type(rollOf("Brann"), "37")
	gm.Click("#sheet button", "Done")
	gm.Miss("#sheet", "")
	gm.See("#fight", "Aria 45 Brann 37")
	gm.Miss("#fight", "Orc")

	gm.Click(".tools button", "Initiative")
	gm.Type(".roll.all input", "2d10\r")
	gm.Click("#sheet button", "Done")
	logged(gm, "initiative Aria,Brann=2d10")
	gm.See("#log", "rolled 2d10")
}

func TestWhatIsTypedInSeveralRowsCountsOnce(t *testing.T) {
	gm := smallTable(t).GM()
	gm.Click(cardOf("Aria")+".more", "")
	gm.Type("#critical-hits", "5")
	gm.Type(`[data-command="bleed"] [required]`, "much\r")
	gm.See("#sheet .refusal", "much")
	gm.Type(`[data-command="bleed"] [required]`, "1\r")
	gm.See(cardOf("Aria"), "bleeding 1 a round")
	gm.See(cardOf("Aria"), "37/42")
}

func TestWhatCouldMeanTwoThingsWaitsForItsButton(t *testing.T) {
	gm := smallTable(t).GM()
	gm.Click(cardOf("Aria")+".more", "")
	gm.Click("[data-tab]", "Heal")
	gm.Type("#tab-mend [required]", "4")
	gm.Click("[data-tab]", "Edit")
	gm.Type(`[data-command="rename"] [required]`, "Grey\r")
	gm.See("#sheet", "not applied yet")
	gm.Click("#tab-mend button", "Spend")
	gm.Miss("#sheet", "")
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
