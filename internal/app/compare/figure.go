package compare

import (
	"fmt"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/chart"
)

const mostPanels = 24

// Figure charts each pool over time or, for a sweep, its time to full.
func (c *Comparison) Figure() chart.Figure {
	figure := chart.Figure{Title: c.Title(), Key: lists.Map(c.Rulesets, (*Side).Heading), Notes: c.Problems()}
	switch {
	case c.Sweep != "":
		figure.Panels = c.sweepPanels()
		figure.Notes = slices.Concat([]string{c.Caption()}, c.missingLines(), figure.Notes)
		return figure
	case c.played:
		figure.Title = "The pools through " + c.Scenario
	default:
		figure.Title = "The way to full, " + c.Routine
	}
	for _, row := range c.Rows() {
		pool := c.labelOf(row.Pool)
		panel := chart.Panel{Title: row.who() + ": " + pool, X: chart.Axis{Label: "time", Time: true}, Y: chart.Axis{Label: pool}}
		everShort := false
		for key, result := range row.Results {
			if result != nil {
				panel.Series = append(panel.Series, chart.CurveSeries(key, result.Curve))
				everShort = everShort || slices.ContainsFunc(result.Curve, func(p forecast.Point) bool { return p.Current != result.Max })
			}
		}
		if everShort {
			figure.Panels = append(figure.Panels, panel)
		}
	}
	if more := len(figure.Panels) - mostPanels; more > 0 {
		figure.Panels = figure.Panels[:mostPanels]
		figure.Notes = append(figure.Notes, fmt.Sprintf("%d more pools are in the table and the CSV only.", more))
	}
	return figure
}

// missingLines says why a ruleset that is in the key has no line for a pool.
func (c *Comparison) missingLines() (notes []string) {
	for _, side := range c.Rulesets {
		settled := map[string]bool{}
		for _, result := range side.Pools {
			settled[result.Pool] = settled[result.Pool] || result.Full.Outcome == forecast.Happens
		}
		for _, result := range side.Pools {
			if !settled[result.Pool] {
				settled[result.Pool] = true
				notes = append(notes, fmt.Sprintf("%s has no line for %s, which fills at no value (%s: %s).",
					side.Label, result.Pool, result.Full, result.Full.Reason))
			}
		}
	}
	return notes
}

// sweepPanels leaves a gap where a pool never fills, or the ruleset cannot play the value.
func (c *Comparison) sweepPanels() (panels []chart.Panel) {
	axis, places := c.sweepAxis()
	var pools []string
	results := map[Subject][]*Result{}
	for _, row := range c.Rows() {
		results[row.Subject] = row.Results
		if !slices.Contains(pools, row.Pool) {
			pools = append(pools, row.Pool)
		}
	}
	for _, pool := range pools {
		panel := chart.Panel{Title: "Time to full: " + c.labelOf(pool), X: axis, Y: chart.Axis{Time: true}}
		for key, side := range c.Rulesets {
			series := chart.Series{Key: key}
			for i, value := range c.values {
				point := chart.Point{X: places[i], Y: math.NaN()}
				row := results[Subject{Value: value, Pool: pool}]
				if row != nil && row[key] != nil && row[key].Full.Outcome == forecast.Happens {
					point.Y = float64(*row[key].Full.In)
					point.Tip = fmt.Sprintf("%s, %s %s: %s", side.Label, c.Sweep, value, row[key].Full)
				}
				series.Points = append(series.Points, point)
			}
			panel.Series = append(panel.Series, series)
		}
		panels = append(panels, panel)
	}
	return panels
}

// sweepAxis places rising whole numbers by their size, and anything else side by side.
func (c *Comparison) sweepAxis() (chart.Axis, []float64) {
	sizes, order := make([]float64, len(c.values)), make([]float64, len(c.values))
	bySize := true
	for i, value := range c.values {
		n, err := exact.Parse(value)
		sizes[i], order[i] = n.Float(), float64(i)
		bySize = bySize && err == nil && n.IsWhole()
	}
	if bySize && slices.IsSorted(sizes) {
		return chart.Axis{Label: c.Sweep}, sizes
	}
	return chart.Axis{Label: c.Sweep, Names: c.values}, order
}
