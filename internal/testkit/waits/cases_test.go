package waits_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/present/chart"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

func start(t *testing.T, file, lines string) *engine.State {
	t.Helper()
	var house []byte
	if file != "" {
		var err error
		house, err = os.ReadFile("testdata/" + file)
		gametest.Must(t, err)
	}
	return gametest.Start(t, string(house), strings.Split(lines, "; ")...)
}

func foresee(t *testing.T, state *engine.State) forecast.Forecast {
	t.Helper()
	answer, err := forecast.Foresee(t.Context(), state, state.Characters, forecast.Ways{Journey: true}, nil)
	gametest.Must(t, err)
	return answer
}

func TestKnownWaits(t *testing.T) {
	const asNow, resting, asleep, onTheRoad = 0, 1, 2, 3
	for name, c := range map[string]struct {
		file, lines, pool string
		way               int
		want              string
	}{
		"a day has a night in it":      {"", "new 5e@2024; add Ann hits=1/20", "hits", asNow, "24 h"},
		"a shorter journey has none":   {"", "new dicemob; add Ann hits=5/20", "hits", onTheRoad, "24 h"},
		"a trigger that heals nothing": {"idle-trigger.toml", "new house.toml; add Ann hits=30/60", "hits", asleep, "5 d 8 h"},
	} {
		if got := foresee(t, start(t, c.file, c.lines)).Characters[0].Outlooks[c.way].Full(c.pool); got.String() != c.want {
			t.Errorf("%s: got %s, wanted %s", name, got, c.want)
		}
	}
}

func TestASentryWhoWakesUpLateStillChangesTheWatch(t *testing.T) {
	// Bo keeps the whole watch, and so never sleeps, until Ann can take half of it.
	const longNights = "format = 1\nextends = \"rm2\"\n[night]\nfrom = \"18:00\"\nto = \"10:00\"\n"
	state := gametest.Start(t, longNights, "new house.toml", "add Bo hits=20 pp=0/9", "add Ann hits=-150/200 co_stat=200", "rota Ann,Bo")
	var r referee
	when := foresee(t, state).Characters[0].Outlooks[3].Full("pp")
	if when.Outcome != forecast.Happens || *when.In < 2*gametime.Day {
		t.Fatalf("got %s (%s)", when, when.Reason)
	}
	r.check(t, state, "travel --anyway", "pp", when, func(s *engine.State) bool { return isFull(s.Characters[0], "pp") })
}

func TestASentryWhoIsUnconsciousNowIsPostedOnceSheWakes(t *testing.T) {
	state := start(t, "", "new rm2; add Ann hits=-40/60 pp=0/9 co_stat=50; add Bo hits=20; rota Ann,Bo")
	var r referee
	for _, outlook := range foresee(t, state).Characters[0].Outlooks {
		r.checkOutlook(t, state, state.Characters[0], outlook)
	}
}

func TestTheChartAgreesWithTheTableAboutTheFirstDay(t *testing.T) {
	// Ann would sleep at once in a wait of a day or more, but not in a shorter one.
	state := start(t, "", "new rm2 --start 22:00; add Ann hits=9 pp=0/9")
	prognosis := foresee(t, state).Characters[0]
	figure, err := chart.ForecastFigure(t.Context(), state, prognosis)
	gametest.Must(t, err)
	points := figure.Panels[0].Series[0].Points
	full := points[slices.IndexFunc(points, func(p chart.Point) bool { return p.Y == 9 })]
	if when := prognosis.Outlooks[0].Full("pp"); *when.In != gametime.Day || full.X != float64(gametime.Day) {
		t.Errorf("the table says %s, and the chart %s", when, gametime.Duration(full.X))
	}
}

func TestAboutNinePlaysInTenFallInTheRange(t *testing.T) {
	state := start(t, "daily-roll.toml", "new house.toml; add Ann hits=1/12")
	when := foresee(t, state).Characters[0].Outlooks[1].Full("hits")
	if when.Outcome != forecast.Happens || when.Range == nil || when.Range.Latest == nil || *when.In/gametime.Day/10 != 3 {
		t.Fatalf("got %s, but eleven points at one in three a day take about 33 days", when)
	}
	inRange := 0
	for fall := range 200 {
		full := func(time gametime.Duration) bool {
			return isFull(after(t, state, "rest", time, fall).Characters[0], "hits")
		}
		if !full(when.Range.Soonest-1) && full(*when.Range.Latest) {
			inRange++
		}
	}
	if inRange < 164 || inRange > 196 {
		t.Errorf("%d of 200 plays took %s", inRange, when)
	}
}

