// Package browser serves a campaign on loopback, and drives its pages in a real Chromium.
package browser

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/ui/server"
)

// Table is a running server, which stops with the test.
type Table struct {
	// URL has no path; Token is the GM's.
	URL, Token string
	File       string
	// Folder is set in place of File by ServeFolder.
	Folder string

	t testing.TB
	// terminal has a connection of its own to the file, as another process would.
	terminal *campaign.Campaign
	browser  context.Context
	stop     func()
	// address is the server's own, which URL is not once a proxy stands before it.
	address string
	// static is true of pages that have no script, and so never come live.
	static bool
	// unreliable is true once requests are made to fail on purpose.
	unreliable bool

	// These are set by Proxy.
	public       string
	transport    http.RoundTripper
	browserFlags []chromedp.ExecAllocatorOption
}

// Serve plays the lines, of which the first is "new", and serves the result. With none there is no campaign yet.
func Serve(t testing.TB, lines ...string) *Table {
	t.Helper()
	table := &Table{t: t, File: filepath.Join(t.TempDir(), "campaign.recoup")}
	table.Do(lines...)
	table.start("127.0.0.1:0")
	t.Cleanup(func() { table.stop() })
	return table
}

// ServeFolder serves as a double click does, from a folder that does not exist yet.
func ServeFolder(t testing.TB) *Table {
	t.Helper()
	table := &Table{t: t, Folder: filepath.Join(t.TempDir(), "campaigns")}
	table.start("127.0.0.1:0")
	t.Cleanup(func() { table.stop() })
	return table
}

// ServeFiles serves a folder as any web host would.
func ServeFiles(t testing.TB, folder string) *Table {
	host := http.NewServeMux()
	host.Handle("/", http.FileServer(http.Dir(folder)))
	// A browser asks for this unbidden, and logs an error if it is refused.
	host.HandleFunc("/favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	server := httptest.NewServer(host)
	t.Cleanup(server.Close)
	return &Table{t: t, URL: server.URL, static: true}
}

func (table *Table) start(address string) {
	table.t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	table.stop = stop
	server, err := server.Listen(ctx, server.Config{File: table.File, Folder: table.Folder, Address: address, PublicURL: table.public})
	table.check(err)
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(ctx) }()
	table.stop = sync.OnceFunc(func() {
		stop()
		table.check(<-stopped)
	})
	link, err := url.Parse(server.Link())
	table.check(err)
	table.address = link.Host
	if table.Token = link.Query().Get("token"); table.URL == "" {
		table.URL = "http://" + link.Host
	}
}

// Restart serves the same file on the same port, with a new Token.
func (table *Table) Restart() {
	table.t.Helper()
	table.stop()
	table.start(table.address)
}

func (table *Table) check(err error) {
	table.t.Helper()
	if err != nil {
		table.t.Fatal(err)
	}
}

func (table *Table) await(failure string, holds func() bool) {
	table.t.Helper()
	if !eventually(holds) {
		table.t.Fatal(failure)
	}
}

// Do plays lines as the terminal would, and gives the last one's reply.
func (table *Table) Do(lines ...string) (reply dispatch.Reply) {
	table.t.Helper()
	for _, text := range lines {
		line, err := command.Parse(text)
		table.check(err)
		reply, err = dispatch.Run(table.t.Context(), dispatch.Request{
			Role: campaign.GM, Line: line, Campaign: table.campaign, Files: files.Folder(""),
			Home: &dispatch.Home{Path: table.File, Keep: table.keep},
		})
		if err != nil {
			table.t.Fatalf("%s: %v", text, err)
		}
	}
	return reply
}

func (table *Table) campaign() (*campaign.Campaign, error) {
	if table.terminal == nil {
		c, err := campaign.Open(table.t.Context(), table.File)
		table.check(err)
		table.keep(c)
	}
	return table.terminal, nil
}

func (table *Table) keep(c *campaign.Campaign) {
	table.terminal = c
	table.t.Cleanup(func() { _ = c.Close() })
}

// Invite gives a token for a character's player.
func (table *Table) Invite(name string) string {
	table.t.Helper()
	return table.Do(`invite "` + name + `"`).(dispatch.Invited).Token
}
