package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

// patience is generous, since it is only ever used up by a failing test.
const patience = 30 * time.Second

// Page is one window. Its methods take CSS selectors, wait for what they need, and fail the test themselves.
type Page struct {
	t      testing.TB
	table  *Table
	driver driver
	// ctx is nil but in Chromium, and so is good only for what Firefox is never asked.
	ctx     context.Context
	screen  Screen
	mayFail atomic.Bool
	// profile is set for a window that shares another's cookies and storage.
	profile cdp.BrowserContextID
	clicked spot
}

// spot is where and when a click was made.
type spot struct {
	x, y float64
	at   time.Time
}

// doubleClick is a little over the time within which a page takes two clicks on one spot for a double click.
const doubleClick = 260 * time.Millisecond

// Do is for what the other methods lack.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	p.table.check(chromedp.Do(ctx, actions...))
}

// Go opens a path or a whole link, and waits until the page is live.
func (p *Page) Go(address string) {
	p.t.Helper()
	if strings.HasPrefix(address, "/") {
		address = p.table.URL + address
	}
	p.table.check(p.driver.navigate(address))
	if !p.table.static {
		p.Wait(`document.body.dataset.live === "on"`)
	}
}

func (p *Page) Resize(screen Screen) {
	p.t.Helper()
	var options []chromedp.EmulateViewportOption
	if screen.Touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	p.Do(chromedp.EmulateViewport(screen.Width, screen.Height, options...))
}

// AllowFailedRequests is for a test that cuts a page off on purpose.
func (p *Page) AllowFailedRequests() { p.mayFail.Store(true) }

// SetOffline takes the page's network away, or gives it back.
func (p *Page) SetOffline(offline bool) {
	p.t.Helper()
	p.AllowFailedRequests()
	p.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		conditions := json.RawMessage(fmt.Sprintf(`{"offline": %t, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}`,
			offline))
		return target.Call(ctx, "Network.emulateNetworkConditions", conditions, nil)
	}))
}

// Eval gives the value of a JavaScript expression, as text.
func (p *Page) Eval(expression string) string {
	p.t.Helper()
	text, err := p.driver.evaluate(expression)
	p.table.check(err)
	return text
}

// Wait returns once a JavaScript expression is true, on this page or one that it leads to.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	if !eventually(func() bool {
		holds, _ := p.driver.evaluate("Boolean(" + expression + ")")
		return holds == "true"
	}) {
		p.Screenshot("failure")
		p.t.Fatalf("never true: %s\nthe page reads:\n%s", expression, p.Eval("document.body.innerText"))
	}
}

func eventually(holds func() bool) bool {
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

// shown is an expression for the first visible match whose text holds these words.
func shown(selector, words string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%s)]
		.find(e => e.checkVisibility() && (e.innerText ?? e.textContent).replace(/\s+/g, " ").includes(%s))`,
		quoted(selector), quoted(words))
}

// See waits for a visible match whose text holds these words.
func (p *Page) See(selector, words string) {
	p.t.Helper()
	p.Wait(shown(selector, words))
}

// Miss waits until there is none.
func (p *Page) Miss(selector, words string) {
	p.t.Helper()
	p.Wait("!" + shown(selector, words))
}

// guardClick swallows a click that misses its target, as one does when a live update moves
// the page between the aim and the press, so that it can be tried again.
const guardClick = `
	if (!("wanted" in window)) for (const name of ["mousedown", "mouseup", "click"]) addEventListener(name, event => {
		if (!window.wanted) return;
		window.missed ||= !window.wanted.contains(event.target);
		if (window.missed) { event.preventDefault(); event.stopImmediatePropagation(); }
		if (name === "click") window.wanted = null;
	}, true);
	window.wanted = e;
	window.missed = false;`

// endClick also counts it as a miss if a button heard no click, because a live update replaced what was pressed before the release.
const endClick = `(unheard => (window.wanted &&= null, unheard || window.missed === true))(!!window.wanted?.matches("button"))`

// Click uses the mouse on the first visible match whose text holds these words, once nothing covers it and its form has had its answer.
func (p *Page) Click(selector, words string) {
	p.t.Helper()
	p.click(selector, words, "e.form?.ariaBusy")
}

// Tap is a Click that does not wait for earlier answers.
func (p *Page) Tap(selector, words string) {
	p.t.Helper()
	p.click(selector, words, "false")
}

func (p *Page) click(selector, words, busy string) {
	p.t.Helper()
	for range 10 {
		p.Wait(`(e => {
			if (document.readyState !== "complete" || !e || e.disabled || ` + busy + `) return false;
			e.scrollIntoView({block: "center"});
			const box = e.getBoundingClientRect();
			window.aim = [box.x + box.width / 2, box.y + box.height / 2];` + guardClick + `
			return e.contains(document.elementFromPoint(...window.aim));
		})(` + shown(selector, words) + ")")
		var x, y float64
		_, err := fmt.Sscanf(p.Eval("window.aim"), "%g,%g", &x, &y)
		p.table.check(err)
		if math.Hypot(x-p.clicked.x, y-p.clicked.y) < 12 {
			time.Sleep(doubleClick - time.Since(p.clicked.at))
		}
		p.table.check(p.driver.click(x, y))
		p.clicked = spot{x, y, time.Now()}
		// An error here means that the click has led to another page.
		if missed, _ := p.driver.evaluate(endClick); missed != "true" {
			return
		}
	}
	p.t.Fatalf("%s %q never kept still for a click", selector, words)
}

// Type replaces a field's text by pressing keys; "\r" is Enter.
func (p *Page) Type(selector, keys string) {
	p.t.Helper()
	p.Click(selector, "")
	p.Eval(`document.activeElement.select()`)
	p.Press(keys)
}

// Press sends keys to whatever has the focus.
func (p *Page) Press(keys string) {
	p.t.Helper()
	for _, key := range keys {
		p.table.check(p.driver.press(key))
	}
}

// Choose sets a <select> by an option's value or text, since its list is not part of the page, or any other field at one stroke.
func (p *Page) Choose(selector, value string) {
	p.t.Helper()
	p.Wait(`(e => {
		if (!e) return false;
		const wanted = ` + quoted(value) + `, options = [...e.options ?? []];
		const value = (options.find(o => o.value === wanted) ?? options.findLast(o => o.text === wanted))?.value ?? wanted;
		e.value = value;
		for (const name of ["input", "change"]) e.dispatchEvent(new Event(name, {bubbles: true}));
		return e.value === value;
	})(` + shown(selector, "") + ")")
}
