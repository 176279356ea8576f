package browser

import (
	"fmt"
	"os"
	"slices"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// holdBack keeps a stream's events in their order, and a closed stream silent, as a slow network does.
const holdBack = `((leg, delay) => {
	// A test may take the page's timers away.
	const after = setTimeout;
	const late = () => new Promise(resolve => after(resolve, delay));
	const send = fetch;
	window.fetch = async (...request) => {
		if (leg === "request") await late();
		const answer = await send(...request);
		if (leg === "answer") await late();
		return answer;
	};
	if (leg === "stream") window.EventSource = class extends EventSource {
		constructor(address) {
			super(address);
			for (const type of ["open", "message", "error", "beat", "done", "reload"]) this.addEventListener(type, event => {
				if (!event.isTrusted) return;
				event.stopImmediatePropagation();
				late().then(() => this.closed || this.dispatchEvent(new MessageEvent(type, {data: event.data})));
			});
		}
		close() { this.closed = true; super.close(); }
	};
})`

// lag delays the leg of each exchange that $LAG names, so that a test or a page which
// counts on one thing arriving before another fails every time, and not once in fifty.
func (p *Page) lag(screen Screen) {
	p.t.Helper()
	leg := os.Getenv("LAG")
	if leg == "" {
		return
	}
	if !slices.Contains([]string{"request", "answer", "stream"}, leg) {
		p.t.Fatalf("LAG is %q: it may be request, answer or stream", leg)
	}
	// With equal delays, a phone's command could never overtake the GM's.
	milliseconds := 600
	if screen.Touch {
		milliseconds = 150
	}
	_, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: fmt.Sprintf("%s(%q, %d)", holdBack, leg, milliseconds)})
	p.table.check(err)
}
