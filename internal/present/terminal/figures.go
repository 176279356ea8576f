package terminal

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/odds"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/present/chart"
)

// CurveSeries draws a pool over time.
func CurveSeries(key int, curve forecast.Curve) chart.Series {
	series := chart.Series{Key: key, Shape: chart.Steps}
	for _, point := range curve {
		series.Points = append(series.Points, chart.Point{X: float64(point.At), Y: float64(point.Current)})
	}
	return series
}

// ForecastFigure has a panel for each pool of a character that is not full, with a curve for each outlook.
func ForecastFigure(ctx context.Context, state *engine.State, prognosis forecast.Prognosis) (chart.Figure, error) {
	figure := chart.Figure{Title: prognosis.Name}
	for _, outlook := range prognosis.Outlooks {
		figure.Key = append(figure.Key, outlook.Label)
	}
	for _, pool := range prognosis.Outlooks[0].Pools {
		if pool.Full.Now() {
			continue
		}
		var waits []forecast.When
		for _, outlook := range prognosis.Outlooks {
			waits = append(waits, outlook.Full(pool.Pool))
		}
		panel := chart.Panel{
			Title: phrase.Capital(pool.Label), X: chart.Axis{Label: "from now", Time: true},
			Y: chart.Axis{Label: fmt.Sprintf("%s, of %d", pool.Label, pool.Max)},
		}
		for key, outlook := range prognosis.Outlooks {
			curve, err := forecast.CurveOf(ctx, state, state.Character(prognosis.ID), pool.Pool, outlook.Routine, forecast.Horizon(waits))
			if err != nil {
				return figure, err
			}
			panel.Series = append(panel.Series, CurveSeries(key, curve))
		}
		figure.Panels = append(figure.Panels, panel)
	}
	return figure, nil
}

// PlanFigure has a panel for each pool, with a curve for each member who needs it.
func PlanFigure(plan planner.Plan) chart.Figure {
	figure := chart.Figure{Title: plan.Command}
	for _, pool := range plan.Pools {
		if !slices.Contains(figure.Key, pool.Name) {
			figure.Key = append(figure.Key, pool.Name)
		}
		title := "Through the night: " + pool.Label
		i := slices.IndexFunc(figure.Panels, func(p chart.Panel) bool { return p.Title == title })
		if i < 0 {
			i = len(figure.Panels)
			figure.Panels = append(figure.Panels,
				chart.Panel{Title: title, X: chart.Axis{Label: "from now", Time: true}, Y: chart.Axis{Label: pool.Label}})
		}
		series := CurveSeries(slices.Index(figure.Key, pool.Name), pool.Curve)
		for j := range series.Points {
			series.Points[j].X -= float64(pool.Curve[0].At)
		}
		figure.Panels[i].Series = append(figure.Panels[i].Series, series)
	}
	return figure
}

func percentage(chance *big.Rat) float64 {
	share, _ := chance.Float64()
	return 100 * share
}

// OddsFigure charts the rounds or, given a sweep, its values.
func OddsFigure(answer odds.Odds) chart.Figure {
	figure := chart.Figure{Title: OddsQuestion(answer), Notes: []string{LeftOut(answer)}}
	if answer.Sweep != nil {
		figure.Panels = sweptOddsPanels(answer)
		return figure
	}
	drops, standing := chart.Series{Key: 1, Shape: chart.Bars}, chart.Series{Shape: chart.Steps, Points: []chart.Point{{Y: 100}}}
	left, shown, tallest := 100.0, answer.Drops, 0.0
	for _, chance := range shown {
		tallest = max(tallest, percentage(chance))
	}
	// A long tail that cannot be seen would squeeze the rest.
	for len(shown) > 1 && percentage(shown[len(shown)-1]) < tallest/500 {
		shown = shown[:len(shown)-1]
	}
	for i, chance := range shown {
		left -= percentage(chance)
		drops.Points = append(drops.Points, chart.Point{
			X: float64(i + 1), Y: percentage(chance), Tip: fmt.Sprintf("Round %d: %s", i+1, Percent(chance)),
		})
		standing.Points = append(standing.Points, chart.Point{X: float64(i + 1), Y: max(left, 0)})
	}
	if len(shown) > 0 {
		round, percent := chart.Axis{Label: "round"}, chart.Axis{Label: "per cent"}
		figure.Panels = []chart.Panel{
			{Title: "Drops in that round", X: round, Y: percent, Series: []chart.Series{drops}},
			{Title: "Still standing", X: round, Y: percent, Series: []chart.Series{standing}},
		}
	}
	return figure
}

func sweptOddsPanels(answer odds.Odds) []chart.Panel {
	axis := chart.Axis{Label: answer.Sweep.Name}
	standing, mean := chart.Series{Shape: chart.Bars}, chart.Series{Key: 1, Shape: chart.Bars}
	for i, swept := range answer.Sweep.Values {
		axis.Names = append(axis.Names, swept.Value)
		tip := answer.Sweep.Name + " " + swept.Value + ": "
		standing.Points = append(standing.Points,
			chart.Point{X: float64(i), Y: percentage(swept.Standing), Tip: tip + Percent(swept.Standing)})
		point := chart.Point{X: float64(i), Tip: tip + Mean(swept.Chances)}
		if swept.Mean != nil {
			point.Y = *swept.Mean
		}
		mean.Points = append(mean.Points, point)
	}
	return []chart.Panel{
		{
			Title: fmt.Sprintf("Still standing after round %d", answer.Rounds), X: axis, Y: chart.Axis{Label: "per cent"},
			Series: []chart.Series{standing},
		},
		{Title: "Mean round of the drop, if it comes", X: axis, Y: chart.Axis{Label: "round"}, Series: []chart.Series{mean}},
	}
}

// WayBackFigures has one for each character, with a curve for marching on and one for staying put.
func WayBackFigures(back forecast.Recovery) (figures []chart.Figure) {
	for _, course := range back.Courses {
		figure := chart.Figure{Title: course.Name}
		for _, fit := range back.Fit {
			figure.Key = append(figure.Key, fit.Label)
		}
		for _, track := range course.Tracks {
			panel := chart.Panel{
				Title: course.Name + ": " + track.Label, X: chart.Axis{Label: "from now", Time: true}, Y: chart.Axis{Label: track.Label},
			}
			for key, curve := range track.Curves {
				panel.Series = append(panel.Series, CurveSeries(key, curve))
			}
			figure.Panels = append(figure.Panels, panel)
		}
		figures = append(figures, figure)
	}
	return figures
}
