package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Table is a comparison as a terminal or a page shows it.
type Table struct {
	// Heads are the titles of the columns before the rulesets'.
	Heads []string
	Rows  []TableRow
	// Thinned tells that a long sweep shows only some of its values.
	Thinned bool
}

type TableRow struct {
	Heads []string
	Cells []Cell
}

type Cell struct {
	// Level reads "30/30 (+60)" at a scenario's end, and is otherwise "".
	Level string
	// Full is nil where the ruleset could not play the row.
	Full *forecast.When
}

// text is the level and the wait, or else unplayed.
func (c Cell) text(unplayed string, wait func(forecast.When) string) string {
	switch {
	case c.Full == nil:
		return unplayed
	case c.Full.Now():
		return strings.TrimSpace(c.Level + " full")
	}
	return strings.TrimSpace(c.Level + " " + wait(*c.Full))
}

// grid is the table as rows of text, under a heading.
func (t Table) grid(heading []string, show func(Cell) string) [][]string {
	rows := lists.Map(t.Rows, func(row TableRow) []string { return slices.Concat(row.Heads, lists.Map(row.Cells, show)) })
	return slices.Insert(rows, 0, heading)
}

// Title says what the table's cells are.
func (c *Comparison) Title() string {
	switch {
	case c.played:
		return fmt.Sprintf("At the end of %s: each pool, (+what came back), and the time to full %s", c.Scenario, c.Routine)
	case c.Drained:
		return "Time to full from drained, " + c.Routine
	case c.Sweep == "":
		return "Time to full, " + c.Routine
	}
	return fmt.Sprintf("Time to full from drained, %s, by %s", c.Routine, c.Sweep)
}

// Caption gives a sweep's formulas and when its clock starts, or "".
func (c *Comparison) Caption() string {
	if len(c.Stats) == 0 {
		return c.ClockNote()
	}
	return "With " + strings.Join(lists.Map(c.Stats, ruleset.Setting.String), ", ") + ". " + c.ClockNote()
}

// ClockNote says when a sweep's clock starts, or is "".
func (c *Comparison) ClockNote() string {
	if c.Sweep == "" {
		return ""
	}
	var starts []string
	for _, side := range c.Rulesets {
		if start := (gametime.Clock{Start: side.book.Day.Begins}).ShortTime(); !slices.Contains(starts, start) {
			starts = append(starts, start)
		}
	}
	return "The clock starts at " + phrase.Join(starts, "or") +
		", when daily limits begin afresh; a start at another hour can change the time."
}

func (s Subject) who() string {
	if s.Part > 0 {
		return fmt.Sprintf("%s (part %d)", s.Name, s.Part)
	}
	return cmp.Or(s.Name, s.Value)
}

// labelOf is what the first ruleset that has a pool calls it.
func (c *Comparison) labelOf(pool string) string {
	for _, side := range c.Rulesets {
		if written := side.book.Pool(pool); written != nil {
			return written.Label
		}
	}
	return pool
}

// shownValues picks evenly from a sweep too long to read, keeping its last value.
func (c *Comparison) shownValues() []string {
	const most = 50
	every := 1
	for _, stride := range []int{2, 5, 10, 20, 50} {
		if len(c.values) > most && len(c.values)/every > most*2/3 {
			every = stride
		}
	}
	var shown []string
	for i, value := range c.values {
		if i%every == 0 || i == len(c.values)-1 {
			shown = append(shown, value)
		}
	}
	return shown
}

func (c *Comparison) Table() Table {
	table, rows := Table{Heads: []string{"name", "pool"}}, c.Rows()
	if c.Sweep != "" {
		shown := c.shownValues()
		table.Heads[0], table.Thinned = c.Sweep, len(shown) < len(c.values)
		rows = slices.DeleteFunc(rows, func(row Row) bool { return !slices.Contains(shown, row.Value) })
		slices.SortStableFunc(rows, func(a, b Row) int {
			return cmp.Or(cmp.Compare(a.Pool, b.Pool), slices.Index(shown, a.Value)-slices.Index(shown, b.Value))
		})
	}
	for _, row := range rows {
		next := TableRow{Heads: []string{row.who(), c.labelOf(row.Pool)}, Cells: make([]Cell, len(row.Results))}
		for i, result := range row.Results {
			if result == nil || result.Full == nil {
				continue
			}
			next.Cells[i].Full = result.Full
			if c.played {
				next.Cells[i].Level = fmt.Sprintf("%d/%d (+%d)", result.Current, result.Max, result.Recovered)
			} else {
				next.Heads[1] = fmt.Sprintf("%s %d/%d", c.labelOf(row.Pool), result.Current, result.Max)
			}
		}
		table.Rows = append(table.Rows, next)
	}
	return table
}

// Problems says what each ruleset could not play.
func (c *Comparison) Problems() []string {
	return c.problems(func(s *Side) string { return s.Label }, func(p Problem) string { return p.Message })
}

// PlainProblems is Problems for someone who types no commands.
func (c *Comparison) PlainProblems() []string {
	return c.problems((*Side).Name, func(p Problem) string { return p.plain })
}

func (c *Comparison) problems(name func(*Side) string, message func(Problem) string) []string {
	const most = 8
	var lines []string
	for _, side := range c.Rulesets {
		for _, problem := range side.Problems[:min(len(side.Problems), most)] {
			problem.Message = message(problem)
			lines = append(lines, name(side)+" "+c.describe(problem))
		}
		if more := len(side.Problems) - most; more > 0 {
			lines = append(lines, fmt.Sprintf("%s has %s.", name(side), phrase.Count(int64(more), "more problem")))
		}
	}
	return lines
}

func (c *Comparison) describe(problem Problem) string {
	switch values := problem.Values; {
	case problem.Line > 0:
		return fmt.Sprintf("stops at line %d (%s): %s", problem.Line, problem.Command, problem.Message)
	case len(values) == 0 || len(values) == len(c.values):
		return "cannot play it: " + problem.Message
	case len(values) == 1:
		return fmt.Sprintf("cannot play %s=%s: %s", c.Sweep, values[0], problem.Message)
	default:
		return fmt.Sprintf("cannot play %d values from %s=%s to %s: %s",
			len(values), c.Sweep, values[0], values[len(values)-1], problem.Message)
	}
}
