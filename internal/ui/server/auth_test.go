package server_test

import (
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
	"github.com/recoup-rpg/recoup/internal/ui/server"
)

func TestEverythingNeedsAToken(t *testing.T) {
	all := pageRoutes()
	for _, more := range [][2]string{
		{"GET", "/"}, {"POST", "/do"}, {"GET", "/live"}, {"POST", "/me/do"}, {"GET", "/download/party.csv"},
		{"GET", "/api/v1/openapi.json"},
	} {
		all[more] = false
	}
	for _, table := range []*browser.Table{browser.Serve(t), smallTable(t)} {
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
	all := pageRoutes()
	all[[2]string{"GET", "/download/backup.recoup"}] = false
	for route, forPlayers := range all {
		if !forPlayers {
			wantAnswer(t, route[1], table.Send(aria, route[0], route[1], ""), 403, "only the GM")
		}
	}
}

// cookieFrom follows a link, and gives its cookie as a request's header.
func cookieFrom(t *testing.T, table *browser.Table, token string) (header, value string) {
	t.Helper()
	cookie := must(http.ParseSetCookie(table.Get("", "/?token="+token).Header.Get("Set-Cookie")))
	if cookie.Secure || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode {
		t.Errorf("the link gives %v", cookie)
	}
	return "Cookie: " + cookie.Name + "=" + cookie.Value, cookie.Value
}

func TestAPlayersLinkIsTradedForACookie(t *testing.T) {
	table := smallTable(t)
	aria, _ := cookieFrom(t, table, table.Invite("Aria"))
	page := table.Send("", "GET", "/me", "", aria)
	wantAnswer(t, "her page", page, 200, "Aria")
	policy := page.Header.Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	gm, _ := cookieFrom(t, table, table.Token)
	both := gm + "; " + strings.TrimPrefix(aria, "Cookie: ")
	wantAnswer(t, "her page in the GM's browser", table.Send("", "POST", "/me/do", `{"line": "round"}`, both), 200, "only the GM")
}

func TestAGMsCookieAndKeyWorkOnlyTogether(t *testing.T) {
	table := smallTable(t, "add Lurker hits=9 --monster --hidden")
	all := pageRoutes()
	for _, more := range [][2]string{
		{"GET", "/"}, {"POST", "/do"}, {"POST", "/ask"}, {"GET", "/live"}, {"GET", "/me/live"}, {"GET", "/download/backup.recoup"},
		{"GET", "/api/v1/status"}, {"GET", "/api/v1/events"}, {"POST", "/api/v1/commands"}, {"POST", "/start/upload"},
	} {
		all[more] = false
	}
	var otherBase string
	for _, token := range []string{table.Token, table.Do("invite --gm").(dispatch.Invited).Token} {
		cookie, value := cookieFrom(t, table, token)
		page := table.Send("", "GET", "/gm/"+token+"/", "", cookie)
		found := regexp.MustCompile(`data-base="(/gm/(\w+))"`).FindStringSubmatch(page.Body)
		base, key := found[1], found[2]
		if strings.Contains(page.Body+cookie, token) {
			t.Error("the token is in the page or the cookie")
		}
		wantAnswer(t, "both", table.Send("", "GET", base+"/", "", cookie), 200, "Lurker")
		wantAnswer(t, "both, from a script",
			table.Send("", "POST", "/do", `{"line": "round"}`, cookie, "Recoup-Window: "+base), 200, `"done"`)
		wantAnswer(t, "the key alone", table.Send("", "GET", base+"/", ""), 401, "unauthorized")
		wantAnswer(t, "another link's key", table.Send("", "GET", otherBase+"/", "", cookie), 401, "unauthorized")
		for _, half := range []string{key, value} {
			wantAnswer(t, "a half as a token", table.Get(half, "/api/v1/status"), 401, "unauthorized")
		}
		for route := range all {
			wantAnswer(t, route[1], table.Send("", route[0], route[1], `{"line": "round"}`, cookie), 401, "unauthorized")
			if shown := table.Send("", route[0], route[1], "", cookie, "Accept: text/html"); !strings.Contains(shown.Body, "link") ||
				strings.Contains(shown.Body, "Lurker") || strings.Contains(shown.Body, key) {
				t.Errorf("%s shows the cookie alone %s", route[1], shown.Body)
			}
		}
		otherBase = base
	}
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
	invited := table.Do("invite aria").(dispatch.Invited)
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
	second := must(server.Listen(t.Context(), server.Config{File: table.File, Address: "127.0.0.1:0"}))
	stopped := make(chan error, 1)
	go func() { stopped <- second.Serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	link := func() string { return table.Do("invite Aria").(dispatch.Invited).URL }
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
	server.SetLAN(t, "127.0.0.2")
}

func TestTheGMsSwitchOpensAndShutsTheNetwork(t *testing.T) {
	standInForANetwork(t)
	table := smallTable(t)
	phone := *table
	phone.URL = strings.Replace(table.URL, "127.0.0.1", "127.0.0.2", 1)
	id := table.Do("status Aria").(dispatch.Status).Characters[0].ID
	sheet := table.Send(table.Token, "POST", "/players/invite?open=yes&id="+string(id), "")
	wantAnswer(t, "the invitation", sheet, 200, `class="qr"`)
	aria := regexp.MustCompile(regexp.QuoteMeta(phone.URL) + `/\?token=(\w+)`).FindStringSubmatch(sheet.Body)[1]
	stream := phone.Listen(aria, "/api/v1/events")
	must(stream.Until("Aria"))
	if link := table.Do("invite Brann").(dispatch.Invited).URL; !strings.HasPrefix(link, phone.URL) {
		t.Errorf("the terminal's link is %s", link)
	}
	wantAnswer(t, "the switch", table.Send(table.Token, "POST", "/players/phones?open=no", ""), 200, "Only this computer")
	table.Do("damage Aria 1")
	if data, err := stream.Next(); err == nil {
		t.Errorf("a phone that was shut out heard %s", data)
	}
}

// pageRoutes gives the method and path of every page and fragment, with whether players may have it.
func pageRoutes() map[[2]string]bool {
	all := map[[2]string]bool{}
	for _, route := range pages.Routes {
		all[[2]string(strings.Fields(route.Pattern))] = route.ForPlayers
	}
	return all
}
