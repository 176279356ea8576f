package web_test

import (
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/pages"
	"github.com/recoup-rpg/recoup/internal/web"
	"github.com/recoup-rpg/recoup/internal/web/webtest"
)

func TestEverythingNeedsAToken(t *testing.T) {
	all := pages.RoutesForPlayers()
	for _, more := range [][2]string{
		{"GET", "/"}, {"POST", "/do"}, {"GET", "/live"}, {"POST", "/me/do"}, {"GET", "/download/party.csv"},
		{"GET", "/api/v1/openapi.json"},
	} {
		all[more] = false
	}
	for _, table := range []*webtest.Table{webtest.Serve(t), smallTable(t)} {
		for route := range all {
			for _, token := range []string{"", "mistyped"} {
				wantAnswer(t, route[1], table.Send(token, route[0], route[1], ""), 401, "unauthorized")
			}
		}
		wantAnswer(t, "a mistyped link",
			table.Send("", "GET", "/?token=mistyped", "", "Accept: text/html"), 401, "ask the GM for a new one")
	}
}

func TestPlayersAreKeptFromTheGMsPages(t *testing.T) {
	table := smallTable(t)
	aria := table.Invite("Aria")
	all := pages.RoutesForPlayers()
	all[[2]string{"GET", "/download/backup.recoup"}] = false
	for route, forPlayers := range all {
		if !forPlayers {
			wantAnswer(t, route[1], table.Send(aria, route[0], route[1], ""), 403, "only the GM")
		}
	}
}

func TestALinkIsTradedForACookie(t *testing.T) {
	table := smallTable(t)
	cookies := map[string]string{}
	aria := table.Invite("Aria")
	for token, home := range map[string]string{table.Token: "/", aria: "/me"} {
		answer := table.Get("", "/?token="+token)
		cookie := must(http.ParseSetCookie(answer.Header.Get("Set-Cookie")))
		leadsHome := strings.TrimSuffix(answer.Header.Get("Location"), "/"+aria) == home
		if !leadsHome || cookie.Secure || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode {
			t.Errorf("the link for %s gives %v", home, answer.Header)
		}
		cookies[home] = cookie.Name + "=" + cookie.Value
		page := table.Send("", "GET", home, "", "Cookie: "+cookies[home])
		wantAnswer(t, home, page, 200, "Aria")
		policy := page.Header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("the policy is %q", policy)
		}
	}
	both := "Cookie: " + cookies["/"] + "; " + cookies["/me"]
	wantAnswer(t, "the GM, having tried a player's link", table.Send("", "POST", "/do", `{"line": "round"}`, both), 200, `"done"`)
	wantAnswer(t, "that player's page", table.Send("", "POST", "/me/do", `{"line": "round"}`, both), 200, "only the GM")
}

func TestHostAndOriginAreChecked(t *testing.T) {
	table := smallTable(t)
	for _, header := range []string{
		"Host: elsewhere.example", "Origin: http://elsewhere.example", "Origin: null",
		"Origin: http://127.0.0.1:1", "Sec-Fetch-Site: cross-site",
	} {
		wantAnswer(t, header, table.Post(table.Token, "damage Aria 1", header), 403, "forbidden")
	}
	for _, header := range []string{"Host: localhost:7420", "Origin: " + table.URL} {
		wantAnswer(t, header, table.Post(table.Token, "status Aria", header), 200, `"current":42`)
	}
}

func TestATokenIsHashedBoundToItsCharacterAndOutsideUndo(t *testing.T) {
	table := smallTable(t)
	invited := table.Do("invite aria").(console.Invited)
	if aria := invited.Token; invited.URL != table.URL+"/?token="+aria || strings.Contains(string(must(os.ReadFile(table.File))), aria) {
		t.Errorf("the link is %s, or its token is in the file", invited.URL)
	}
	table.Do("undo", "rename Aria Grey", "rename Brann Aria")
	wantAnswer(t, "her new name", table.Post(invited.Token, "damage Grey 1"), 200, "Grey")
	wantAnswer(t, "her old name", table.Post(invited.Token, "damage Aria 1"), 403, "only for Grey")
	table.Do("remove Grey", "add Grey hits=5")
	wantAnswer(t, "a namesake", table.Post(invited.Token, "status"), 403, "no longer in the party")
	table.Do("undo", "undo")
	wantAnswer(t, "back again", table.Post(invited.Token, "status"), 200, "Grey")
	table.Do("revoke Grey", "undo")
	wantAnswer(t, "revoked", table.Post(invited.Token, "status"), 401, "unauthorized")
}

func TestASecondServerLeavesLinksToTheFirstUntilThatStops(t *testing.T) {
	table := smallTable(t)
	second := must(web.Listen(t.Context(), web.Config{File: table.File, Address: "127.0.0.1:0"}))
	stopped := make(chan error, 1)
	go func() { stopped <- second.Serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	link := func() string { return table.Do("invite Aria").(console.Invited).URL }
	if got := link(); !strings.HasPrefix(got, table.URL+"/") {
		t.Errorf("the first server is at %s, and the link is %s", table.URL, got)
	}
	table.Send(table.Token, "POST", "/players/close", "")
	address, _, _ := strings.Cut(second.Link(), "?")
	for try := 0; !strings.HasPrefix(link(), address); try++ {
		time.Sleep(100 * time.Millisecond)
		if try == 200 {
			t.Fatalf("links never came to lead to %s", address)
		}
	}
}

func standInForANetwork(t *testing.T) {
	t.Helper()
	spare, err := net.Listen("tcp", "127.0.0.2:0")
	if err != nil {
		t.Skip("this system has only one loopback address")
	}
	_ = spare.Close()
	web.SetLAN(t, "127.0.0.2")
}

func TestTheGMsSwitchOpensAndShutsTheNetwork(t *testing.T) {
	standInForANetwork(t)
	table := smallTable(t)
	phone := *table
	phone.URL = strings.Replace(table.URL, "127.0.0.1", "127.0.0.2", 1)
	sheet := table.Send(table.Token, "POST", "/players/invite?name=Aria&open=yes", "")
	wantAnswer(t, "the invitation", sheet, 200, `class="qr"`)
	aria := regexp.MustCompile(regexp.QuoteMeta(phone.URL) + `/\?token=(\w+)`).FindStringSubmatch(sheet.Body)[1]
	stream := phone.Listen(aria, "/api/v1/events")
	must(stream.Until("Aria"))
	if link := table.Do("invite Brann").(console.Invited).URL; !strings.HasPrefix(link, phone.URL) {
		t.Errorf("the terminal's link is %s", link)
	}
	wantAnswer(t, "the switch", table.Send(table.Token, "POST", "/players/phones?open=no", ""), 200, "Only this computer")
	table.Do("damage Aria 1")
	if data, err := stream.Next(); err == nil {
		t.Errorf("a phone that was shut out heard %s", data)
	}
}
