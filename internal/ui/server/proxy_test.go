package server_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
	"github.com/recoup-rpg/recoup/internal/ui/server"
)

func TestAnEveningThroughTheManualsProxies(t *testing.T) {
	manual := string(must(os.ReadFile("../../../docs/playing-apart.md")))
	for program, language := range map[string]string{"nginx": "nginx", "caddy": "caddyfile"} {
		t.Run(program, func(t *testing.T) {
			_, lines, _ := strings.Cut(manual, "```"+language+"\n")
			lines, _, _ = strings.Cut(lines, "```")
			table := smallTable(t)
			direct := *table
			table.Proxy(program, lines)
			checkPublicAddress(t, table, &direct)
			playApart(t, table)
		})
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
