package forecast_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

// wornParty is three who are hurt for days, at any hour, and perhaps with a rota, an injury, or one who is away.
func wornParty(t *rapid.T, rulesName string) *engine.State {
	number := func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }
	pick := func(words ...string) string { return rapid.SampledFrom(words).Draw(t, "word") }
	state := gametest.Start(t, "", randomgame.NewGame(t, rulesName).Lines[0])
	for _, name := range []string{"Ann", "Bo", "Cy"} {
		line := fmt.Sprintf("add %s hits=%d/60", name, number(1, 59))
		for _, setting := range [][2]string{
			{"pp", fmt.Sprint(number(0, 30), "/30")}, {"mana", fmt.Sprint(number(0, 30), "/30")}, {"slot1", "1/3"}, {"hit_dice", "0/5"},
			{"co_bonus", "1"}, {"realm_bonus", "2"}, {"pp_ranks", "3"}, {"body_ranks", "2"}, {"trance", pick("off", "on")},
		} {
			if state.Book.Pool(setting[0]) != nil || state.Book.Stat(setting[0]) != nil {
				line += " " + setting[0] + "=" + setting[1]
			}
		}
		var err error
		state, err = gametest.Try(state, line)
		gametest.Must(t, err)
	}
	for range number(0, 5) {
		line := pick("rota Ann,Bo", "rota Bo:2h,Ann+Cy,Ann:1h", "rota Cy,Bo,Ann", "injure Ann rib 9 --days 3", "mark Ann bed_rest",
			"away Ann", "away Bo", "rest", "sleep Bo", "meditate Ann", "camp 5h", "travel 26h", fmt.Sprintf("wait %dm", number(1, 1400)))
		state, _ = gametest.Try(state, line)
	}
	return state
}

func TestAForecastWithNightsIsWhatTheCommandThenDoes(t *testing.T) {
	randomgame.Seed(12)
	verbs := map[forecast.Way]string{
		forecast.AsNow: "wait --keep", forecast.Resting: "rest Ann,Bo,Cy",
		forecast.Asleep: "sleep Ann,Bo,Cy", forecast.OnJourney: "travel Ann,Bo,Cy",
	}
	for _, rulesName := range builtin.Names {
		t.Run(rulesName, rapid.MakeCheck(func(t *rapid.T) {
			state := wornParty(t, rulesName)
			ann := state.Characters[0]
			answer, err := forecast.Foresee(t.Context(), state, []*engine.Character{ann}, forecast.Ways{Nights: true, Journey: true}, nil)
			gametest.Must(t, err)
			for _, outlook := range answer.Characters[0].Outlooks {
				check := func(what string, when forecast.When, holds func(*engine.State, *engine.Character) bool) {
					checkWait(t, what+" "+outlook.Label, when, func(time gametime.Duration) bool {
						length := fmt.Sprintf("%ds", time)
						if outlook.Way == forecast.OnJourney && time < gametime.Day {
							length = "2d --ambush " + length
						}
						later, err := gametest.Try(state, verbs[outlook.Way]+" "+length)
						gametest.Must(t, err)
						return holds(later, later.Character(ann.ID))
					})
				}
				for _, pool := range outlook.Pools {
					check(pool.Pool, pool.Full, func(_ *engine.State, c *engine.Character) bool { return c.Pool(pool.Pool).Taken() == 0 })
				}
				for _, penalty := range outlook.Penalties {
					check(penalty.Name+" penalty", penalty.Lifts, func(s *engine.State, c *engine.Character) bool {
						standing, err := s.Standing(c)
						gametest.Must(t, err)
						return standing.PenaltyFrom(penalty.Kind, penalty.Name) == 0
					})
				}
			}
		}))
	}
}

func checkWait(t *rapid.T, what string, when forecast.When, after func(gametime.Duration) bool) {
	switch {
	case when.Outcome == forecast.Later:
		t.Fatalf("%s: the forecast gave up, at %s", what, when)
	case when.Outcome == forecast.Never && after(40*gametime.Day):
		t.Fatalf("%s never (%s), but it does", what, when.Reason)
	case when.Outcome == forecast.Never || when.Now():
	case !after(*when.In):
		t.Fatalf("%s in %s, but not after that time", what, when)
	case *when.In > 1 && after(*when.In-1):
		t.Fatalf("%s in %s, but also a second sooner", what, when)
	}
}

func TestInjuriesOfOneNameAreForecastTogether(t *testing.T) {
	state := gametest.Start(t, "", "new rm2", "add Ann hits=40", "injure Ann leg 30", "injure Ann leg 10", "treat Ann le --days 6")
	outlook, err := forecast.OutlookOf(t.Context(), state, state.Characters[0], nil)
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
		if got := outcome.Changes[0].Unpaid[0].Text; got != "no power points back: "+cause {
			t.Errorf("%T: %s", action, got)
		}
	}
	answer, err := forecast.Foresee(t.Context(), state, state.Characters[:1], forecast.Ways{Journey: true}, nil)
	gametest.Must(t, err)
	for _, outlook := range answer.Characters[0].Outlooks {
		if reason := outlook.Full("pp").Reason; (reason == cause) != (outlook.Way == forecast.OnJourney) {
			t.Errorf("%s: %s", outlook.Label, reason)
		}
	}
}
