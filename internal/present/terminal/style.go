// Package terminal writes views as text for a terminal. The text carries colours,
// which lipgloss's writer drops for a pipe and Plain drops for anything else.
package terminal

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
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
	if len(rows) == 0 {
		return nil
	}
	grid := table.New().Rows(rows...).Wrap(false).
		BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).BorderColumn(false).
		StyleFunc(func(_, column int) lipgloss.Style {
			style := lipgloss.NewStyle().PaddingRight(2)
			if slices.Contains(right, column) {
				return style.Align(lipgloss.Right)
			}
			return style
		})
	return lists.Map(strings.Split(grid.String(), "\n"), func(line string) string { return strings.TrimRight(line, " ") })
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
