package server_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestClosingADialogKeepsWhatWasTyped(t *testing.T) {
	gm := gmTable{Page: browser.Serve(t, "new rm2 --start 22:00", "add Aria hits=20/42", "add Brann hits=88").GM()}
	reopen := func(button string) {
		gm.Press(kb.Escape)
		gm.Miss("#sheet", "")
		gm.press(button)
	}
	gm.press("Start a fight")
	gm.Type(".roll [aria-label=Brann]", "14")
	reopen("Travel")
	gm.Type("#days", "9")
	reopen("Camp")
	gm.Click("#more", "")
	gm.See("#length-0", "")
	gm.Type("#night-length", "10")
	gm.See("#until", "08:00")
	reopen("Start a fight")
	gm.holds(".roll [aria-label=Brann]", "14")
	reopen("Travel")
	gm.holds("#days", "9")
	reopen("Camp")
	gm.holds("#night-length", "10")
	gm.See("#length-0", "")
	gm.Click("#whole-night", "")
	gm.happened("A night in camp, 10 h")
	gm.press("Camp")
	gm.holds("#night-length", "8h")
}

func TestCampKnowsTheTimeOfDay(t *testing.T) {
	table := browser.Serve(t, "new rm2 --start 08:08", "add Aria hits=20/42")
	gm := gmTable{Page: table.GM()}
	gm.press("Camp")
	gm.See("button:focus", "Travel until 22:00, then camp")
	gm.Press("\r")
	gm.See("#until", "06:00")
	gm.Click("#camp button", "Ambush at 02:00")
	gm.goAhead()
	gm.Miss("#sheet", "")
	gm.press("Camp")
	gm.Click("#night-left button:focus", "Resume the night")
	gm.goAhead()
	gm.See("#clock", "06:00")
}

func TestTheNightComesBackAfterADrawingFails(t *testing.T) {
	gm := gmTable{Page: browser.Serve(t, "new rm2 --start 22:00", "add Aria hits=20/42").GM()}
	gm.press("Camp")
	gm.See("#whole-night:enabled", "")
	gm.Eval(`(send => window.fetch = () => (window.fetch = send, Promise.reject(new TypeError("offline"))))(fetch)`)
	gm.Click("#more", "")
	gm.See("#length-0", "")
	gm.See("#whole-night:enabled", "")
}

func TestEveryLengthOfTimeTakesABareNumber(t *testing.T) {
	_, gm := aFight(t)
	gm.look("Aria")
	gm.Click("#marking button", "Other")
	gm.Type("#condition-name", "grappled")
	gm.Type("#condition [name='--for']", "3\r")
	gm.has("Aria", "Grappled · 3 rounds")
	gm.press("End fight")
	gm.press("Pass time")
	gm.Type("#passing-for", "1.5\r")
	gm.See("#clock", "09:30")
	gm.press("Travel")
	gm.Type("#days", "2")
	gm.Type("#journey-ambush", "5\r")
	gm.goAhead()
	gm.Type("#second-ambush", "2\r")
	gm.goAhead()
	gm.See("#clock", "16:30")
}

func TestAnEncounterTakesAnyNumberOfFoesAndCanBeEdited(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Elara hits=32", "encounter save crypt Ghoul:2 Skeleton:3")
	gm := gmTable{Page: table.GM()}
	gm.press("Add")
	gm.Click(".segments button", "Foes")
	gm.Click(`[aria-label="Edit crypt"]`, "")
	gm.Type(".pack [aria-label='How many']", "1")
	for _, foe := range []string{"Zombie", "Wight", "Ghast", "Specter"} {
		gm.Type(".pack:last-child [aria-label=Foe]", foe)
	}
	gm.Click("#preparing button", "Save")
	gm.See("#foes-sheet", "Ghoul, Skeleton × 3, Zombie, Wight, Ghast, Specter")
	gm.Click(`[aria-label="Start crypt"]`, "")
	gm.See("#round", "Round 1")
	gm.has("Specter")
	gm.See("#unrolled", "Elara")
}

func TestAFileIsImportedByDroppingItOrAfterItIsCorrected(t *testing.T) {
	gm := gmTable{Page: browser.Serve(t, "new rm2").GM()}
	gm.Eval(`(dataTransfer => (dataTransfer.items.add(new File([], "x")), dispatchEvent(new DragEvent("dragenter", {dataTransfer}))))
		(new DataTransfer())`)
	gm.DropFile("file-drop", "party.csv", "Name,Hits\nAria,42\n")
	gm.goAhead()
	gm.has("Aria", "42/42")

	path := gm.ChooseFile("#import-file", "more.csv", "Name,Hits\nBrann,lots\n")
	gm.Click("#importing button", "Preview")
	gm.See("#details .refusal", "lots")
	later := time.Now().Add(time.Minute)
	if os.WriteFile(path, []byte("Name,Hits\nBrann,88\n"), 0o600) != nil || os.Chtimes(path, later, later) != nil {
		t.Fatal("the file could not be corrected")
	}
	gm.Type("#line", "")
	gm.Click("#importing button", "Preview")
	gm.See("#details .refusal", "choose it again")
	gm.ChooseFile("#import-file", "more.csv", "Name,Hits\nBrann,88\n")
	gm.Click("#importing button", "Preview")
	gm.goAhead()
	gm.has("Brann", "88/88")
}

