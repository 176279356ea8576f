package spreadsheet

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// widestRow is the most cells that a spreadsheet program writes in a row, empty ones included.
const widestRow = 16_384

// grid is the cells of one sheet, as text.
type grid struct {
	// sheet is "" for CSV.
	sheet string
	rows  []row
	// cells counts each row up to its last filled one, for the limit.
	cells int
	// merges holds, by column and from the top, the merged cells that cover several rows.
	merges map[int][]span
	// turnedFrom is nil unless the grid was turned. It has the sheet's row number for each column.
	turnedFrom []int
}

type span struct{ top, bottom int }

// row has at least one cell that is not empty. Its number is the one that a spreadsheet shows.
type row struct {
	number int
	cells  []string
	// types is empty for a CSV file.
	types []cellType
}

func (r row) typeOf(i int) cellType {
	if i < len(r.types) {
		return r.types[i]
	}
	return textCell
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func tooWide(number int) error {
	return usererror.New(usererror.TooLarge, "row %d has too many columns: the limit is %d", number, limits.SheetColumns)
}

// add skips an empty row.
func (g *grid) add(r row) error {
	width := 0
	for i, cell := range r.cells {
		if cell == "" {
			continue
		}
		if r.cells[i] = tidy(cell); r.cells[i] != "" {
			width = i + 1
		}
	}
	switch g.cells += width; {
	case width == 0:
		return nil
	case width > limits.SheetColumns:
		return tooWide(r.number)
	case len(g.rows) == limits.SheetRows:
		return usererror.New(usererror.TooLarge, "there are too many rows: the limit is %d", limits.SheetRows)
	case g.cells > limits.SheetCells:
		return usererror.New(usererror.TooLarge, "there are too many cells: the limit is %d, so take out columns that are not needed",
			limits.SheetCells)
	}
	// One empty cell is kept, to show that a row of headings ends in a column without one.
	g.rows = append(g.rows, row{r.number, slices.Clone(r.cells[:min(len(r.cells), width+1)]), slices.Clone(r.types)})
	return nil
}

// merged gives the row in which a merged cell starts, if it starts beneath the headings and covers a later row. Else that is empty.
func (g grid) merged(headings, number, column int) row {
	spans := g.merges[column]
	i, _ := slices.BinarySearchFunc(spans, number, func(s span, number int) int { return cmp.Compare(s.top, number) })
	if i == 0 || spans[i-1].bottom < number || spans[i-1].top <= headings {
		return row{}
	}
	top, found := slices.BinarySearchFunc(g.rows, spans[i-1].top, func(r row, number int) int { return cmp.Compare(r.number, number) })
	if !found {
		return row{}
	}
	return g.rows[top]
}

// rowPlace names a row as the sheet shows it.
func (g grid) rowPlace(number int) string {
	if g.turnedFrom != nil {
		return "column " + letters(number-1)
	}
	return "row " + strconv.Itoa(number)
}

func (g grid) columnPlace(index int) string {
	if index < len(g.turnedFrom) {
		return "row " + strconv.Itoa(g.turnedFrom[index])
	}
	return "column " + letters(index)
}

// turned makes rows of the columns. It stops at a limit, as a sheet that long has no character to a column.
func (g grid) turned() (turned grid, ok bool) {
	if len(g.rows) == 0 || len(g.rows) > limits.SheetColumns {
		return grid{}, false
	}
	turned.sheet = g.sheet
	width := 0
	for _, r := range g.rows {
		turned.turnedFrom, width = append(turned.turnedFrom, r.number), max(width, len(r.cells))
	}
	cells, types := make([]string, len(g.rows)), make([]cellType, len(g.rows))
	for column := range width {
		for i, r := range g.rows {
			cells[i], types[i] = r.cell(column), r.typeOf(column)
		}
		if turned.add(row{column + 1, cells, types}) != nil {
			return grid{}, false
		}
	}
	// The corner above the headings and beside the names is often left empty.
	if first := turned.rows[0]; !first.headsNames() && slices.Contains([]string{"", "stat", "stats"}, phraseOf(first.cell(0))) {
		first.cells[0] = nameHeading
	}
	return turned, true
}

// A grid's fit says how much it looks like a table of characters.
const (
	noFit = iota
	fitsTurned
	// fitsUpright goes up by one for each further heading that is known.
	fitsUpright
)

// headingFinder looks for the headings of one sort of list. known counts those that it can use, and is 0 if there are none.
type headingFinder func(grid) (found header, known int)

// upright gives the grid with a character or a remedy to a row, if it is either way round.
func (g grid) upright(headings headingFinder) (upright grid, fit int) {
	if _, known := headings(g); known > 0 {
		return g, fitsUpright + known - 1
	}
	if turned, ok := g.turned(); ok {
		if head, known := headings(turned); known > 0 && len(head.beneath) > 0 {
			return turned, fitsTurned
		}
	}
	return g, noFit
}
