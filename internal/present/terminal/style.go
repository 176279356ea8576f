// Package terminal writes views as text for a terminal. The text carries colours,
// which lipgloss's writer drops for a pipe and Plain drops for anything else.
package terminal

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/recoup-rpg/recoup/internal/base/lists"
)

var (
	Strong  = lipgloss.NewStyle().Bold(true)
	Faint   = lipgloss.NewStyle().Faint(true)
	Good    = lipgloss.NewStyle().Foreground(lipgloss.Green)
	Warning = lipgloss.NewStyle().Foreground(lipgloss.Yellow)
	Bad     = lipgloss.NewStyle().Foreground(lipgloss.Red)
)

func Plain(text string) string { return ansi.Strip(text) }

// Columns lines up rows of one-line cells, and gives a line for each row. The numbered columns align right.
func Columns(rows [][]string, right ...int) []string {
	var widths []int
	for _, row := range rows {
		widths = append(widths, make([]int, max(len(row)-len(widths), 0))...)
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	return lists.Map(rows, func(row []string) string {
		var line strings.Builder
		for i, cell := range row {
			if gap := strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)); slices.Contains(right, i) {
				line.WriteString(gap + cell + "  ")
			} else {
				line.WriteString(cell + gap + "  ")
			}
		}
		return strings.TrimRight(line.String(), " ")
	})
}

// Heading is a row of column titles.
func Heading(titles ...string) []string { return styled(Faint, lists.Map(titles, strings.ToUpper)) }

func styled(style lipgloss.Style, lines []string) []string {
	return lists.Map(lines, func(line string) string { return style.Render(line) })
}

// prefixed puts a lead, such as an indent, before each line.
func prefixed(lead string, lines []string) []string {
	return lists.Map(lines, func(line string) string { return lead + line })
}

// Lines ends each line with a newline.
func Lines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

func signed(amount int64) string {
	text := fmt.Sprintf("%+d", amount)
	if amount < 0 {
		return Bad.Render(text)
	}
	return Good.Render(text)
}
