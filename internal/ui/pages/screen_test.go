package pages_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

var television = browser.Screen{Width: 1920, Height: 1080}

func openTelevision(table *browser.Table) *browser.Page {
	return table.Open(table.URL+"/?token="+table.Do("invite --screen").(dispatch.Invited).Token, television)
}

// wantAllInSight waits until so many combatants are on show, with nothing outside its box or the window, and names of some size.
func wantAllInSight(tv *browser.Page, count, leastPixels int) {
	tv.Wait(`document.querySelectorAll("#board > li").length === ` + strconv.Itoa(count))
	tv.Wait(`[...document.querySelectorAll("main :is(li, h1, h2, p, span, small)")].filter(e => e.checkVisibility()).every(e => {
		const box = e.getBoundingClientRect(), within = (e.parentElement.closest(".member") ?? document.body).getBoundingClientRect();
		return box.left >= within.left && box.right <= within.right + 1 && box.bottom <= Math.min(within.bottom + 1, innerHeight);
	})`)
	tv.Wait(`[...document.querySelectorAll("#board h2")].every(e => parseFloat(getComputedStyle(e).fontSize) >= ` +
		strconv.Itoa(leastPixels) + ")")
}

func TestATelevisionShowsSixOrTwentyFour(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024 --seed 1 --start 14:10", "add Thorin hits=49 fighter=5", "add Elara hits=32 wizard=5",
		"add Mirabel hits=38 cleric=5", "add Vex hits=38 rogue=5", "damage Elara 14", "spend Elara 2 --pool slot1", "sleep Vex")
	tv := openTelevision(table)
	tv.See("#board", "1st-level slots ●●○○")
	wantAllInSight(tv, 4, 50)
	tv.Screenshot("screen-party")

	table.Do(`add "Adult Green Dragon" hits=207 --monster`, "add Kobold hits=5 --monster", "add Lurker hits=9 --hidden",
		`initiative "Adult Green Dragon" 19`, "initiative Vex=20 Elara=18 Lurker=15 Thorin=14 Kobold=11")
	tv.See("#board", "Mirabel To roll")
	table.Do("initiative Mirabel 9", "next", "damage Vex 38", "mark Elara concentrating", "damage Thorin 30 poisoned", "damage Adult 39")
	tv.See("#heading", "Adult Green Dragon’s turn Next: Elara")
	tv.See("#board [aria-current]", "Adult Green Dragon hurt")
	tv.See("#board", "19/49")
	wantAllInSight(tv, 6, 50)
	tv.Screenshot("screen-6")

	table.Do("add Grog hits=55 barbarian=5", `add "Sister Mae" hits=30 paladin=3`, `add "Goblin Warrior" hits=10 --monster --count 12`,
		"add Worg hits=26 --monster --count 4", "initiative Grog=12 Sister=4 Worg-all=13", `initiative "Goblin Warrior-all" 10`,
		"use Grog rage", "damage Worg-1 26", "damage Worg-2 20", "damage Worg-3 2", "damage Kobold 5", "use Thorin temp 5", "next")
	tv.See("#board [aria-current]", "Elara")
	wantAllInSight(tv, 24, 32)
	tv.Screenshot("screen-24")
	tv.Miss("body", "Lurker")
	tv.Miss("button, input, a", "")
	tv.Resize(browser.Screen{Width: 1280, Height: 720})
	wantAllInSight(tv, 24, 21)
	tv.Resize(browser.Screen{Width: 1080, Height: 1920})
	wantAllInSight(tv, 24, 30)
	tv.Picture("screen-24-upright")
	inspect(t, tv, "screen")
}

func TestATelevisionFitsTwentyFourWhoAreAllBadlyHurt(t *testing.T) {
	table := browser.Serve(t, "new rmss-book --seed 1")
	for i := range 24 {
		table.Do(fmt.Sprintf(`add "Aldarion of Minas Tirith %c" hits=120 pp=30 co_stat=90 co_bonus=5 realm_bonus=2`, 'A'+i))
	}
	table.Do("initiative party", "damage party 70 b3 s2 must_parry:2 prone")
	tv := openTelevision(table)
	wantAllInSight(tv, 24, 18)
	tv.Screenshot("screen-24-hurt")
}
