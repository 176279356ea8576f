package forecast_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

const hourlyRoll = `format = 1
name = "An hourly roll"
round = { length = "6s" }
damage = { pool = "hits" }
[pool.hits]
[rule.luck]
pool = "hits"
during = ["active", "rest", "sleep"]
amount = "if(1d20 == 20, 1, 0)"
per = "1h"
pay = "period"
`

func TestAnHourlyRollKeepsAForecastWithinItsSteps(t *testing.T) {
	state := gametest.Start(t, hourlyRoll, "new house.toml", "add Ann hits=1/101", "add Titan hits=1/5000")
	var waits []forecast.When
	for _, c := range state.Characters {
		outlook, err := forecast.OutlookOf(t.Context(), state, c, forecast.Routine{})
		gametest.Must(t, err)
		if outlook.Steps > 5*limits.ForecastDiceSteps {
			t.Errorf("%s took %d steps", c.Name, outlook.Steps)
		}
		waits = append(waits, outlook.Pools[0].Full)
	}
	// A point comes every 20 hours on average, so 100 points take about 83 days.
	if ann := waits[0]; ann.Outcome != forecast.Happens || ann.Range == nil || *ann.In < 78*gametime.Day || *ann.In > 88*gametime.Day {
		t.Errorf("Ann is full in %s", ann)
	}
	if titan := waits[1]; titan.Outcome != forecast.Later || *titan.In < 1000*gametime.Day {
		t.Errorf("the titan is full in %s", titan)
	}
}

func BenchmarkForecastWithAnHourlyRoll(b *testing.B) {
	state := gametest.Start(b, hourlyRoll, "new house.toml", "add Titan hits=1/5000")
	for b.Loop() {
		_, err := forecast.Foresee(b.Context(), state, state.Characters, forecast.Ways{}, nil)
		gametest.Must(b, err)
	}
}
