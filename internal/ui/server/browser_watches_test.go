package server_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// watchesAre waits for the lengths of the planned watches, with those that are not typed in brackets.
func watchesAre(gm *browser.Page, lengths string) {
	const shown = `[...document.querySelectorAll("#planner th input")].map((f) => f.value || "(" + f.placeholder + ")").join(" ")`
	gm.Wait(fmt.Sprintf("%s === %q", shown, lengths))
}

func TestTheNightsPlanFollowsTheTableAndKeepsItsAmbush(t *testing.T) {
	table := smallTable(t)
	gm := table.GM()
	openNight(gm)
	gm.See("#camp", "Ambush at 12:00")
	table.Do("spend Aria 7")
	gm.See("#night-outcome", "power points 23 → 30/30")
	gm.Type("#night-length", "10")
	gm.See("#camp", "Ambush at 13:00")
	gm.Press("x")
	gm.See("#night-outcome .refusal", "")
	gm.Press("\b")
	gm.See("#camp", "Ambush at 13:00")
	gm.Click("#whole-night", "")
	table.AwaitCommand("camp 10h")
}

func TestTheNightsPlanStartsFromTheStandingWatch(t *testing.T) {
	table := smallTable(t)
	gm := table.GM()
	openNight(gm)
	gm.Click("#more", "")
	gm.See("#length-0", "")
	gm.Click("#sheet [data-close]", "")
	table.Do("rota Brann:3h,Aria")
	openNight(gm)
	gm.See(`.timeline label:has([aria-label="Aria on watch from 11:00"]:checked)`, "on watch")
}

func TestTheNightIsAsLongAsTheRulesSay(t *testing.T) {
	const text = "format = 1\nname = \"Winter\"\nextends = \"rm2\"\n[night]\nfrom = \"20:00\"\nto = \"06:00\"\n"
	path := writeRules(t, filepath.Join(t.TempDir(), "winter.toml"), text)
	gm := browser.Serve(t, `new "`+path+`"`, "add Aria hits=42", "add Brann hits=50", "rota Aria:9h,Brann").GM()
	openNight(gm)
	gm.Wait(`document.getElementById("night-length")?.value === "10h" && document.getElementById("length-1").placeholder === "1h"`)
	gm.Click("#sheet [data-close]", "")
	openJourney(gm)
	gm.Click("button", "Set the watch…")
	gm.See("#until", "each night of 10 h")
	gm.See("#planner th", "20:00")
}

func TestAnAddedWatchGoesToOneWhoHasNone(t *testing.T) {
	gm := smallTable(t, "rota Brann").GM()
	openNight(gm)
	gm.Click("#more", "")
	gm.Wait(`document.querySelector("[name=sentry-1]:checked")?.ariaLabel.startsWith("Aria")`)
}

func TestANightAtAnInnLeavesTheStandingWatch(t *testing.T) {
	table := smallTable(t, "rota Brann:3h,Aria", "spend Aria 7")
	gm := table.GM()
	openNight(gm)
	gm.Click("#fewer", "")
	watchesAre(gm, "(8h)")
	gm.Click("#fewer", "")
	gm.See("#planner th", "Nobody keeps watch")
	gm.Click("#whole-night", "")
	table.AwaitCommand("camp 8h --watch none")
	gm.See(cardOf("Aria"), "30/30")
	gm.Miss("#sheet", "")
	openNight(gm)
	watchesAre(gm, "3h (5h)")
}

func TestAStandingWatchThatDoesNotFitCanBeChanged(t *testing.T) {
	gm := smallTable(t, "rota Aria:2h,Brann:4h,Aria:4h").GM()
	openNight(gm)
	watchesAre(gm, "2h 4h (4h)")
	gm.Type("#night-length", "8")
	watchesAre(gm, "2h 4h (2h)")
	gm.Type("#length-2", "2")
	gm.Click("#more", "")
	watchesAre(gm, "2h 4h (1h) (1h)")
}

func TestAStandingWatchMayLeaveHoursUnwatched(t *testing.T) {
	table := smallTable(t, "rota Aria:2h")
	gm := table.GM()
	openJourney(gm)
	gm.Click("button", "Set the watch…")
	watchesAre(gm, "2h (6h)")
	gm.Click("#camp button:enabled", "Keep as the standing watch")
	gm.See("#standing-watch", "Aria for 2 h, then nobody")
}

func TestChangesToTheNightThatOvertakeEachOtherAllCount(t *testing.T) {
	gm := smallTable(t, "rota Aria:2h,Brann:4h,Aria").GM()
	openNight(gm)
	watchesAre(gm, "2h 4h (2h)")
	// In one script, so that no answer can come between them.
	gm.Eval(`(() => {
		const length = document.getElementById("length-2"), more = document.getElementById("more");
		length.value = "2";
		length.dispatchEvent(new Event("input", { bubbles: true }));
		more.click();
		more.click();
	})()`)
	watchesAre(gm, "2h 4h (40m) (40m) (40m)")
	gm.Click("#fewer", "")
	watchesAre(gm, "2h 4h (1h) (1h)")
}

func TestWatchesThatDoNotAddUpStillSayWhenTheyBegin(t *testing.T) {
	gm := smallTable(t, "rota Aria:3h,Brann").GM()
	openNight(gm)
	gm.Type("#length-1", "4")
	gm.See("#night-outcome .refusal", "the watches add up to 7 h")
	gm.See("#planner th", "11:00")
}

func TestALongNightKeepsItsLengthAsTheStandingWatch(t *testing.T) {
	gm := smallTable(t).GM()
	openNight(gm)
	gm.Type("#night-length", "16")
	gm.See("#camp", "Ambush at 16:00")
	gm.Click("#more", "")
	gm.Click("#camp button:enabled", "Keep as the standing watch")
	gm.See("#latest", "in a night of 16 h")
}
