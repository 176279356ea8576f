package waits_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/present/chart"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

// eachRuleset runs a check on random parties, under the built-in rules and under random ones.
func eachRuleset(t *testing.T, checks int, check func(*rapid.T, *engine.State)) {
	randomgame.Seed(checks)
	for _, rules := range append([]string{"rm2" + withDice, randomgame.Slow}, builtin.Names...) {
		t.Run(rules, rapid.MakeCheck(func(t *rapid.T) { check(t, party(t, rules)) }))
	}
}

func TestForecastsCardsAndChartsAreWhatTheCommandsThenDo(t *testing.T) {
	var r referee
	eachRuleset(t, 5, func(t *rapid.T, state *engine.State) {
		who := rapid.SampledFrom(state.Characters).Draw(t, "who")
		answer, err := forecast.Foresee(t.Context(), state, []*engine.Character{who}, forecast.Ways{Journey: true}, nil)
		if err != nil {
			t.Skip("these random rules cannot be played: ", err)
		}
		prognosis := answer.Characters[0]
		for _, outlook := range prognosis.Outlooks {
			if outlook.StaysBehind != (who.Away && outlook.Way == forecast.OnJourney) {
				t.Fatalf("%s: stays behind is %v", outlook.Label, outlook.StaysBehind)
			}
			if len(state.Present()) > 0 {
				r.checkOutlook(t, state, who, outlook)
			}
		}
		checkTable(t, answer)
		checkCard(t, state, who, prognosis)
		checkChart(t, state, who, prognosis)
	})
	t.Logf("%d exact waits; %d plays with dice in their range, and %d outside it", r.exact, r.inRange, r.outOfRange)
	if r.exact == 0 || r.inRange == 0 || r.outOfRange > (r.inRange+r.outOfRange)/5 {
		t.Error("too few waits were checked, or too many plays fell outside their range")
	}
}

// Rules that act every few seconds take too long to follow for days, so they get a card's glance.
func TestGlancesUnderBusyRulesAreWhatTheCommandsThenDo(t *testing.T) {
	randomgame.Seed(15)
	r := referee{brief: true}
	for _, rules := range []string{randomgame.Acting, randomgame.House} {
		t.Run(rules, rapid.MakeCheck(func(t *rapid.T) {
			state := party(t, rules)
			who := rapid.SampledFrom(state.Characters).Draw(t, "who")
			for i, activity := range []ruleset.Activity{"", ruleset.Rest, ruleset.Sleep} {
				outlook, err := forecast.Glance(t.Context(), state, who, forecast.Routine{Activity: activity, Nights: true})
				outlook.Way = []forecast.Way{forecast.AsNow, forecast.Resting, forecast.Asleep}[i]
				if err == nil &&
					len(state.Present()) > 0 {
					r.checkOutlook(t, state, who, outlook)
				}
			}
		}))
	}
	if r.exact == 0 {
		t.Error("no wait was checked")
	}
}

func (r *referee) checkOutlook(t rapid.TB, state *engine.State, who *engine.Character, outlook forecast.Outlook) {
	check := func(what string, when forecast.When, met func(*engine.State, *engine.Character) bool) {
		r.check(t, state, commandFor(outlook.Way, who), who.Name+"'s "+what, when,
			func(s *engine.State) bool { return met(s, s.Character(who.ID)) })
	}
	for _, pool := range outlook.Pools {
		check(pool.Pool, pool.Full, func(_ *engine.State, c *engine.Character) bool { return isFull(c, pool.Pool) })
	}
	for _, penalty := range outlook.Penalties {
		check(penalty.Name+" penalty", penalty.Lifts, func(s *engine.State, c *engine.Character) bool {
			standing, err := s.Standing(c)
			gametest.Must(t, err)
			return standing.PenaltyFrom(penalty.Kind, penalty.Name) >= 0
		})
	}
	if outlook.ComesRound != nil {
		check("waking", *outlook.ComesRound, func(_ *engine.State, c *engine.Character) bool { return c.State == engine.OK })
	}
}

