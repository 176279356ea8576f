package server_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func goByMenu(phone *browser.Page, title string) {
	phone.Click("#menu summary", "")
	phone.Click("#menu a", title)
}

func TestAnAddressHandedToAnotherBrowserStillWorks(t *testing.T) {
	table := smallTable(t)
	chat := table.Player("Aria")
	table.Open(chat.Eval("location.href"), browser.Phone).See("#own", "Aria")
	goByMenu(chat, "Rules")
	chat.See("#reference", "")
	browser := table.Open(chat.Eval("location.href"), browser.Phone)
	goByMenu(browser, "Me")
	browser.See("#own", "Aria")
}

func TestTwoCharactersInOneBrowserStayThemselves(t *testing.T) {
	table := smallTable(t)
	aria := table.Player("Aria")
	brann := aria.Beside("/?token=" + table.Invite("Brann"))
	gm := aria.Beside("/?token=" + table.Token)
	goByMenu(aria, "Rules")
	aria.See("#reference", "")
	goByMenu(aria, "Me")
	aria.Type("#amount", "2\r")
	aria.See("#own", "40/42")
	brann.Type("#amount", "3\r")
	brann.See("#own", "85/88")
	gm.See(`#undo[title*="Brann"]`, "")

	table.Do("revoke Brann")
	brann.AllowFailedRequests()
	gm.Go("/me")
	gm.See("#own", "Aria")
}

func TestAPhoneComesBackAfterRemoveAndUndo(t *testing.T) {
	table := smallTable(t)
	aria := table.Player("Aria")
	aria.AllowFailedRequests()
	table.Do("remove Aria")
	aria.See(".refusal", "no longer in the party")
	table.Do("undo")
	aria.See("#own", "42/42")
}

func TestManyVisibleWindowsLeaveRoomForCommands(t *testing.T) {
	table := smallTable(t)
	windows := []*browser.Page{table.Player("Aria")}
	for range 7 {
		windows = append(windows, windows[0].Beside("/me"))
	}
	windows[7].Type("#amount", "2\r")
	for _, window := range windows {
		window.Wait("!document.hidden")
		window.See("#own", "40/42")
	}
	table.Do("undo")
	windows[0].See("#own", "42/42")
	windows[0].Miss("#offline", "")
}

func TestThePlayersPageMakesOneLinkAndAsksBeforeItEndsAny(t *testing.T) {
	standInForANetwork(t)
	table := smallTable(t)
	gm := table.GM()
	gm.Go("/players")
	gm.Click(".invitee button", "Invite")
	gm.See("#local-link", "")
	_, token, _ := strings.Cut(gm.Eval(`document.getElementById("local-link").href`), "token=")
	gm.Click("#sheet button", "Let phones in")
	gm.See("#sheet code", token)
	gm.Click("#sheet [data-close]", "")
	gm.See("#players", "Phones on this network can connect")
	gm.See(".invitee", "Aria 1 link")

	gm.Eval(`window.confirm = question => { window.asked = question; return false; }`)
	gm.Click("#phones", "Shut phones out")
	gm.Wait("window.asked")
	gm.Click(".invitee button", "Revoke")
	gm.Click("#sheet button", "Cancel")
	wantAnswer(t, "the link", table.Get(token, "/api/v1/status"), 200, "Aria")
	wantAnswer(t, "the switch", table.Get(table.Token, "/players"), 200, "Shut phones out")
	gm.Click(".invitee button", "Revoke")
	gm.Click("#sheet button", "Revoke")
	gm.See(".invitee", "Aria not invited")
}
