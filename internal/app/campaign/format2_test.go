package campaign_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/game/engine"
)

const format2 = "testdata/format-2/"

func TestFormat2PlaysOn(t *testing.T) {
	g := openCopy(t, format2)
	for _, text := range []string{"use Aria redleaf --on Brann --rolled 7", "fight end", "resume", "encounter start ford"} {
		g.play(text)
	}
	g.want("the end of the journey", "day 4, 06:00", g.state().Clock.String())
	g.want("the doses left", int64(2), g.character("Aria").DosesOf("redleaf"))
	g.want("a new foe from the bestiary", int64(52), g.character("Warg-2").Pool("hits").Max)
}

func TestFormat2ShowsThePenaltyThatItStoredAsOneFigure(t *testing.T) {
	g := openCopy(t, format2)
	injury := g.log().Entries[11]
	g.want(injury.Command, "penalty 0 → -30", injury.Changes[0].PenaltyText())
}

func TestFormat2TakesShortBlowsCountersAndKnockOutsWithoutAdopting(t *testing.T) {
	g := openCopy(t, format2)
	for _, text := range []string{"damage Aria 5 b3 s2 -20", "counter Aria wand 2 --back day", "mark Aria unconscious --for 1h"} {
		g.play(text)
	}
	aria := g.reopened().character("Aria")
	g.want("her bleeding", int64(3), aria.Bleeding())
	g.want("her stun", int64(2), aria.StunnedFor())
	g.want("her injuries", 1, len(aria.Having(engine.Injured)))
	g.want("her counter", int64(2), aria.Pool("wand").Current())
	g.want("her state", engine.Unconscious, aria.State)
}
