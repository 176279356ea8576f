package ruletext

import (
	"fmt"
)

// Table gives the worked example's cells, headings first.
func (example *Example) Table() [][]string {
	rows := [][]string{{"From", "While"}}
	for _, time := range example.Times {
		rows[0] = append(rows[0], time.String())
	}
	rows[0] = append(rows[0], "Full after")
	for i, row := range example.Rows {
		cells := []string{"", row.Activity.Doing()}
		if i == 0 || example.Rows[i-1].Pool != row.Pool {
			cells[0] = fmt.Sprintf("%s %d/%d", row.Label, row.Start, row.Max)
		}
		for _, current := range row.After {
			cells = append(cells, fmt.Sprint(current))
		}
		rows = append(rows, append(cells, row.Full))
	}
	return rows
}

// Footnote goes at the end of a reference.
func (Reference) Footnote() string {
	return `"Assumed" marks what fills a gap in the source. A house rule can change it.`
}
