package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestAGMsPipTakesTheRollThatIsTyped(t *testing.T) {
	gm := browser.Serve(t, "new 5e@2024", "add Ann hits=10/90 level=5 con_mod=2 hit_die=20", "rest 1h").GM()
	gm.Type(cardOf("Ann")+`.reminder [name="--rolled"]`, "3")
	gm.Click(cardOf("Ann")+".pips .full", "")
	gm.See(cardOf("Ann"), "15/90")

	showDetails(gm, "Ann")
	gm.Click("#unfold-hit-die > summary", "")
	gm.Type("#rolled-hit-die", "17")
	gm.Click("live-panel .pips .full", "")
	gm.See(cardOf("Ann"), "34/90")
}
