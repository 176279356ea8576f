package pages_test

import (
	_ "embed"
	"strconv"
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

//go:embed testdata/axe-core/axe.min.js
var axeSource string

//go:embed testdata/inspect.js
var inspectSource string

// inspect checks what is on show: with axe-core, light and dark; for the terminal's words; that it fits a laptop and a phone
// at both text sizes; and that Tab reaches every control.
func inspect(t *testing.T, page *browser.Page, name string) {
	t.Helper()
	if page.Eval("typeof inspector") == "undefined" {
		page.Eval("(() => {" + axeSource + "\n" + inspectSource + "})()")
	}
	report := func(how, faults string) {
		t.Helper()
		if faults != "" {
			t.Errorf("%s, %s:\n%s", name, how, faults)
		}
	}
	page.Prefer("dark")
	report("dark", page.Await("inspector.colours()"))
	page.Prefer("light")
	report("light", page.Await("inspector.barriers()"))
	report("its words", page.Eval("inspector.terminalWords()"))
	for _, view := range []struct {
		name   string
		screen browser.Screen
		text   int
	}{
		{"phone", browser.Phone, 16}, {"phone-large", browser.Phone, 32},
		{"laptop-large", browser.Laptop, 32}, {"laptop", browser.Laptop, 16},
	} {
		page.Resize(view.screen)
		page.SetTextSize(view.text)
		report(view.name, page.Await("inspector.spills()"))
		page.Picture(name + "-" + view.name)
	}
	controls, _ := strconv.Atoi(page.Eval("inspector.startWalk()"))
	// A field for a time takes several presses, and so does the way round through the browser's own bars.
	for pressed, left := 0, controls; left > 0 && pressed < 2*controls+10; left, _ = strconv.Atoi(page.Eval("inspector.left()")) {
		page.Tab(left)
		pressed += left
	}
	report("by keyboard", page.Eval("inspector.walkFaults()"))
}

const unfold = `document.querySelectorAll(":is(main, dialog) details").forEach(e => e.open = true)`

func sampleTable(t *testing.T, game string) (*browser.Table, *browser.Page) {
	t.Helper()
	table := browser.Serve(t)
	gm := table.GM()
	gm.OpenSample(game)
	gm.See("#roster .foe", "")
	gm.See("#character", "")
	return table, gm
}
