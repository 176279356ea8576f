package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

const spills = `document.documentElement.scrollWidth > document.documentElement.clientWidth ||
	[...document.querySelectorAll(".card, .line, .stage, #details, dialog[open]")].some(e => e.scrollWidth > e.clientWidth + 1)`

func fits(t *testing.T, page *browser.Page, name string) {
	t.Helper()
	page.Screenshot(name)
	if page.Eval(spills) != "false" {
		t.Errorf("%s is wider than its place", name)
	}
}

// With SCREENSHOTS set to a folder, this leaves gm-light.png there.
func TestOneSampleTakesThePlaceOfAnother(t *testing.T) {
	gm := browser.Serve(t).GM()
	gm.OpenSample("dicemob")
	gm.See("#roster", "Troll")
	gm.Go("/start")
	gm.OpenSample("rolemaster")
	gm.See("#roster", "Orc shaman")
	gm.Miss("#roster", "Troll")
	// The banner about the sample is no part of a real evening.
	gm.Eval(`document.querySelector(".banner:not([id])").remove()`)
	fits(t, gm, "gm")
}

func TestACrowdKeepsItsNumbersAndAPhoneItsLinks(t *testing.T) {
	gm := browser.Serve(t, "new rm2", "add Aria hits=40", `add "Skeleton warrior" hits=20 --hidden --count 12`, "initiative everyone").GM()
	gm.See("#roster .name", "Skeleton warrior-12")
	if gm.Eval(`[...document.querySelectorAll("#roster .name bdi")].some(e => e.scrollWidth > e.clientWidth) || `+spills) != "false" {
		t.Error("a monster's name is cut off")
	}
	gm.Resize(browser.Phone)
	gm.Miss("nav a", "Odds")
	gm.Click("#menu summary", "")
	gm.Picture("menu")
	gm.Click("nav a", "Odds")
	gm.See("h1", "Odds")
}

func TestTheThemeFollowsTheSystemUntilOneIsChosen(t *testing.T) {
	gm := browser.Serve(t, "new rm2").GM()
	const dark = `getComputedStyle(document.body).backgroundColor === "rgb(20, 19, 15)"`
	gm.Prefer("dark")
	gm.Wait(dark)
	gm.Click("#menu summary", "")
	gm.Click("#theme", "")
	gm.Wait("!(" + dark + ")")
	gm.Go("/")
	gm.Wait("!(" + dark + ")")
}
