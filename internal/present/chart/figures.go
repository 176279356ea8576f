package chart

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/odds"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/present/wording"
)

// CurveSeries draws a pool over time.
func CurveSeries(key int, curve forecast.Curve) Series {
	return Series{key, Steps, lists.Map(curve, func(p forecast.Point) Point { return Point{X: float64(p.At), Y: float64(p.Current)} })}
}

// fromNow is an empty panel for curves.
func fromNow(title, label string) Panel {
	return Panel{Title: title, X: Axis{Label: "from now", Time: true}, Y: Axis{Label: label}}
}

// ForecastFigure has a panel for each pool of a character that is not full, with a curve for each outlook.
func ForecastFigure(ctx context.Context, state *engine.State, prognosis forecast.Prognosis) (Figure, error) {
	outlooks := lists.Filter(prognosis.Outlooks, func(o forecast.Outlook) bool { return !o.StaysBehind })
	figure := Figure{Title: prognosis.Name, Key: lists.Map(outlooks, func(o forecast.Outlook) string { return o.Label })}
	for _, pool := range outlooks[0].Pools {
		if pool.Full.Now() {
			continue
		}
		waits := lists.Map(outlooks, func(o forecast.Outlook) forecast.When { return o.Full(pool.Pool) })
		panel := fromNow(phrase.Capital(pool.Label), fmt.Sprintf("%s, of %d", pool.Label, pool.Max))
		for key, outlook := range outlooks {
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
			i, figure.Panels = len(figure.Panels), append(figure.Panels, fromNow(title, pool.Label))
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
	if len(answer.Drops) == 0 {
		return figure
	}
	drops, standing := Series{Key: 1, Shape: Bars}, Series{Shape: Steps, Points: []Point{{Y: 100}}}
	left, shown, tallest := 100.0, answer.Drops, slices.Max(lists.Map(answer.Drops, percentage))
	// A long tail that cannot be seen would squeeze the rest.
	for len(shown) > 1 && percentage(shown[len(shown)-1]) < tallest/500 {
		shown = shown[:len(shown)-1]
	}
	for i, chance := range shown {
		left -= percentage(chance)
		tip := fmt.Sprintf("Round %d: %s", i+1, wording.Percent(chance))
		drops.Points = append(drops.Points, Point{X: float64(i + 1), Y: percentage(chance), Tip: tip})
		standing.Points = append(standing.Points, Point{X: float64(i + 1), Y: max(left, 0)})
	}
	round, percent := Axis{Label: "round"}, Axis{Label: "per cent"}
	figure.Panels = []Panel{
		{Title: "Drops in that round", X: round, Y: percent, Series: []Series{drops}},
		{Title: "Still standing", X: round, Y: percent, Series: []Series{standing}},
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
	title := fmt.Sprintf("Still standing after round %d", answer.Rounds)
	return []Panel{
		{Title: title, X: axis, Y: Axis{Label: "per cent"}, Series: []Series{standing}},
		{Title: "Mean round of the drop, if it comes", X: axis, Y: Axis{Label: "round"}, Series: []Series{mean}},
	}
}

// WayBackFigures has one for each character, with a curve for marching on and one for staying put.
func WayBackFigures(back forecast.Recovery) (figures []Figure) {
	for _, timeline := range back.Timelines {
		figure := Figure{Title: timeline.Name, Key: lists.Map(back.Fit, func(fit forecast.Fit) string { return fit.Label })}
		for _, track := range timeline.Tracks {
			panel := fromNow(timeline.Name+": "+track.Label, track.Label)
			for key, curve := range track.Curves {
				panel.Series = append(panel.Series, CurveSeries(key, curve))
			}
			figure.Panels = append(figure.Panels, panel)
		}
		figures = append(figures, figure)
	}
	return figures
}
