package forecast_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

func TestInjuriesOfOneNameAreForecastTogether(t *testing.T) {
	state := gametest.Start(t, "", "new rm2", "add Ann hits=40", "injure Ann leg 30", "injure Ann leg 10", "treat Ann le --days 6")
	outlook, err := forecast.OutlookOf(t.Context(), state, state.Characters[0], forecast.Routine{})
	gametest.Must(t, err)
	if len(outlook.Penalties) != 1 {
		t.Fatalf("got %v", outlook.Penalties)
	}
	if leg := outlook.Penalties[0]; leg.Value != -40 || *leg.Eases.In != gametime.Day || leg.Lifts.Reason != "waits for treatment" {
		t.Errorf("%d eases in %s, and lifts %s (%s)", leg.Value, leg.Eases, leg.Lifts, leg.Lifts.Reason)
	}
}

func TestFitWaitsForInjuriesToBeAsWellAsTheyWillBe(t *testing.T) {
	const hurt = "new rm2; add Ann hits=40; injure Ann leg 30; treat Ann leg --days 4 --leaves 5"
	for lines, days := range map[string]gametime.Duration{
		hurt: 4,
		hurt + "; injure Ann leg 30; treat Ann leg --days 9 --leaves 10":                 9,
		hurt + "; injure Ann leg 30 --days 9":                                            9,
		"new rm2; add Ann hits=40; injure Ann leg 7; treat Ann leg --days 20 --leaves 5": 20,
	} {
		state := gametest.Start(t, "", strings.Split(lines, "; ")...)
		answer, err := forecast.Foresee(t.Context(), state, state.Characters, forecast.Ways{}, nil)
		gametest.Must(t, err)
		if got, want := answer.Fit[0].When.String(), (days * gametime.Day).String(); got != want {
			t.Errorf("%s: fit in %s, not %s", lines, got, want)
		}
	}
}

func TestAWatchThatTakesTheWholeNightIsNamedAsTheCause(t *testing.T) {
	const cause = "the watch leaves no time for sleep, and recovery runs only while meditating or asleep"
	state := gametest.Start(t, "", "new rm2", "add Ann hits=9 pp=1/6", "add Bo hits=9", "rota Ann")
	for _, action := range []engine.Action{engine.Camp{Length: 8 * gametime.Hour}, engine.Pass{Time: 3 * gametime.Day}} {
		_, outcome, err := engine.Apply(state, action, "test")
		gametest.Must(t, err)
		if got := sentence.Say(outcome.Changes[0].Unpaid[0].Fact); got != cause {
			t.Errorf("%T: %s", action, got)
		}
	}
	answer, err := forecast.Foresee(t.Context(), state, state.Characters[:1], forecast.Ways{Journey: true}, nil)
	gametest.Must(t, err)
	for _, outlook := range answer.Characters[0].Outlooks {
		if reason := outlook.Full("pp").Reason; (reason == cause) != (outlook.Way != forecast.Asleep) {
			t.Errorf("%s: %s", outlook.Label, reason)
		}
	}
}
