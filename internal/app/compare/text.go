package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/present/terminal"
)

// Text is for a terminal.
func (c *Comparison) Text() string {
	table := c.Table()
	rows := [][]string{terminal.Heading(table.Heads...)}
	for _, side := range c.Rulesets {
		rows[0] = append(rows[0], terminal.Strong.Render(side.Label))
	}
	var notes terminal.Footnotes
	for _, row := range table.Rows {
		cells := slices.Clone(row.Heads)
		for _, cell := range row.Cells {
			switch {
			case cell.Full == nil:
				cells = append(cells, terminal.Faint.Render("-"))
			case cell.Full.Now():
				cells = append(cells, strings.TrimSpace(cell.Level+" full"))
			default:
				cells = append(cells, strings.TrimSpace(cell.Level+" "+notes.Wait(*cell.Full)))
			}
		}
		rows = append(rows, cells)
	}
	lines := append([]string{c.Title() + "."}, terminal.Columns(rows)...)
	if caption := c.Caption(); caption != "" {
		lines = slices.Insert(lines, 1, caption)
	}
	lines = append(lines, notes.Lines()...)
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
