package pages_test

import (
	_ "embed"
	"strconv"
	"strings"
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
	const batch = 5
	for pressed := 0; pressed < 3*(controls+batch) && page.Eval("inspector.left()") != "0"; pressed += batch {
		page.Press(strings.Repeat("\t", batch))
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

func inspectPlayer(t *testing.T, table *browser.Table, gm *browser.Page, prefix string) {
	t.Helper()
	gm.Go("/players")
	gm.Click(".invitee button", "Invite")
	gm.See("#local-link", "")
	inspect(t, gm, prefix+"-invitation")
	player := table.Open(gm.Eval(`document.getElementById("local-link").href`), browser.Laptop)
	player.See("#own", "")
	player.Eval(unfold)
	inspect(t, player, prefix+"-player")
}

func TestAnyoneCanReadTheScreen(t *testing.T) {
	table, gm := sampleTable(t, "rolemaster")
	gm.Go("/players")
	gm.Click("button", "Make a link")
	gm.See("#local-link", "")
	screen := table.Open(gm.Eval(`document.getElementById("local-link").href`), browser.Laptop)
	screen.See("#board", "Aria")
	inspect(t, screen, "screen")
}

func TestAnyoneCanUseAPhone(t *testing.T) {
	for _, game := range []string{"rolemaster", "5e", "dicemob"} {
		t.Run(game, func(t *testing.T) {
			table, gm := sampleTable(t, game)
			inspectPlayer(t, table, gm, game)
		})
	}
}
