package server_test

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

func inviteScreen(table *browser.Table) string {
	return table.Do("invite --screen").(dispatch.Invited).Token
}

func onScreen(table *browser.Table, token string) string {
	// Asking for another feed must make no difference.
	feed := table.Get(token, "/live?feed=table&once=true").Body
	return withoutCampaignID(table.Get(token, "/screen").Body) + feed + table.Get(token, "/api/v1/status").Body
}

func TestAScreenShowsNoSecretOfTheGMs(t *testing.T) {
	start := []string{"new dicemob --seed 7", "add Aria size=medium mana=10", "add Brann size=large"}
	plain, secretive := browser.Serve(t, start...), browser.Serve(t, start...)
	plainToken, secretiveToken := inviteScreen(plain), inviteScreen(secretive)
	for _, step := range evening {
		secretive.Do(step.secrets...)
		if step.plain != "" {
			plain.Do(step.plain)
			secretive.Do(cmp.Or(step.secretive, step.plain))
		}
		a, b := onScreen(plain, plainToken), onScreen(secretive, secretiveToken)
		if a != b || strings.Count(a, "Brann") < 3 {
			t.Fatalf("after %v, the screens show\n%s\n%s", step, a, b)
		}
	}
}

func TestAScreenShowsNothingThatOnlyOnePlayerKnows(t *testing.T) {
	plain := smallTable(t, "damage Aria 4", "set Brann hits=89")
	private := smallTable(t, "damage Aria 4 --kind fire", "boost Brann Heirloom hits=1")
	a, b := onScreen(plain, inviteScreen(plain)), onScreen(private, inviteScreen(private))
	if a != b || !strings.Contains(a, `"current":38`) {
		t.Errorf("the screens show\n%s\n%s", a, b)
	}
}

func TestAScreenCanDoNothing(t *testing.T) {
	table := smallTable(t)
	screen := inviteScreen(table)
	for _, verb := range command.Verbs() {
		for _, path := range []string{"/api/v1/commands", "/do", "/me/do", "/ask", "/screen/" + screen + "/do"} {
			wantAnswer(t, verb.Example, table.Send(screen, "POST", path, fmt.Sprintf(`{"line": %q}`, verb.Example)),
				403, "only shows the table")
		}
	}
	routes := pageRoutes()
	routes[[2]string{"GET", "/download/party.csv"}], routes[[2]string{"GET", "/api/v1/completions"}] = false, false
	for route := range routes {
		if route[1] != pages.ScreenBase {
			wantAnswer(t, route[1], table.Send(screen, route[0], route[1], ""), 403, "only shows the table")
		}
	}
}

func TestAScreensEventsEndWhenItIsRevoked(t *testing.T) {
	table := smallTable(t)
	screen, gm := inviteScreen(table), table.Do("invite --gm").(dispatch.Invited).Token
	events := table.Listen(screen, "/api/v1/events")
	if heard, status := must(events.Next()), table.Get(screen, "/api/v1/status").Body; heard != status {
		t.Errorf("the event is\n%s\nand the status\n%s", heard, status)
	}
	wantAnswer(t, "the list", table.Post(gm, "invite --list"), 200, `{"number":1,"gm":false,"screen":true,"created"`)
	table.Do("revoke --screen", "damage Aria 1")
	if data, err := events.Next(); !errors.Is(err, io.EOF) {
		t.Errorf("the stream gave %q and %v", data, err)
	}
	wantAnswer(t, "the GM's link", table.Post(gm, "status"), 200, "Aria")
}

func TestATelevisionFollowsAFight(t *testing.T) {
	table := smallTable(t, "add Cael hits=30 pp=12", "add Dagny hits=61", "add Lurker hits=9 --hidden")
	gm := table.GM()
	gm.Go("/players")
	gm.Click("#new-screen button", "")
	gm.See("#sheet-title", "A screen")
	tv := table.Open(gm.Eval(`document.getElementById("local-link").href`), browser.Screen{Width: 1920, Height: 1080})
	gm.Click("#sheet [data-close]", "")
	tv.See("#board", "42/42")
	tv.See("#board", "Orc-2 unhurt")
	table.Do("wait 90m", "initiative Aria 20", "initiative Orc-1 15", "initiative Lurker 12",
		"initiative Brann,Cael,Dagny 10", "initiative Orc-2 3",
		"damage Aria 25", "damage Orc-1 12", "damage Orc-2 30", "bleed Brann 2", "damage Cael 31")
	tv.See("#board [aria-current]", "17/42")
	table.Do("next")
	tv.See("#board [aria-current]", "Orc-1 badly hurt")
	tv.See("#time", table.Do("status").(dispatch.Status).Clock.Time[:5])
	tv.Miss("body", "Lurker")

	tv.AllowFailedRequests()
	gm.Click("#link-1 button", "Revoke")
	gm.See("#sheet", "A screen, with link 1, is shut out at once")
	gm.Screenshot("revoke")
	gm.Click("#sheet button", "Revoke")
	tv.See(".refusal", "no longer does")
}
