package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Prefer sets the system's scheme to "light" or "dark", and waits for the page to hear of it.
func (p *Page) Prefer(scheme string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
		},
	})
	p.table.check(err)
	p.Await(nextFrame)
}

const nextFrame = "new Promise(requestAnimationFrame)"

// SetTextSize is the browser's own setting, which starts at 16 pixels.
func (p *Page) SetTextSize(pixels int) {
	p.t.Helper()
	p.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		return target.Call(ctx, "Page.setFontSizes",
			json.RawMessage(fmt.Sprintf(`{"fontSizes": {"standard": %d, "fixed": %[1]d}}`, pixels)), nil)
	}))
	p.Await(nextFrame)
}

// Tab presses that key many times, without waiting for each press to be drawn.
func (p *Page) Tab(times int) {
	p.t.Helper()
	failures := make([]error, times)
	var presses sync.WaitGroup
	for i := range times {
		presses.Go(func() { _, failures[i] = chromedp.Call(p.ctx, input.DispatchKeyEvent, *kb.Encode('\t')[0]) })
	}
	presses.Wait()
	p.table.check(errors.Join(failures...))
}

// Await gives what a JavaScript promise comes to, as text.
func (p *Page) Await(promise string) string {
	p.t.Helper()
	p.Eval(`(window.awaited = null, (` + promise + `).then(value => awaited = [value], fault => awaited = [fault]))`)
	p.Wait("awaited")
	return p.Eval("awaited[0]")
}

// Picture writes NAME.png into the folder that $SCREENSHOTS names, if it is set.
func (p *Page) Picture(name string) {
	p.t.Helper()
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		p.table.check(err)
		p.table.check(os.WriteFile(filepath.Join(folder, name+".png"), image, 0o644))
	}
}

// Screenshot takes the Pictures NAME-light and NAME-dark.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	if os.Getenv("SCREENSHOTS") == "" || p.ctx == nil {
		return
	}
	for _, scheme := range []string{"dark", "light"} {
		p.Prefer(scheme)
		p.Picture(name + "-" + scheme)
	}
}
