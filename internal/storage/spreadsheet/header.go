package spreadsheet

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// columnsOf reads a row as headings. A bare "Max" or "Current" takes its pool
// from the row above, where a heading spans it, or else from the column before.
func columnsOf(r, above row, book *ruleset.Book) []column {
	columns := make([]column, len(r.cells))
	var spanning, before meaning
	for i, heading := range r.cells {
		if above.cell(i) != "" {
			spanning = meaningOf(above.cell(i), book)
		}
		found := meaningOf(heading, book)
		if part := partWords[phraseOf(heading)]; part != unused && found.role == unused {
			if spanning.role == poolValues {
				found = meaning{role: part, pool: spanning.pool}
			} else if before.pool != nil {
				found = meaning{role: part, pool: before.pool}
			}
		}
		columns[i], before = column{meaning: found, index: i, heading: heading}, found
	}
	if !slices.ContainsFunc(columns, func(c column) bool { return c.role == names }) {
		if i := slices.IndexFunc(columns, func(c column) bool { return c.role == monsters && nameRank(c.heading) >= 0 }); i >= 0 {
			columns[i].role = names
		}
	}
	return columns
}

// stacked reads two rows as one row of headings, if the lower one divides a pool's heading into parts.
func stacked(upper, lower row, book *ruleset.Book) []column {
	divides := func(cell string) bool { return partWords[phraseOf(cell)] != unused }
	if lower.number != upper.number+1 || !slices.ContainsFunc(lower.cells, divides) || slices.ContainsFunc(lower.cells, hasDigit) {
		return nil
	}
	merged := row{cells: make([]string, max(len(upper.cells), len(lower.cells)))}
	for i := range merged.cells {
		merged.cells[i] = cmp.Or(lower.cell(i), upper.cell(i))
	}
	return columnsOf(merged, upper, book)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// knownAmong counts the pools and stats in a row of headings; one without a column of names has none.
func knownAmong(columns []column, book *ruleset.Book) int {
	if !slices.ContainsFunc(columns, func(c column) bool { return c.role == names }) {
		return 0
	}
	return len(lists.Filter(columns, func(c column) bool { return c.role >= statValues || headsHitDice(c.heading, book) }))
}

// header is a grid's headings, and the rows beneath them.
type header struct {
	columns []column
	number  int
	beneath []row
}

// headings finds the first row of headings, below any titles. known is 0 if there is none.
func (g grid) headings(book *ruleset.Book) (found header, known int) {
	for i, r := range g.rows[:min(len(g.rows), limits.TitleRows+1)] {
		if i+1 < len(g.rows) && (r.headsNames() || g.rows[i+1].headsNames()) {
			found = header{stacked(r, g.rows[i+1], book), g.rows[i+1].number, g.rows[i+2:]}
		}
		if knownAmong(found.columns, book) == 0 && r.headsNames() {
			found = header{columnsOf(r, row{}, book), r.number, g.rows[i+1:]}
		}
		if known = knownAmong(found.columns, book); known > 0 {
			return found, known
		}
	}
	return header{}, 0
}
