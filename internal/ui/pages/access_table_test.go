package pages_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// A view that is the same in every game is inspected only in Rolemaster, which fills it most.

// tour takes the GM from view to view.
type tour struct {
	*browser.Page
	t     *testing.T
	table *browser.Table
	game  string
}

func tourOf(t *testing.T, game string) tour {
	t.Helper()
	table, gm := sampleTable(t, game)
	return tour{gm, t, table, game}
}

// look inspects the dialog or the side pane's view that is open, with nothing folded away, or else the whole screen.
func (gm tour) look(name, shown string) {
	gm.t.Helper()
	gm.See(shown, "")
	gm.Wait(`!document.querySelector("[inert], [aria-busy]")`)
	gm.Eval(unfold)
	inspect(gm.t, gm.Page, gm.game+"-"+name)
}

// open presses a button, and looks at what that brings up.
func (gm tour) open(button, words, name, shown string) {
	gm.t.Helper()
	gm.Click(button, words)
	gm.look(name, shown)
}

func (gm tour) choose(name string) {
	gm.t.Helper()
	gm.Click(`#roster > [aria-label="`+name+`"] .name`, "")
	gm.See("#details:not([inert]) #character h2", name)
}

// shutPane leaves the whole screen to be looked at.
func (gm tour) shutPane() {
	gm.t.Helper()
	gm.Eval(`document.getElementById("details").focus()`)
	gm.Press(kb.Escape)
	gm.Miss("side-pane[open]", "")
}

func (gm tour) shutDialog() {
	gm.t.Helper()
	gm.Click("#sheet header [data-close]", "")
}

func (gm tour) play(lines ...string) {
	gm.t.Helper()
	for _, line := range lines {
		if answer := gm.table.Post(gm.table.Token, line); answer.Status != http.StatusOK {
			gm.t.Fatalf("%s: %s", line, answer.Body)
		}
	}
}

// aim ticks some rows, and opens the side pane for them as a phone does.
func (gm tour) aim(names ...string) {
	gm.t.Helper()
	for _, name := range names {
		gm.Click(`[aria-label="Tick `+name+`"]`, "")
	}
	gm.open("#tab-details", "", "group", "#group")
	gm.Click("#untick", "")
}

func TestTabGoesFromANameToItsDetails(t *testing.T) {
	gm := browser.Serve(t, "new rm2", "add Aria hits=42", "add Brann hits=88", "add Cael hits=9", "kill Brann").GM()
	gm.Eval(`document.querySelector('[aria-label="Brann"] .name').focus()`)
	gm.Press("\r")
	gm.See("#details:not([inert]) h2", "Brann")
	gm.Tab(3)
	gm.See("#character :focus", "")
	gm.See("#character h2", "Brann")
}

func TestAnyoneCanRunARolemasterFight(t *testing.T) {
	gm := tourOf(t, "rolemaster")
	gm.Type(`#roster > [aria-label="Warg-2"] [name=blow]`, "17 b3 s2")
	gm.look("fight", "live-preview .hint")
	gm.choose("Fenwick")
	gm.open("#blow-more", "", "character", "#blow-injury-name")
	gm.open("#under button", "Treat", "treat", "#treating")
	gm.choose("Aria")
	gm.open("#marking button", "Other", "effects", "#effects")
	gm.aim("Aria", "Warg-2")
	gm.open("#roll-initiative", "", "initiative", "#rolls")
}

func TestAnyoneCanRunAFifthEditionFight(t *testing.T) {
	gm := tourOf(t, "5e")
	gm.play("damage Cirel 4", "add Ghoul hits=22 --monster")
	gm.See("#unrolled", "Ghoul")
	gm.choose("Troll")
	gm.look("monster", "#stat-block")
	gm.Click("#stat-block .dice", "")
	gm.See("#pending form", "Cirel")
	gm.look("fight", "#rolled p")
	gm.choose("Borin")
	gm.look("character", ".offers")
	gm.open("#handling button", "Edit", "edit", "#edit")
	gm.aim("Skeleton-1", "Skeleton-2")
	gm.Click("#add", "")
	gm.Type("#search", "skeleton")
	gm.look("foes", "#found .listed")
	gm.open(`[aria-label="Edit crypt"]`, "", "encounter", "#preparing")
}

