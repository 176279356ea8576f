package browser

// OpenSample tries a game's sample party from the first page, and waits for its table. The game is "rolemaster", "5e" or "dicemob".
func (p *Page) OpenSample(game string) {
	p.t.Helper()
	p.Click(`[hx-post="/start/sample?game=`+game+`"]`, "")
	p.awaitTable()
}

// StartCampaign starts one with no party from the first page, under a built-in ruleset such as "rmu@core", and waits for its table.
func (p *Page) StartCampaign(ruleset, name string) {
	p.t.Helper()
	p.Click(`details:has([value="`+ruleset+`"]) summary`, "")
	if p.Eval(`document.querySelector("[name=title]")`) != "null" {
		p.Type("[open] [name=title]", name)
	}
	p.Click("[open] button", "Start the campaign")
	p.awaitTable()
}

func (p *Page) awaitTable() {
	p.t.Helper()
	p.Wait(`document.body.classList.contains("page-table") && document.body.dataset.live === "on"`)
}
