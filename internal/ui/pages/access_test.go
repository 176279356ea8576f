package pages_test

import (
	_ "embed"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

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

// inspectDialogs opens each dialog that a visible button in this place leads to, and each of its tabs.
func inspectDialogs(t *testing.T, page *browser.Page, prefix, place string) {
	t.Helper()
	openers := page.Eval(`[...new Set([...document.querySelectorAll("` + place + ` [data-open]")]
		.filter(e => e.checkVisibility()).map(e => e.dataset.open))].join("\n")`)
	if openers == "" {
		t.Fatalf("nothing in %s opens a dialog", place)
	}
	for address := range strings.SplitSeq(openers, "\n") {
		name := prefix + strings.NewReplacer("/", "-", "?", "-", "=", "-", "&", "-").Replace(address)
		page.Click(place+` [data-open="`+address+`"]`, "")
		page.See("#sheet-title", "")
		page.Eval(unfold)
		tabs := strings.Fields(page.Eval(`[...document.querySelectorAll("#sheet [data-tab]")].map(e => e.dataset.tab).join(" ")`))
		if len(tabs) == 0 {
			inspect(t, page, name)
		}
		for _, tab := range tabs {
			page.Click(`[data-tab="`+tab+`"]`, "")
			inspect(t, page, name+"-"+tab)
		}
		page.Press(kb.Escape)
		page.Miss("#sheet", "")
	}
}

const unfold = `document.querySelectorAll(":is(main, dialog) details").forEach(e => e.open = true)`

func sampleTable(t *testing.T, game string) (*browser.Table, *browser.Page) {
	t.Helper()
	table := browser.Serve(t)
	gm := table.GM()
	gm.OpenSample(game)
	gm.See("#monsters .card", "")
	gm.See("#log", "")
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

func TestAnyoneCanUseTheTable(t *testing.T) {
	for _, game := range []string{"rolemaster", "5e", "dicemob"} {
		t.Run(game, func(t *testing.T) {
			table, gm := sampleTable(t, game)
			inspect(t, gm, game)
			inspectDialogs(t, gm, game, "#party > :first-child")
			inspectPlayer(t, table, gm, game)
		})
	}
}

func TestAnyoneCanUseTheDialogs(t *testing.T) {
	_, gm := sampleTable(t, "rolemaster")
	inspectDialogs(t, gm, "dialog", ":is(.tools, section > header, aside > header)")
	gm.Click(".tools button", "Night")
	for _, last := range []string{"#length-0", "#length-1", "#length-2"} {
		gm.Click("#more", "")
		gm.See(last, "")
	}
	gm.See("#camp .primary:enabled", "")
	inspect(t, gm, "night-watches")
	gm.Click("[data-close]", "")
	gm.Click("button", "Journey")
	gm.Click("button", "Set the watch")
	gm.Click("#more", "")
	gm.See("#camp .primary:enabled", "")
	inspect(t, gm, "standing-watch")
	gm.Click("[data-close]", "")
	gm.See("#going", "")
	gm.Click("[data-close]", "")
	for name, line := range map[string]string{
		"why": "why Aria", "preview": "sleep 8h --dry-run --anyway", "status": "status", "danger": "sleep 8h", "help": "help",
		"reference": "rules show", "diff": "rules diff rmss", "decisions": "rules log rmu",
	} {
		gm.Type("#line", line+"\r")
		gm.See("#answer-title", "")
		inspect(t, gm, "answer-"+name)
		gm.Click("#answer-no", "")
	}
	gm.Click("#keys", "")
	gm.See("#answer-title", "Keys")
	inspect(t, gm, "keys")
}

func TestAnyoneCanPrepareAFight(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "encounter save ford Skeleton:3")
	gm := table.GM()
	inspect(t, gm, "empty-table")
	gm.Click("button", "Encounters")
	gm.See("#sheet", "ford")
	gm.Eval(unfold)
	inspect(t, gm, "bestiary")
}