func TestATriggerThatDoesNothingHoldsUpNeitherExamplesNorPlans(t *testing.T) {
	state := start(t, "idle-trigger.toml", "new house.toml; add P hits=30/60 --count 4")
	rows := ruletext.NewReference(state.Book, ruletext.GM).Example.Rows
	if got := rows[len(rows)-1].Full; got != "5 d 8 h" {
		t.Errorf("the example is full after %s", got)
	}
	_, err := planner.PlanNight(t.Context(), state, planner.NightRequest{Target: planner.FullTarget(state.Characters)}, nil)
	gametest.Must(t, err)
}

func TestAPlanSavedAsTheStandingWatchKeepsItsLength(t *testing.T) {
	state := start(t, "", "new rm2; add P hits=9 pp=0/9 --count 2")
	plan, err := planner.PlanNight(t.Context(), state, planner.NightRequest{Target: planner.FullTarget(state.Characters)}, nil)
	gametest.Must(t, err)
	command.WritePlan(&plan, state, false)
	later := played(t, played(t, state, "rota "+plan.Rota, 0), "travel 2d", 0)
	if plan.Length != 16*gametime.Hour || !isFull(later.Characters[0], "pp") || !isFull(later.Characters[1], "pp") {
		t.Errorf("a night of %s, saved as %s, leaves someone without power points", plan.Length, plan.Rota)
	}
}

func TestNobodyInDangerIsFitAlready(t *testing.T) {
	reasons := []string{"Ann will be dead first", "Ann is bleeding 1 a round"}
	for _, harm := range []string{"bleed Ann 1", "mark Ann mortal_wound --for 3 rounds", "mark Ann mortal_wound --for 2d"} {
		for _, fit := range foresee(t, start(t, "", "new rm2; add Ann hits=20 co_stat=50; "+harm)).Fit {
			if fit.When.Outcome != forecast.Never || !slices.Contains(reasons, fit.When.Reason) {
				t.Errorf("%s, %s: %s (%s)", harm, fit.Label, fit.When, fit.When.Reason)
			}
		}
	}
}

func TestSomeoneWhoStaysBehindHoldsUpNoJourney(t *testing.T) {
	answer := foresee(t, start(t, "", "new rm2; add Ann hits=1/90; add Bo hits=8/9; away Ann"))
	if text := terminal.Forecast(answer); answer.Fit[3].When.String() != "3 h" || !strings.Contains(text, "stays behind") {
		t.Errorf("fit in %s:\n%s", answer.Fit[3].When, text)
	}
}

func TestTheJourneyWaitsForMoreCharactersThanItDraws(t *testing.T) {
	state := start(t, "", "new rm2; add P hits=8/9 --count 17; add Last hits=1/90")
	shown, err := view.TableOf(state).Journey(t.Context())
	gametest.Must(t, err)
	if len(shown.Ways) != 16 || shown.Days < 5 {
		t.Errorf("%d charts, and %d days", len(shown.Ways), shown.Days)
	}
}

func TestAnInjuryWithAPaceOfZeroNeverHeals(t *testing.T) {
	const house = "format = 1\nextends = \"rm2\"\n[injuries]\npace = \"if(bed_rest > 0, 1/2, 0)\"\n"
	for mark, want := range map[string]string{"mark Ann prone": "never", "mark Ann bed_rest": "6 d"} {
		state := gametest.Start(t, house, "new house.toml", "add Ann hits=9", "injure Ann rib 2 --days 3", mark)
		if got := foresee(t, state).Characters[0].Outlooks[1].Penalties[0].Lifts; got.String() != want {
			t.Errorf("%s: got %s (%s), wanted %s", mark, got, got.Reason, want)
		}
	}
}
