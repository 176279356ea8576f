package server_test

import (
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
	"github.com/recoup-rpg/recoup/internal/ui/server"
)

func manualsLines(language string) string {
	_, lines, _ := strings.Cut(string(must(os.ReadFile("../../../docs/players.md"))), "```"+language+"\n")
	lines, _, _ = strings.Cut(lines, "```")
	return lines
}

func TestAnEveningThroughTheManualsProxies(t *testing.T) {
	for program, language := range map[string]string{"nginx": "nginx", "caddy": "caddyfile"} {
		t.Run(program, func(t *testing.T) {
			table := smallTable(t)
			direct := *table
			table.Proxy(program, manualsLines(language))
			checkPublicAddress(t, table, &direct)
			playApart(t, table)
		})
	}
}

func TestPagesPollBehindAProxyThatHoldsStreamsBack(t *testing.T) {
	table := smallTable(t)
	// Compression keeps whatever does not fill its buffer until the answer ends.
	table.Proxy("nginx", strings.Replace(manualsLines("nginx"), "location / {",
		"location / { proxy_buffering on; proxy_ignore_headers X-Accel-Buffering; gzip on; gzip_types text/event-stream;", 1))
	gm, aria := table.GM(), table.Player("Aria")
	for _, left := range []string{"37/42", "32/42", "27/42"} {
		aria.Type("#amount", "5\r")
		gm.See(cardOf("Aria"), left)
		aria.See("#own", left)
	}
	for _, page := range []*browser.Page{gm, aria} {
		page.Wait(`offline.hidden && performance.getEntriesByType("resource").some(({ name }) => /once=true&seen=./.test(name))`)
	}

	aria.AllowFailedRequests()
	aria.SetOffline(true)
	aria.See("#offline", "Offline")
	table.Do("heal Aria 2")
	aria.SetOffline(false)
	aria.See("#own", "29/42")
	aria.Wait(`offline.hidden`)
	table.Do("revoke Aria")
	aria.Miss("#own", "")
}

func TestAPollWaitsForWhatThePageHasNotSeen(t *testing.T) {
	table := smallTable(t, "add Orc hits=9 --hidden")
	aria := table.Invite("Aria")
	const address = "/live?feed=table&once=true&seen="
	_, digest, _ := strings.Cut(table.Get(aria, address).Body, "event: done\nid: ")
	digest, _, _ = strings.Cut(digest, "\n")
	waiting := table.Listen(aria, address+digest)
	table.Do("damage Orc 1", "damage Aria 5")
	if heard, err := waiting.Until("the end of the answer"); !errors.Is(err, io.EOF) || !strings.Contains(heard, "37") {
		t.Errorf("the poll ended with %v, and brought %s", err, heard)
	}
}

func TestTheManualsNginxLogsNoToken(t *testing.T) {
	silenced := regexp.MustCompile(`(?m)^ *error_log .*$`)
	for lines, leaks := range map[string]bool{manualsLines("nginx"): false, silenced.ReplaceAllString(manualsLines("nginx"), ""): true} {
		table := smallTable(t)
		token := table.Invite("Aria")
		// A phone that asks after the table has closed makes nginx log the whole request.
		log := table.Proxy("nginx", strings.Replace(lines, "127.0.0.1:7420", "unix:"+filepath.Join(t.TempDir(), "x"), 1))
		if status := table.Get("", "/?token="+token).Status; status != http.StatusBadGateway {
			t.Errorf("nginx answered %d", status)
		}
		if logged := string(must(os.ReadFile(log))); strings.Contains(logged, token) != leaks {
			t.Errorf("with these lines, nginx logged %q:\n%s", logged, lines)
		}
	}
}

func checkPublicAddress(t *testing.T, table, direct *browser.Table) {
	t.Helper()
	brann := table.Do("invite Brann").(dispatch.Invited)
	if brann.URL != table.URL+"/?token="+brann.Token {
		t.Errorf("the terminal's link is %s", brann.URL)
	}
	for _, token := range []string{table.Token, brann.Token} {
		if cookie := must(http.ParseSetCookie(table.Get("", "/?token="+token).Header.Get("Set-Cookie"))); !cookie.Secure {
			t.Errorf("%s is not Secure", cookie.Name)
		}
	}
	events := table.Listen(brann.Token, "/api/v1/events")
	must(events.Next())
	wantAnswer(t, "the public origin", table.Post(table.Token, "damage Brann 1", "Origin: "+table.URL), 200, "Brann")
	must(events.Until(`"current":87`))

	wantAnswer(t, "a program on this computer", direct.Post(table.Token, "status"), 200, "Aria")
	wantAnswer(t, "a tunnel that names its target", direct.Post(table.Token, "status", "Origin: "+table.URL), 200, "Aria")
	for _, header := range []string{
		"Host: elsewhere.example", "Host: 192.0.2.1", "Host: " + browser.PublicHost + ".elsewhere.example",
		"Origin: https://elsewhere.example",
		"Origin: https://" + browser.PublicHost, "Origin: " + strings.Replace(table.URL, "https", "http", 1), "Origin: " + direct.URL,
	} {
		wantAnswer(t, header, direct.Post(table.Token, "damage Aria 1", header), 403, "forbidden")
	}
}

func playApart(t *testing.T, table *browser.Table) {
	t.Helper()
	gm := table.GM()
	gm.Go("/players")
	gm.See("#players", "At "+table.URL)
	gm.Click(".invitee button", "Invite")
	gm.See(".qr", "")
	gm.See("#sheet code", table.URL+"/?token=")
	gm.Click("#sheet button", "Copy the link")
	gm.Wait(`/Copied|Selected/.test(sheet.innerText)`)
	aria := table.Open(gm.Eval(`getSelection().toString()`), browser.Phone)
	gm.Go("/")
	aria.Type("#amount", "5\r")
	gm.See(cardOf("Aria"), "37/42")
	table.Do("heal Aria 2")
	aria.See("#own", "39/42")
}

func TestAPublicURLIsTakenAsItIsTypedOrRefusedWithItsFault(t *testing.T) {
	for typed, want := range map[string]string{
		"https://table.example.org":       "https://table.example.org/?token=",
		" HTTPS://Table.Example.org:443/": "https://table.example.org/?token=",
		"https://[2001:db8::1]:8443":      "https://[2001:db8::1]:8443/?token=",
		"table.example.org":               "HTTPS address",
		"http://table.example.org":        "HTTPS address",
		"https://example.org/table":       "a host of its own",
		"https://gm@example.org":          "a host of its own",
		"https://example.org:70000":       "65535",
		"https://würfel.example":          "xn--",
	} {
		server, err := server.Listen(t.Context(), server.Config{
			File: filepath.Join(t.TempDir(), "c.recoup"), Address: "127.0.0.1:0", PublicURL: typed,
		})
		got := ""
		if err != nil {
			got = err.Error()
		} else {
			got = server.Link()
			t.Cleanup(func() { _ = server.Serve(t.Context()) })
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, without %q", typed, got, want)
		}
	}
}