func isFull(c *engine.Character, pool string) bool {
	return c.Pool(pool) != nil && c.Pool(pool).Taken() == 0
}

// checkTable finds each of the waits that were checked in what the terminal prints, in order.
func checkTable(t *rapid.T, answer forecast.Forecast) {
	text := terminal.Forecast(answer)
	rest := text
	for _, row := range answer.Characters[0].Rows() {
		for _, when := range row.Waits {
			var found bool
			if _, rest, found = strings.Cut(rest, when.String()); !found {
				t.Fatalf("%s: %s is missing from\n%s", row.What, when, text)
			}
		}
	}
}

// checkCard allows a card to say nothing, or else one of the waits that were checked, rounded up.
func checkCard(t *rapid.T, state *engine.State, who *engine.Character, prognosis forecast.Prognosis) {
	card, err := view.SeatOf(state, who).Card().Card(view.FullForecast)
	gametest.Must(t, err)
	for _, gauge := range card.Gauges {
		now, asleep := prognosis.Outlooks[0].Full(gauge.Name), prognosis.Outlooks[2].Full(gauge.Name)
		if now.Range != nil || asleep.Range != nil {
			continue
		}
		allowed := []string{""}
		if now.Outcome == forecast.Happens {
			allowed = append(allowed, "full in "+view.Roughly(*now.In).String())
		}
		if asleep.Outcome == forecast.Happens {
			allowed = append(allowed, "full after "+view.Roughly(*asleep.In).String()+" asleep")
		} else if now.Outcome == forecast.Never {
			allowed = append(allowed, "never full: "+asleep.Reason)
		}
		if !slices.Contains(allowed, gauge.Full) {
			t.Fatalf("%s's card says %q of %s, and not one of %q", who.Name, gauge.Full, gauge.Name, allowed)
		}
	}
}

func checkChart(t *rapid.T, state *engine.State, who *engine.Character, prognosis forecast.Prognosis) {
	figure, err := chart.ForecastFigure(t.Context(), state, prognosis)
	if err != nil || len(state.Present()) == 0 {
		return
	}
	waiting := slices.DeleteFunc(slices.Clone(prognosis.Outlooks[0].Pools), func(p forecast.PoolOutlook) bool { return p.Full.Now() })
	for i, panel := range figure.Panels {
		series := rapid.SampledFrom(panel.Series).Draw(t, "series")
		checkPoint(t, state, commandFor(prognosis.Outlooks[series.Key].Way, who), who, waiting[i].Pool, series)
	}
}

// checkPoint plays a command up to one of a curve's points. A curve shows one fall of the dice, so it is checked only where none count.
func checkPoint(t *rapid.T, state *engine.State, line string, who *engine.Character, pool string, series chart.Series) {
	at := rapid.SampledFrom(series.Points).Draw(t, "point").X
	var shown float64
	for _, point := range series.Points {
		if point.X == at {
			shown = point.Y
		}
	}
	later := after(t, state, line, gametime.Duration(at), 0)
	if later == nil || at == 0 || state.Book.RecoversByDice() {
		return
	}
	if slices.ContainsFunc(later.Characters, func(c *engine.Character) bool { return c.Rolls != state.Character(c.ID).Rolls }) {
		return
	}
	if got := later.Character(who.ID).Pool(pool); got != nil && float64(got.Current()) != shown {
		t.Fatalf("the chart has %s's %s at %v after %s, but %q gives %d", who.Name, pool, shown, gametime.Duration(at), line, got.Current())
	}
}

