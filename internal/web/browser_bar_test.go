package web_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/web/webtest"
)

func TestTheCommandBarRunsRefusesAndFollows(t *testing.T) {
	table := webtest.Serve(t, "new rm2", "add Aria hits=42 pp=30")
	gm := table.GM()
	gm.Type("#line", "damage Aria 5\r")
	gm.See("main", "37/42")
	gm.Type("#line", "spend Aria 31\r")
	gm.See(".refusal", "Aria has only 30 power points, not 31")
	table.Do("damage Aria 2")
	gm.See("main", "35/42")
	gm.Screenshot("bar")
	gm.Click("#undo", "damage Aria 2")
	gm.See("main", "37/42")
}
