package pages_test

import (
	"strconv"
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func wantNews(phone *browser.Page, items int) {
	phone.Wait(`document.querySelectorAll("#lately:not([hidden]) p").length === ` + strconv.Itoa(items))
}

func TestAnUndoneBlowIsNoLongerAnnounced(t *testing.T) {
	table := browser.Serve(t, "new rm2", "add Aria hits=99")
	// These fill the log, so that the undo brings an old entry back into its foot.
	for range 12 {
		table.Do("damage Aria 1")
	}
	aria := table.Player("Aria")
	wantNews(aria, 0)
	table.Do("damage Aria 30")
	aria.See("#lately", "takes 30 damage")
	table.Do("undo")
	aria.See("#vitals", "87/99")
	wantNews(aria, 0)
	table.Do("redo")
	aria.Click("#lately button", "")
	wantNews(aria, 0)
	table.Do("undo")
	aria.See("#vitals", "87/99")
	table.Do("redo")
	aria.See("#lately", "takes 30 damage")
	wantNews(aria, 1)
}

func TestAPhoneThatComesBackTellsAllThatItMissed(t *testing.T) {
	table := browser.Serve(t, "new rm2", "add Aria hits=42")
	aria := table.Player("Aria")
	aria.SetOffline(true)
	aria.See("#offline", "")
	table.Do("damage Aria 5", "heal Aria 5", "damage Aria 5", "stun Aria 2")
	aria.SetOffline(false)
	wantNews(aria, 4)
	aria.See("#lately p:first-child", "stunned")
	aria.Click("#lately button", "")

	// A phone may also throw a page away while it is out of sight.
	link := aria.Eval("location.href")
	aria.Close()
	table.Do("damage Aria 3", "damage Aria 4")
	wantNews(aria.Reopen(link), 2)
}

func TestNewsWorksWithStorageBlocked(t *testing.T) {
	table := browser.Serve(t, "new rm2", "add Aria hits=42")
	table.BlockStorage()
	aria := table.Player("Aria")
	table.Do("damage Aria 5")
	aria.Click("#lately button", "")
	table.Do("damage Aria 6")
	aria.See("#lately", "takes 6")
	wantNews(aria, 1)
}

func TestNothingCoversTheDeathSave(t *testing.T) {
	table := browser.Serve(t, "new 5e@2014", "add Ann hits=20 wizard=9", "add Bo hits=20", "initiative Bo=20 Ann=10")
	ann := table.Player("Ann")
	ann.Resize(browser.Screen{Width: 320, Height: 568, Touch: true})
	table.Do("damage Ann 5 prone", "damage Ann 5 poisoned", "damage Ann 10", "next")
	ann.See("#lately", "is dying")
	seeAtTheTop(ann, ".prompt", "death save")

	// On a phone of the usual size it stays in sight, however far down the page has been scrolled.
	ann.Resize(browser.Phone)
	ann.Wait(`(scrollTo(0, 9999), scrollY > 100 && document.elementFromPoint(200, 140).closest(".prompt"))`)

	// Outside a fight it is not owed, but is still the first thing on the page.
	table.Do("fight end", "round")
	seeAtTheTop(ann, "#vitals", "Dying")
	table.Do("heal Ann 1", "wait 1m", "damage Ann 1")
	seeAtTheTop(ann, "#use-death-save", "Death save")
}
