package compare

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/analysis"
	"github.com/recoup-rpg/recoup/internal/chart"
	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/roster"
)

const mostPanels = 24

// Figure charts each pool over time or, for a sweep, its time to full.
func (c *Comparison) Figure() chart.Figure {
	figure := chart.Figure{Title: c.Title(), Notes: c.Problems()}
	for _, side := range c.Rulesets {
		figure.Key = append(figure.Key, side.Heading())
	}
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
		panel := chart.Panel{Title: row.who() + ": " + row.Pool, X: chart.Axis{Label: "time", Time: true}, Y: chart.Axis{Label: row.Pool}}
		everShort := false
		for key, course := range row.Courses {
			if course != nil {
				panel.Series = append(panel.Series, report.CurveSeries(key, course.Curve))
				everShort = everShort || slices.ContainsFunc(course.Curve, func(p analysis.Point) bool { return p.Current != course.Max })
			}
		}
		if everShort {
			figure.Panels = append(figure.Panels, panel)
		}
	}
	if more := len(figure.Panels) - mostPanels; more > 0 {
		figure.Panels, figure.Notes = figure.Panels[:mostPanels], append(figure.Notes, fmt.Sprintf("%d more pools are in the table and the CSV only.", more))
	}
	return figure
}

// missingLines says why a ruleset that is in the key has no line for a pool.
func (c *Comparison) missingLines() (notes []string) {
	for _, side := range c.Rulesets {
		settled := map[string]bool{}
		for _, course := range side.Pools {
			settled[course.Pool] = settled[course.Pool] || course.Full.Outcome == analysis.Happens
		}
		for _, course := range side.Pools {
			if !settled[course.Pool] {
				settled[course.Pool] = true
				notes = append(notes, fmt.Sprintf("%s has no line for %s, which fills at no value (%s: %s).", side.Label, course.Pool, course.Full, course.Full.Reason))
			}
		}
	}
	return notes
}

// sweepPanels leaves a gap where a pool never fills, or the ruleset cannot play the value.
func (c *Comparison) sweepPanels() (panels []chart.Panel) {
	axis, places := c.sweepAxis()
	var pools []string
	courses := map[Subject][]*Course{}
	for _, row := range c.Rows() {
		if courses[row.Subject] = row.Courses; !slices.Contains(pools, row.Pool) {
			pools = append(pools, row.Pool)
		}
	}
	for _, pool := range pools {
		panel := chart.Panel{Title: "Time to full: " + pool, X: axis, Y: chart.Axis{Time: true}}
		for key, side := range c.Rulesets {
			series := chart.Series{Key: key}
			for i, value := range c.values {
				point := chart.Point{X: places[i], Y: math.NaN()}
				if row := courses[Subject{Value: value, Pool: pool}]; row != nil && row[key] != nil && row[key].Full.Outcome == analysis.Happens {
					point.Y, point.Tip = float64(*row[key].Full.In), fmt.Sprintf("%s, %s %s: %s", side.Label, c.Sweep, value, row[key].Full)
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
		sizes[i], order[i], bySize = n.Float(), float64(i), bySize && err == nil && n.IsWhole()
	}
	if bySize && slices.IsSorted(sizes) {
		return chart.Axis{Label: c.Sweep}, sizes
	}
	return chart.Axis{Label: c.Sweep, Names: c.values}, order
}

// CSV has a row for each point of each curve or, for a sweep, each time to full; and one for each problem.
func (c *Comparison) CSV() ([]byte, error) {
	hours := func(time gametime.Duration) string {
		return strconv.FormatFloat(math.Round(float64(time)/float64(gametime.Hour)*1e4)/1e4, 'f', -1, 64)
	}
	rows := [][]string{{"ruleset", "name", "pool", "max", "seconds", "hours", "current", "note"}}
	if c.Sweep != "" {
		rows[0] = []string{"ruleset", c.Sweep, "pool", "max", "seconds_to_full", "hours_to_full", "from", "note"}
	}
	for _, side := range c.Rulesets {
		for _, course := range side.Pools {
			head := []string{side.Label, course.who(), course.Pool, fmt.Sprint(course.Max)}
			for _, point := range course.Curve {
				rows = append(rows, append(slices.Clone(head), fmt.Sprint(int64(point.At)), hours(point.At), fmt.Sprint(point.Current), ""))
			}
			switch full := course.Full; {
			case c.Sweep == "":
			case full.Outcome == analysis.Happens:
				rows = append(rows, append(head, fmt.Sprint(int64(*full.In)), hours(*full.In), fmt.Sprint(course.Current), ""))
			default:
				rows = append(rows, append(head, "", "", fmt.Sprint(course.Current), full.String()+": "+full.Reason))
			}
		}
		for _, problem := range side.Problems {
			rows = append(rows, []string{side.Label, "", "", "", "", "", "", c.describe(problem)})
		}
	}
	return roster.WriteCSV(rows)
}

// TableCSV is the Table, cell for cell.
func (c *Comparison) TableCSV() ([]byte, error) {
	table := c.Table()
	rows := [][]string{slices.Clone(table.Heads)}
	for _, side := range c.Rulesets {
		rows[0] = append(rows[0], side.Label)
	}
	for _, row := range table.Rows {
		cells := slices.Clone(row.Heads)
		for _, cell := range row.Cells {
			cells = append(cells, cell.String())
		}
		rows = append(rows, cells)
	}
	return roster.WriteCSV(rows)
}

func (c Cell) String() string {
	var wait string
	switch {
	case c.Full == nil:
		wait = "not played"
	case c.Full.Now():
		wait = "full"
	case c.Full.Reason != "":
		wait = c.Full.String() + ": " + c.Full.Reason
	default:
		wait = c.Full.String()
	}
	return strings.TrimSpace(c.Level + " " + wait)
}
