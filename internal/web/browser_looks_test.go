package web_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recoup-rpg/recoup/internal/web/webtest"
)

const spills = `document.documentElement.scrollWidth > document.documentElement.clientWidth ||
	[...document.querySelectorAll(".card, dialog[open]")].some(e => e.scrollWidth > e.clientWidth + 1)`

func fits(t *testing.T, page *webtest.Page, name string) {
	t.Helper()
	page.Screenshot(name)
	if page.Eval(spills) != "false" {
		t.Errorf("%s is wider than its place", name)
	}
}

// With SCREENSHOTS set to a folder, this also leaves a picture of every page there.
func TestEveryPageFitsItsScreen(t *testing.T) {
	table := webtest.Serve(t)
	gm := table.GM()
	fits(t, gm, "start")
	gm.Click("summary", "Core Law")
	fits(t, gm, "start-options")
	gm.Click("button", "A Dice Mob party")
	gm.See("#monsters", "Troll")
	fits(t, gm, "dicemob")
	gm.Click("a", "Start your own campaign")
	gm.Click("button", "A Rolemaster party")
	gm.See("#monsters", "Orc shaman")
	// The banner about the sample is no part of a real evening.
	gm.Eval(`document.querySelector(".banner:not([id])").remove()`)
	fits(t, gm, "gm")
	if gm.Eval(`[document.querySelectorAll("#party .card").length, document.querySelectorAll("#monsters .card").length]`) != "6,8" {
		t.Error("the sample should have six characters and eight monsters")
	}
	for _, dialog := range []struct{ name, selector, words string }{
		{"initiative", "button", "Initiative"}, {"time", "button", "Time…"}, {"files", "button", "Files"},
		{"add", "button", "Add monsters"},
	} {
		gm.Click(dialog.selector, dialog.words)
		gm.See("#sheet-title", "")
		fits(t, gm, dialog.name)
		gm.Press(kb.Escape)
	}
	gm.Click(`[aria-label="More for Aria"]`, "")
	for _, tab := range []string{"Harm", "Heal", "Effects", "Edit", "Why"} {
		gm.Click("[data-tab]", tab)
		fits(t, gm, "character-"+tab)
	}
	gm.Click("button", "Why these numbers")
	gm.See(".ledger", "Aria has")
	fits(t, gm, "why")
	gm.Click("#answer-no", "")
	gm.Click("[data-close]", "")
	gm.Click(".tools button", "Night")
	for _, last := range []string{"#length-0", "#length-1", "#length-2"} {
		gm.Click("#more", "")
		gm.See(last, "")
	}
	fits(t, gm, "night")
	gm.Click("[data-close]", "")
	gm.Resize(webtest.Phone)
	fits(t, gm, "gm-phone")
	gm.Resize(webtest.Laptop)

	gm.Click("nav a", "Players")
	gm.Click(".invitee button", "Invite")
	gm.See("#local-link", "")
	fits(t, gm, "invite")
	aria := table.Open(gm.Eval(`document.getElementById("local-link").href`), webtest.Phone)
	aria.See("#foes", "Warg-1")
	fits(t, aria, "player")
	aria.Resize(webtest.Screen{Width: 390, Height: 1700, Touch: true})
	fits(t, aria, "player-whole")
	gm.Click("[data-close]", "")
	fits(t, gm, "players")
}

func TestACrowdKeepsItsNumbersAndAPhoneItsLinks(t *testing.T) {
	gm := webtest.Serve(t, "new rm2", "add Aria hits=40", `add "Skeleton warrior" hits=20 --hidden --count 12`, "initiative everyone").GM()
	gm.See("#monsters h3", "Skeleton warrior-12")
	if gm.Eval(`[...document.querySelectorAll("#monsters h3")].some(e => e.scrollWidth > e.clientWidth) || `+spills) != "false" {
		t.Error("a monster's name is cut off")
	}
	gm.Resize(webtest.Phone)
	gm.Miss("nav a", "Odds")
	gm.Click("#menu", "")
	gm.Picture("menu")
	gm.Click("nav a", "Odds")
	gm.See("h1", "Odds")
}

func TestTheThemeFollowsTheSystemUntilOneIsChosen(t *testing.T) {
	gm := webtest.Serve(t, "new rm2").GM()
	const dark = `getComputedStyle(document.body).backgroundColor === "rgb(20, 19, 15)"`
	gm.Prefer("dark")
	gm.Wait(dark)
	gm.Click("#theme", "")
	gm.Wait("!(" + dark + ")")
	gm.Go("/")
	gm.Wait("!(" + dark + ")")
}
