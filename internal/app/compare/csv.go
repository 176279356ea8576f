package compare

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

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
		for _, result := range side.Pools {
			head := []string{side.Label, result.who(), result.Pool, fmt.Sprint(result.Max)}
			for _, point := range result.Curve {
				rows = append(rows, append(slices.Clone(head), fmt.Sprint(int64(point.At)), hours(point.At), fmt.Sprint(point.Current), ""))
			}
			switch full := result.Full; {
			case c.Sweep == "":
			case full.Outcome == forecast.Happens:
				rows = append(rows, append(head, fmt.Sprint(int64(*full.In)), hours(*full.In), fmt.Sprint(result.Current), ""))
			default:
				rows = append(rows, append(head, "", "", fmt.Sprint(result.Current), full.String()+": "+full.Reason))
			}
		}
		for _, problem := range side.Problems {
			rows = append(rows, []string{side.Label, "", "", "", "", "", "", c.describe(problem)})
		}
	}
	return spreadsheet.WriteCSV(rows)
}

// TableCSV is the Table, cell for cell.
func (c *Comparison) TableCSV() ([]byte, error) {
	table := c.Table()
	heading := slices.Concat(table.Heads, lists.Map(c.Rulesets, (*Side).Heading))
	return spreadsheet.WriteCSV(table.grid(heading, Cell.String))
}

func (c Cell) String() string {
	return c.text("not played", func(when forecast.When) string { return strings.Join(lists.NonZero(when.String(), when.Reason), ": ") })
}