func TestTheLogIsByRoundAndTellsWhatFailedOnlyWhenAsked(t *testing.T) {
	table := browser.Serve(t, "new rm2", "add Aria hits=42 pp=10/30", "add Orc hits=30 --monster --count 5", "sleep 1h",
		"initiative Aria=9", "bleed Aria 2", "next")
	gm := gmTable{Page: table.GM()}
	for i := range 5 {
		table.Do(fmt.Sprint("initiative Orc-", i+1, " 3"))
	}
	gm.has("Orc-5", "3")
	gm.happened("Round 2. Aria bleeds 2 (42 → 40)")
	gm.Click("#tab-log", "")
	gm.See("#log", "Round 2")
	titles := gm.Eval(`[...document.querySelectorAll("#log h3")].map(title => title.firstChild.textContent.trim()).join("|")`)
	if !strings.HasPrefix(titles, "Round 2|Round 1|Time asleep, 1 h|") {
		t.Errorf("the log's headings are %s", titles)
	}
	gm.Miss("#log", "no power points")
	gm.Click("#log summary", "Now asleep")
	gm.See("#log details[open] .warn", "no power points")
}

func TestAPageWithoutAbortSignalTimeoutComesBack(t *testing.T) {
	table, gm := aFight(t)
	gm.Eval("delete AbortSignal.timeout")
	gm.AllowFailedRequests()
	gm.Eval(`dispatchEvent(new Event("offline"))`)
	gm.See("#offline", "")
	table.Do("damage Aria 2")
	gm.has("Aria", "40/42")
	gm.press("Initiative")
	gm.See("#rolls", "Aria")
}

func TestEachWayToBeFitTakesAsLongAsItSays(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024 --start 14:00", "add Mae cleric=3 hits=30", "add Bo fighter=3 hits=30 second_wind=0 hit_dice=0",
		"remedy Cure heal=9 cost=1 from=slot1", "give Mae Cure", "damage Bo 18", "spend Mae 2 --pool slot2")
	gm := gmTable{Page: table.GM()}
	for way, figures := range map[string][2]string{"resting": {"14 h", "Day 2, 04:00"}, "marching": {"24 h", "Day 2, 14:00"}} {
		gm.See("#way-"+way+" b", figures[0])
		gm.Click("#way-"+way+" button", "Preview")
		gm.goAhead()
		gm.See("#fit", "Everyone is fit")
		gm.See("#clock", figures[1])
		gm.Press("u")
	}
	// The slots need the night anyway, so the spells shorten only the wait for hit points.
	gm.See("#way-healing", "Heal just the HP at once")
	gm.Click("#way-healing button", "")
	gm.See("#plan", "casts Cure on Bo")
	gm.Click("#recovering button", "Play")
	gm.has("Bo", "30/30")
	gm.See("#clock", "Day 1, 14:00")
}

func TestTheDaysSecondShortRestCounts(t *testing.T) {
	gm := gmTable{Page: browser.Serve(t, "new 5e@2024", "add Ann fighter=5 hits=44", "spend Ann 3 --pool second_wind").GM()}
	for _, step := range []struct{ button, keys, then string }{
		{"Short rest", "\r", "(0 → 1)"}, {"Pass time", "3\r", "3 h"}, {"Short rest", "\r", "(1 → 2)"},
	} {
		gm.press(step.button)
		gm.See("#details:not([inert]) #time-sheet h2", step.button)
		gm.See("#passing-for:focus", "")
		gm.Press(step.keys)
		gm.happened(step.then)
		gm.Miss("#time-sheet", "")
	}
}

func TestAMonstersRollCanBeDoubledAndEndsWithItsTurn(t *testing.T) {
	gm := gmTable{Page: browser.Serve(t, "new 5e@2024", "add Ann hits=44", "add Ogre", "initiative Ogre=20 Ann=5").GM()}
	gm.Click("#stat-block .dice", "2d8+4")
	gm.Click("#rolled button", "Twice the dice")
	gm.See("#rolled", "bludgeoning crit")
	gm.See("#rolled small", "2d8+2d8+4")
	gm.next("Ann")
	gm.look("Ogre")
	gm.Miss("#rolled", "bludgeoning")
	gm.holds("#roster > :first-child [name=blow]", "")
}

func TestAfterAFightOnlyWhatWouldHelpIsOffered(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Ann hits=44", "add Lio hits=9", "add Troll", "damage Lio 9", "damage Troll 94")
	gm := gmTable{Page: table.GM()}
	gm.Click("#danger button", "Stabilise (Ann on Lio)")
	gm.has("Lio", "Stable")
	gm.Miss("#fallen", "")
	gm.blow("Troll", "1 fire")
	gm.Click("#fallen button", "Clear the fallen")
	gm.See("#undo", "The fallen are cleared away")
}
