package browser

import (
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// OpenSample tries a game's sample party from the first page, and waits for its table. The game is "rolemaster", "5e" or "dicemob".
func (p *Page) OpenSample(game string) {
	p.t.Helper()
	p.Click(`[form=try][value="`+game+`"]`, "")
	p.AwaitTable()
}

// ChooseEdition chooses the game and then a built-in ruleset, such as "rmu@core", on the first page.
func (p *Page) ChooseEdition(ruleset string) {
	p.t.Helper()
	radio := `[name=edition][value="` + ruleset + `"]`
	p.Wait(`customElements.get("new-campaign")`)
	p.Click(".game label", p.Eval(`document.querySelector('`+radio+`').closest("[data-game]").dataset.game`))
	if p.Eval(`document.querySelector('.drafts:not([open]) `+radio+`')`) != "null" {
		p.Click(".drafts summary", "")
	}
	p.Click(radio, "")
}

// StartCampaign starts one from the first page, with a party to be typed in, and waits for its table.
func (p *Page) StartCampaign(ruleset, name string) {
	p.t.Helper()
	p.ChooseEdition(ruleset)
	p.Type("#new [name=title]", name+"\r")
	p.AwaitTable()
}

// AwaitTable returns once the GM's table is on show, and live.
func (p *Page) AwaitTable() {
	p.t.Helper()
	p.Wait(`document.body.classList.contains("page-table") && document.body.dataset.live === "on"`)
}

// ChooseFile gives a file input a file with this name and content, and says where that is.
func (p *Page) ChooseFile(selector, name, content string) (path string) {
	p.t.Helper()
	path = filepath.Join(p.t.TempDir(), name)
	p.table.check(os.WriteFile(path, []byte(content), 0o600))
	p.Do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
	return path
}

// DropFile drops a file with this name and text on an element, as dragging one from a folder does.
func (p *Page) DropFile(selector, name, text string) {
	p.t.Helper()
	p.See(selector, "")
	p.Eval(`(dataTransfer => {
		dataTransfer.items.add(new File([` + quoted(text) + `], ` + quoted(name) + `));
		` + shown(selector, "") + `.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})(new DataTransfer())`)
}