func TestAnyoneCanRunADiceMobFight(t *testing.T) {
	gm := tourOf(t, "dicemob")
	gm.look("fight", "#round")
	gm.choose("Vampire")
	gm.look("character", "#exposing")
	gm.open("#handling button", "Edit", "edit", "#edit")
	gm.Click("#add", "")
	gm.open(".segments button", "Healing", "remedies", "#prescribing")
}

func TestAnyoneCanUseTheTableBetweenFights(t *testing.T) {
	for game, shown := range map[string]string{"rolemaster": "#danger", "5e": "#way-healing", "dicemob": "#way-resting"} {
		t.Run(game, func(t *testing.T) {
			gm := tourOf(t, game)
			if game == "5e" {
				gm.play("heal Ann 1")
			}
			gm.Click("#end-fight", "")
			gm.look("between", shown)
			if game == "5e" {
				gm.open("#way-healing button", "", "recover", "#plan .entry")
			}
		})
	}
}

func TestAnyoneCanPassTime(t *testing.T) {
	gm := tourOf(t, "rolemaster")
	gm.play("fight end")
	gm.open("#situation button", "Camp", "night-in-danger", "#stanching")
	gm.shutDialog()
	gm.play("stanch Dagna")
	gm.Click("#pass-time", "")
	gm.Type("#passing-for", "4")
	gm.look("time", "#time-preview .entry")
	gm.open("#situation button", "Rest", "rest", "#passing-who")
	gm.shutPane()

	gm.Click("#situation button", "Camp")
	for _, last := range []string{"#length-3", "#length-4"} {
		gm.Click("#more", "")
		gm.See(last, "")
	}
	gm.look("night", "#whole-night:enabled")
	gm.shutDialog()
	gm.open("#situation button", "Travel", "journey", "#way-back svg")
	gm.open("#standing-watch button", "Set the watch", "standing-watch", "#camp .primary:enabled")
}

func TestAnyoneCanPrepareAndLookBack(t *testing.T) {
	gm := tourOf(t, "rolemaster")
	gm.choose("Cael")
	gm.open("#handling button", "History", "history", "#history")
	gm.choose("Cael")
	gm.open("#handling button", "Edit", "edit", "#edit")
	gm.open("#tab-log", "", "log", "#log")
	gm.open("#tab-notes", "", "notes", "#notes")
	gm.open("#add", "", "foes", "#foes-sheet")
	gm.open(".segments button", "Character", "add", "#add-sheet")
	gm.open(".segments button", "Healing", "remedies", "#prescribing")
	gm.open(".segments button", "Import", "files", "#importing")
	gm.choose("Cael")
	gm.Click("#handling button", "Edit")
	gm.open("#keeping button", "Invite the player", "invitation", "#local-link")
}

func TestAnyoneCanReadTheCommandBarsAnswers(t *testing.T) {
	gm := tourOf(t, "rolemaster")
	for name, line := range map[string]string{
		"why": "why Aria", "preview": "sleep 8h --dry-run --anyway", "status": "status", "danger": "sleep 8h", "help": "help",
		"reference": "rules show", "diff": "rules diff rmss", "decisions": "rules log rmu",
	} {
		gm.Type("#line", line+"\r")
		gm.See("#answer-title", "")
		inspect(t, gm.Page, "answer-"+name)
		gm.Click("#answer-no", "")
	}
	gm.open("#keys", "", "keys", "#answer table")
}

func TestAnyoneCanBeginAtAnEmptyTable(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024")
	gm := tour{table.GM(), t, table, "5e"}
	gm.look("empty", ".vacant")
	gm.open("#situation button", "Long rest", "night-by-day", "#daytime")
}