func TestTheJourneyPictureIsWhatTravelAndRestThenDo(t *testing.T) {
	var r referee
	eachRuleset(t, 3, func(t *rapid.T, state *engine.State) {
		present := state.Present()
		back, err := forecast.WayBack(t.Context(), state, present)
		if err != nil || len(present) == 0 {
			t.Skip("there is no journey to make: ", err)
		}
		shown, err := view.TableOf(state).Journey(t.Context())
		gametest.Must(t, err)
		if want := view.FitLines(back.Fit, "everyone"); !slices.Equal(shown.Fit, want) {
			t.Fatalf("the page says %q, not %q", shown.Fit, want)
		}
		living := slices.DeleteFunc(present, func(c *engine.Character) bool { return !c.State.Alive() })
		for _, fit := range back.Fit {
			allFit := func(s *engine.State) bool {
				return !slices.ContainsFunc(living, func(c *engine.Character) bool { return !isFit(t, s, s.Character(c.ID)) })
			}
			if fit.When.Now() != allFit(state) {
				t.Fatalf("%s: fit %s", fit.Label, fit.When)
			}
			r.check(t, state, commandFor(fit.Way, nil), "fit, "+fit.Label, fit.When, allFit)
		}
	})
	if r.exact == 0 {
		t.Error("no wait was checked")
	}
}

func isFit(t *rapid.T, state *engine.State, c *engine.Character) bool {
	standing, err := state.Standing(c)
	gametest.Must(t, err)
	return c.State == engine.OK && c.Bleeding() == 0 &&
		!slices.ContainsFunc(c.Pools, func(p engine.Pool) bool { return p.Taken() > 0 }) &&
		!slices.ContainsFunc(standing.Penalties, func(p engine.Penalty) bool { return p.Value < 0 && p.Kind != engine.FromInjury }) &&
		!slices.ContainsFunc(c.Conditions, func(held engine.Condition) bool {
			written := held.Declared(state.Book)
			return (held.Sort == engine.Injured && held.Penalty > held.Leaves) || (written != nil && written.HoldsClock)
		})
}

func TestAPlanIsWhatItsCampThenDoes(t *testing.T) {
	checked := 0
	eachRuleset(t, 2, func(t *rapid.T, state *engine.State) {
		within := rapid.SampledFrom([]gametime.Duration{0, 8 * gametime.Hour, 15 * gametime.Hour}).Draw(t, "within")
		request := planner.NightRequest{Target: planner.FullTarget(state.Present()), Within: within, Anyway: true}
		plan, err := planner.PlanNight(t.Context(), state, request, nil)
		if command.WritePlan(&plan, state, true); err != nil || plan.Command == "" || plan.Dice {
			return
		}
		checked++
		later, short := played(t, state, plan.Command, 0), int64(0)
		for _, pool := range plan.Pools {
			i := slices.IndexFunc(later.Characters, func(c *engine.Character) bool { return c.Name == pool.Name })
			if got := later.Characters[i].Pool(pool.Pool).Current(); got != pool.To {
				t.Fatalf("%s gives %s %d %s, not %d", plan.Command, pool.Name, got, pool.Pool, pool.To)
			}
			short += pool.Short
		}
		if plan.Reaches != (short == 0) {
			t.Fatalf("%s leaves the party %d short, but reaches is %v", plan.Command, short, plan.Reaches)
		}
	})
	if checked == 0 {
		t.Error("no plan was checked")
	}
}

func TestWorkedExamplesAreWhatTheCommandsThenDo(t *testing.T) {
	var r referee
	eachRuleset(t, 2, func(t *rapid.T, state *engine.State) { r.checkExample(t, state.Book) })
	if r.exact == 0 {
		t.Error("no wait was checked")
	}
}

func (r *referee) checkExample(t rapid.TB, book *ruleset.Book) {
	example := ruletext.NewReference(book, ruletext.GM).Example
	if example == nil {
		return
	}
	sample, err := ruletext.NewSampleCharacter(book, book)
	gametest.Must(t, err)
	for _, row := range example.Rows {
		r.check(t, sample.Drained[row.Pool], string(row.Activity)+" --no-sleep --anyway", row.Pool+" in the example", row.Wait,
			func(s *engine.State) bool { return isFull(s.Characters[0], row.Pool) })
	}
}
