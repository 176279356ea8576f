package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestASecretNoteStaysSecretHoweverItIsSent(t *testing.T) {
	table := smallTable(t)
	wantAnswer(t, "the API", table.Post(table.Token, "note The mayor is spy #2 --secret"), http.StatusOK, "spy #2")
	gm := table.GM()
	gm.Type("#line", "note The baker is spy #3 —secret\r")
	gm.See("#latest", "The baker is spy #3")
	gm.Click("#tab-notes", "")
	gm.Type("#note", "-- the end of day #1\r")
	gm.See("#notes .recap", "-- the end of day #1")
	gm.Type("#note", "The smith is a spy --secret\r")
	gm.See("#pane-outcome", "tick the box")
	log := table.Post(table.Invite("Aria"), "log --all").Body
	if strings.Contains(log, "spy") || !strings.Contains(log, "-- the end of day #1") {
		t.Errorf("Aria reads %s", log)
	}
}

func TestTheLogAndAPreviewShowDatesAndBothPenalties(t *testing.T) {
	gm := browser.Serve(t, "new rmss", "add Aria hits=40 pp=20 co_stat=50 co_bonus=4 realm_bonus=4",
		"damage Aria 35", "spend Aria 19", "date 14 March 1492").GM()
	gm.Click("#tab-log", "")
	gm.Click("#log summary", "spends 19")
	gm.See("#log", "penalty on actions -30, on casting 0 → -30")
	gm.See("#log > :last-child time", "Monday, 14 March 1492, 08:00")
	gm.Miss("#log", "-60")
	fits(t, gm, "dated-log")
	openJourney(gm)
	gm.See("#way-back svg text", "Aria: penalty on casting")
	fits(t, gm, "split-penalty-charts")
	gm.Type("#days", "2\r")
	gm.See("#answer .passage", "Penalty on actions -30 → ")
	gm.Miss("#answer .passage", "-60")
}
