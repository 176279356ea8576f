package server_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func addCharacter(gm *browser.Page, kind, name string, fields ...string) {
	showAdding(gm, kind)
	gm.Type("#newcomer-name", name)
	for _, field := range fields {
		if name, value, typed := strings.Cut(field, ":"); typed {
			gm.Type(`#newcomer [name="`+name+`"]`, value)
		} else {
			gm.Click(`#newcomer [name="`+name+`"]`, "")
		}
	}
	gm.Click("#newcomer button", "Add")
	gm.See("#roster", name)
	gm.Wait(settled)
}

func joinFromTheGMsScreen(table *browser.Table, gm *browser.Page, name string) *browser.Page {
	showDetails(gm, name)
	gm.Click("#handling button", "Edit")
	gm.Click("#keeping button", "Invite the player")
	gm.See("#local-link", "")
	phone := table.Open(gm.Eval(`document.getElementById("local-link").href`), browser.Phone)
	gm.Click("#sheet [data-close]", "")
	phone.See("#own", name)
	return phone
}

// Nothing here is typed but names and numbers.
func TestAnEveningByClicks(t *testing.T) {
	table := browser.Serve(t)
	gm := table.GM()
	gm.StartCampaign("rm2", "The Ford")
	addCharacter(gm, "Character", "Aria", "hits=:42", "pp=:30")
	addCharacter(gm, "Character", "Brann", "hits=:88")
	addCharacter(gm, "Foes", "Orc", "hits=:20", "--count:3", "--hidden")
	aria, brann := joinFromTheGMsScreen(table, gm, "Aria"), joinFromTheGMsScreen(table, gm, "Brann")

	aria.Type("#amount", "31")
	aria.Click("button", "Spend")
	aria.See(".refusal", "Aria has only 30 power points, not 31: spend fewer, or recover first")
	aria.Type("#amount", "12")
	aria.Click("button", "Spend")
	gm.See(cardOf("Aria"), "18/30")
	brann.See("#companions", "18/30")

	openNight(gm)
	gm.Click("#more", "")
	gm.See("#night-outcome", "Aria gets no power points back")
	gm.Click(".timeline tr:nth-child(2) label", "asleep")
	gm.Click(".timeline tr:nth-child(1) label", "on watch")
	gm.See("#night-outcome", "power points 18 → 30/30")
	gm.Click("#camp button", "Ambush at 12:00")
	gm.See("#answer", "Ambush! On watch: Brann.")
	aria.See("#clock", "08:00")
	gm.Click("#answer-yes", "Go ahead")
	aria.See("#clock", "12:00")

	theFight(gm, aria, brann)

	gm.Click("button", "Resume the night")
	gm.See("#answer", "Brann is bleeding 1 a round")
	aria.See("#companions", "Bleeding 1/round")
	gm.Click("#answer button", "Stanch the bleeding")
	brann.Miss("#own .remarks", "Bleeding")
	gm.Click("#answer-yes", "Go ahead")
	brann.See("#clock", "16:00")
	aria.See("#story", "no power points")

	aria.Click("#doing button", "Meditate")
	table.AwaitCommand("meditate Aria")
	gm.Click("#pass-time", "")
	gm.Type("#passing-for", "8h")
	gm.See("#time-preview", "18 → 30/30")
	gm.Click("#passing button", "Pass the time")
	aria.See("#own", "30/30")
	gm.Miss("#passing", "")
	passTime(gm, "1")
	aria.See("#clock", "01:00")

	brann.AllowFailedRequests()
	gm.Click("nav a", "Players")
	gm.Click(`[aria-label="Revoke Brann’s links"]`, "")
	gm.Click("#sheet button", "Revoke")
	brann.See(".refusal", "no longer does")
	aria.See("#own", "Aria")
}

func theFight(gm, aria, brann *browser.Page) {
	openTotals(gm)
	gm.Type(rollOf("Aria"), "15\r5\r")
	gm.Type(rollOf("Orc-3"), "1\r")
	gm.Click("#rolls-done", "")
	aria.See("#turn", "Your turn")
	aria.Miss("main", "Orc")

	gm.Click(cardOf("Orc-3")+".pick", "")
	gm.Click(cardOf("Orc-1")+".pick", "")
	gm.Click("#group button", "Reveal")
	gm.Click("#untick", "")
	aria.See("#order", "Orc-2 unhurt")
	showDetails(gm, "Orc-3")
	gm.See("#character", "seen as Orc-2")
	gm.Type("#blow-amount", "15")
	gm.Click("#blow button", "Apply")
	brann.See("#order", "Orc-2 badly hurt")
	gm.Click("#next", "")
	brann.See("#turn", "Your turn")

	brann.Type("#amount", "80")
	brann.Click("button", "Damage")
	gm.Click("#undo", "Brann takes 80 damage, by Brann’s player")
	gm.Click("#answer-yes", "Go ahead")
	brann.See("#own", "88/88")
	showDetails(gm, "Brann")
	gm.Type("#blow-b", "1")
	gm.Click("#blow button", "Apply")
	brann.See("#own", "Bleeding 1/round")
	gm.Click("#next", "Orc-3")
	gm.Click("#next", "End the round")
	aria.See("#companions", "87/88")
	gm.Click("button", "End fight")
	aria.Miss("#order", "")
}
