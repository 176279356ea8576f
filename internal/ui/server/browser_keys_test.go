package server_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestTheTableByKeyboard(t *testing.T) {
	table := smallTable(t, "initiative Aria 9", "initiative Brann 5")
	gm := table.GM()
	gm.Press("12\r")
	gm.See(cardOf("Aria"), "30/42")
	for _, step := range [][2]string{{"+2\r", "32/42"}, {"5 pp\r", "25/30"}, {kb.ArrowDown + "8\r", "80/88"}} {
		gm.Press(step[0])
		gm.See("#roster, #character", step[1])
	}
	gm.Press("n")
	gm.See(hasTheTurn, "Brann")
	gm.See("#undo", "Next turn")
	gm.Press("u")
	gm.See(hasTheTurn, "Aria")

	gm.Press("/spe")
	gm.See("#offers", "spend")
	gm.Press("\t")
	gm.See("#usage", "spend WHO AMOUNT")
	gm.Press(kb.ArrowDown + "\r")
	gm.Wait(`document.getElementById("line").value === "spend Aria "`)
	gm.Press("31\r")
	gm.See(".refusal", "Aria has only 25 power points, not 31")
	gm.Screenshot("refusal")
	gm.Wait(`!document.getElementById("bar").ariaBusy`)
	gm.Press(kb.Backspace + "\r")
	gm.See("#character", "22/30")
}

func TestUndoAfterRedoIsSentAsItIsPressed(t *testing.T) {
	gm := smallTable(t, "spend Aria 5", "damage Aria 12").GM()
	gm.Click("#undo", "12")
	gm.See("#undo", "spends 5")
	gm.Click("#redo:enabled", "")
	gm.See("#undo", "12")
	gm.Wait(`!document.querySelector(".history").ariaBusy`)
	// A press that waits for a redraw needs a timer, and would now wait for ever.
	gm.Eval(`void (window.setTimeout = () => 0)`)
	gm.Press("u")
	gm.See(cardOf("Aria"), "42/42")
}

func TestAClosedDialogLeavesTheFocusWhereTheGMHasSincePutIt(t *testing.T) {
	gm := smallTable(t).GM()
	openInitiative(gm)
	// A browser tells of the closing only at its next frame, which a busy computer is slow to draw.
	gm.Eval(`document.getElementById("sheet").close(), document.getElementById("line").focus()`)
	gm.Wait(`!document.getElementById("initiative")`)
	gm.Press("damage Brann 3\r")
	gm.See(cardOf("Brann"), "85/88")
}
