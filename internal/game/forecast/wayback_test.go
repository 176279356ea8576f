package forecast_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

func TestTheWayBackChartsEachPenaltyByItself(t *testing.T) {
	state := gametest.Start(t, "", "new rmss", "add Aria hits=5/40 pp=8/20 co_bonus=4 realm_bonus=4", "add Brann hits=5/40 co_bonus=4")
	back, err := forecast.WayBack(t.Context(), state, state.Characters)
	gametest.Must(t, err)
	starts := map[string]int64{}
	for _, course := range back.Timelines {
		for _, track := range course.Tracks {
			if strings.HasPrefix(track.Label, "penalty") {
				starts[course.Name+": "+track.Label] = track.Curves[0][0].Current
			}
		}
	}
	want := map[string]int64{"Aria: penalty on actions": -30, "Aria: penalty on casting": -20, "Brann: penalty": -30}
	if !maps.Equal(starts, want) {
		t.Errorf("the charts start at %v", starts)
	}
}
