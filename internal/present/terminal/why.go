package terminal

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"github.com/recoup-rpg/recoup/internal/present/view"
)

// Why is each pool's ledger, the rules that paid into it, and what comes next.
func Why(why view.Why) string {
	var lines []string
	for i, ledger := range why.Ledgers {
		if i > 0 {
			lines = append(lines, "")
		}
		pool := ledger.Pool
		lines = append(lines, Strong.Render(fmt.Sprintf("%s has %d of %d %s.", why.Name, pool.Current, pool.Max, pool.Label)))
		body := slices.Concat(Columns(ledgerRows(ledger), 2, 3), ruleLines(ledger), prefixed("now: ", pool.Outlook()))
		lines = append(lines, prefixed("  ", body)...)
	}
	return Lines(lines)
}

func ledgerRows(ledger view.Ledger) [][]string {
	rows := [][]string{Heading("when", "command", "change", "left", "why")}
	if opening := fmt.Sprint(ledger.Opening); !ledger.Whole {
		rows = append(rows, []string{"", "", "", opening, "brought forward: see log for what came before"})
	} else if ledger.Opening != 0 {
		rows = append(rows, []string{"", "", "", opening, "full"})
	}
	balance := ledger.Opening
	for _, row := range ledger.Rows {
		when, command := row.Clock.String(), ansi.Truncate(row.Command, 28, "…")
		for _, cause := range row.Causes {
			balance += cause.Amount
			rows = append(rows, []string{when, command, signed(cause.Amount), fmt.Sprint(balance), cause.Text})
			when, command = "", ""
		}
		for _, unpaid := range row.Unpaid {
			rows = append(rows, []string{when, command, "", "", Warning.Render(unpaid.Text)})
			when, command = "", ""
		}
	}
	return rows
}

func ruleLines(ledger view.Ledger) []string {
	var lines []string
	for _, row := range ledger.Rows {
		for _, cause := range row.Causes {
			if line := cause.Note(); line != "" && !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}
