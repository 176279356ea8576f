package browser

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// Download clicks a link, and gives the content of the file that the browser saves under this name.
func (p *Page) Download(selector, words, name string) string {
	p.t.Helper()
	folder := p.t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder, BrowserContextID: cmp.Or(p.profile, chromedp.FromContext(p.ctx).BrowserContextID),
	})
	p.table.check(err)
	p.Click(selector, words)
	var content []byte
	p.table.await(name+" was never saved", func() bool {
		content, _ = os.ReadFile(filepath.Join(folder, name))
		return len(content) > 0
	})
	return string(content)
}
