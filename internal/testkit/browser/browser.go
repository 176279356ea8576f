package browser

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// Screen is a size of window.
type Screen struct {
	Width, Height int64
	Touch         bool
}

var (
	Laptop = Screen{1366, 768, false}
	Phone  = Screen{390, 844, true}
)

func (table *Table) startBrowser() {
	t := table.t
	t.Helper()
	if testing.Short() {
		t.Skip("browser tests are left out by -short")
	}
	path := findBrowser()
	if path == "" && os.Getenv("CI") == "true" {
		t.Fatal("no Chrome or Chromium was found, and CI must run the browser tests")
	} else if path == "" {
		announceSkip()
		t.Skip(skipped)
	}
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for flag := range strings.FieldsSeq(`headless disable-gpu disable-quic no-first-run disable-background-networking
		disable-component-update disable-sync disable-dev-shm-usage disable-background-timer-throttling disable-renderer-backgrounding`) {
		options = append(options, chromedp.Flag(flag, true))
	}
	// Every window would otherwise load the browser's own toolbars, which costs more than most tests do.
	options = append(options, chromedp.Flag("disable-features",
		"InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(options, table.browserFlags...)...)
	t.Cleanup(release)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	table.check(chromedp.Do(browser))
	table.browser = browser
}

// GM opens the GM's link on a laptop.
func (table *Table) GM() *Page { return table.Open(table.URL+"/?token="+table.Token, Laptop) }

// Player invites a character's player, and opens the link on a phone.
func (table *Table) Player(name string) *Page {
	return table.Open(table.URL+"/?token="+table.Invite(name), Phone)
}

// Open follows a link in a window with cookies of its own. The test fails if the page
// ever logs an error or asks another host for anything.
func (table *Table) Open(link string, screen Screen) *Page {
	table.t.Helper()
	if table.browser == nil {
		table.startBrowser()
	}
	return table.open(link, screen, chromedp.WithNewBrowserContext())
}

// Beside follows a link in another window, which shares this one's cookies and connections.
func (p *Page) Beside(link string) *Page {
	p.t.Helper()
	return p.beside(link, Laptop)
}

// Close closes the tab, and leaves its browser's cookies and storage.
func (p *Page) Close() {
	p.t.Helper()
	p.AllowFailedRequests()
	tab := chromedp.FromContext(p.ctx).Target.TargetID
	_, err := chromedp.CallBrowser(p.ctx, target.CloseTarget, target.CloseTargetParams{TargetID: tab})
	p.table.check(err)
	// The browser answers at once, while the tab still runs its scripts and sends its requests.
	p.table.await("the tab never closed", func() bool {
		open, err := chromedp.Targets(p.table.browser)
		return err == nil && !slices.ContainsFunc(open, func(other *target.Info) bool { return other.TargetID == tab })
	})
}

// Reopen follows a link in a new tab like this one, which has usually been closed.
func (p *Page) Reopen(link string) *Page {
	p.t.Helper()
	return p.beside(link, p.screen)
}

// BlockStorage sets the browser to refuse all cookies and site data. It must come before the first page is opened.
func (table *Table) BlockStorage() {
	profile := filepath.Join(table.t.TempDir(), "Default")
	table.check(os.Mkdir(profile, 0o700))
	settings := `{"profile": {"default_content_setting_values": {"cookies": 2}}}`
	table.check(os.WriteFile(filepath.Join(profile, "Preferences"), []byte(settings), 0o600))
	table.browserFlags = append(table.browserFlags, chromedp.UserDataDir(filepath.Dir(profile)))
}

func (p *Page) beside(link string, screen Screen) *Page {
	p.t.Helper()
	profile := cmp.Or(p.profile, chromedp.FromContext(p.ctx).BrowserContextID)
	window, err := chromedp.CallBrowser(p.ctx, target.CreateTarget,
		target.CreateTargetParams{URL: "about:blank", BrowserContextID: profile, NewWindow: new(true)})
	p.table.check(err)
	other := p.table.open(link, screen, chromedp.WithTargetID(window.TargetID))
	other.profile = profile
	return other
}

func (table *Table) open(link string, screen Screen, where chromedp.ContextOption) *Page {
	t := table.t
	t.Helper()
	page := &Page{t: t, table: table, screen: screen}
	page.mayFail.Store(table.unreliable)
	var done context.CancelFunc
	page.ctx, done = chromedp.NewContext(table.browser, where)
	page.driver = chromium{page.ctx}
	table.check(chromedp.Do(page.ctx))
	var watchers sync.WaitGroup
	messages, requests := chromedp.Console(page.ctx), chromedp.Events(page.ctx, network.RequestWillBeSent)
	watchers.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			cutOff := message.Source == "network" && page.mayFail.Load()
			if (message.Type == chromedp.ConsoleError || message.IsException()) && !cutOff {
				t.Errorf("the page logged %s (%s)", message, message.URL)
			}
		}
	})
	watchers.Go(func() {
		for sent, err := range requests {
			if err != nil {
				return
			}
			if address := sent.Request.URL; !strings.HasPrefix(address, table.URL+"/") && !strings.HasPrefix(address, "data:") {
				t.Errorf("the page asked for %s", address)
			}
		}
	})
	t.Cleanup(func() {
		done()
		watchers.Wait()
	})
	page.lag(screen)
	page.Resize(screen)
	page.Go(link)
	return page
}
