package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
)

// Text is for a terminal.
func (c *Comparison) Text() string {
	table := c.Table()
	labels := lists.Map(c.Rulesets, func(side *Side) string { return terminal.Strong.Render(side.Label) })
	var notes terminal.Footnotes
	show := func(cell Cell) string { return cell.text(terminal.Faint.Render("-"), notes.Wait) }
	rows := table.grid(append(terminal.Heading(table.Heads...), labels...), show)
	lines := slices.Concat(lists.NonZero(c.Title()+".", c.Caption()), terminal.Columns(rows), notes.Lines())
	if table.Thinned {
		note := fmt.Sprintf("The table shows some of the %d values; --csv and --json have them all.", len(c.values))
		lines = append(lines, terminal.Faint.Render(note))
	}
	lines = append(lines, c.sparklines()...)
	for _, problem := range c.Problems() {
		lines = append(lines, terminal.Warning.Render(problem))
	}
	return terminal.Lines(lines)
}

// sparklines are the figure's panels, a line of blocks for each series.
func (c *Comparison) sparklines() (lines []string) {
	for _, panel := range c.Figure().Panels {
		var rows [][]string
		for i, spark := range panel.Sparklines() {
			if strings.TrimSpace(spark) != "" {
				rows = append(rows, []string{"", c.Rulesets[panel.Series[i].Key].Label, spark})
			}
		}
		lines = append(lines, "", terminal.Strong.Render(panel.Title)+terminal.Faint.Render(", "+panel.Span()))
		lines = append(lines, terminal.Columns(rows)...)
	}
	return lines
}
