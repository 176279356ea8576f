package chart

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
	"github.com/recoup-rpg/recoup/internal/present/wording"
)

// CurveSeries draws a pool over time.
func CurveSeries(key int, curve forecast.Curve) Series {
	series := Series{Key: key, Shape: Steps}
	for _, point := range curve {
		series.Points = append(series.Points, Point{X: float64(point.At), Y: float64(point.Current)})
	}
	return series
}

// ForecastFigure has a panel for each pool of a character that is not full, with a curve for each outlook.
func ForecastFigure(ctx context.Context, state *engine.State, prognosis forecast.Prognosis) (Figure, error) {
	figure := Figure{Title: prognosis.Name}
	prognosis.Outlooks = slices.DeleteFunc(slices.Clone(prognosis.Outlooks), func(o forecast.Outlook) bool { return o.StaysBehind })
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
		panel := Panel{
			Title: phrase.Capital(pool.Label), X: Axis{Label: "from now", Time: true},
			Y: Axis{Label: fmt.Sprintf("%s, of %d", pool.Label, pool.Max)},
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
func PlanFigure(plan planner.Plan) Figure {
	figure := Figure{Title: plan.Command}
	for _, pool := range plan.Pools {
		if !slices.Contains(figure.Key, pool.Name) {
			figure.Key = append(figure.Key, pool.Name)
		}
		title := "Through the night: " + pool.Label
		i := slices.IndexFunc(figure.Panels, func(p Panel) bool { return p.Title == title })
		if i < 0 {
			i = len(figure.Panels)
			figure.Panels = append(figure.Panels,
				Panel{Title: title, X: Axis{Label: "from now", Time: true}, Y: Axis{Label: pool.Label}})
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
func OddsFigure(answer odds.Odds) Figure {
	figure := Figure{Title: wording.OddsQuestion(answer), Notes: []string{wording.LeftOut(answer)}}
	if answer.Sweep != nil {
		figure.Panels = sweptOddsPanels(answer)
		return figure
	}
	drops, standing := Series{Key: 1, Shape: Bars}, Series{Shape: Steps, Points: []Point{{Y: 100}}}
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
		drops.Points = append(drops.Points, Point{
			X: float64(i + 1), Y: percentage(chance), Tip: fmt.Sprintf("Round %d: %s", i+1, wording.Percent(chance)),
		})
		standing.Points = append(standing.Points, Point{X: float64(i + 1), Y: max(left, 0)})
	}
	if len(shown) > 0 {
		round, percent := Axis{Label: "round"}, Axis{Label: "per cent"}
		figure.Panels = []Panel{
			{Title: "Drops in that round", X: round, Y: percent, Series: []Series{drops}},
			{Title: "Still standing", X: round, Y: percent, Series: []Series{standing}},
		}
	}
	return figure
}

func sweptOddsPanels(answer odds.Odds) []Panel {
	axis := Axis{Label: answer.Sweep.Name}
	standing, mean := Series{Shape: Bars}, Series{Key: 1, Shape: Bars}
	for i, swept := range answer.Sweep.Values {
		axis.Names = append(axis.Names, swept.Value)
		tip := answer.Sweep.Name + " " + swept.Value + ": "
		standing.Points = append(standing.Points,
			Point{X: float64(i), Y: percentage(swept.Standing), Tip: tip + wording.Percent(swept.Standing)})
		point := Point{X: float64(i), Tip: tip + wording.Mean(swept.Chances)}
		if swept.Mean != nil {
			point.Y = *swept.Mean
		}
		mean.Points = append(mean.Points, point)
	}
	return []Panel{
		{
			Title: fmt.Sprintf("Still standing after round %d", answer.Rounds), X: axis, Y: Axis{Label: "per cent"},
			Series: []Series{standing},
		},
		{Title: "Mean round of the drop, if it comes", X: axis, Y: Axis{Label: "round"}, Series: []Series{mean}},
	}
}

// WayBackFigures has one for each character, with a curve for marching on and one for staying put.
func WayBackFigures(back forecast.Recovery) (figures []Figure) {
	for _, timeline := range back.Timelines {
		figure := Figure{Title: timeline.Name}
		for _, fit := range back.Fit {
			figure.Key = append(figure.Key, fit.Label)
		}
		for _, track := range timeline.Tracks {
			panel := Panel{
				Title: timeline.Name + ": " + track.Label, X: Axis{Label: "from now", Time: true}, Y: Axis{Label: track.Label},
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
