package spreadsheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/orisano/gosax"
	"github.com/orisano/gosax/xmlb"
	"github.com/xuri/excelize/v2"
)

// sheetReader makes a grid of a sheet's XML, a row at a time, so that it stops as soon as a limit is passed.
// It uses gosax, as encoding/xml takes several times as long. That leaves it to check that tags match and that text is UTF-8.
type sheetReader struct {
	*workbook
	grid grid
	// open has the names of the elements that the reader is inside.
	open []string
	// row and cell are the ones being read. The row has its cells up to the last one that is filled, and column counts from 1.
	row    row
	cell   storedCell
	column int
}

// read stops after so many rows that are not empty. It gives the rows before an error too.
func (w *workbook) read(sheet *worksheet, mostRows int) (grid, error) {
	r := &sheetReader{workbook: w, grid: grid{sheet: cmp.Or(sheet.Name, "?"), merges: map[int][]span{}}}
	part, err := openPart(sheet.part)
	if err = cmp.Or(sheet.fault, err); err != nil {
		return r.grid, err
	}
	events := gosax.NewReaderSize(part, 32<<10)
	events.EmitSelfClosingTag = true
	for len(r.grid.rows) < mostRows {
		event, err := events.Event()
		if event.Type() == gosax.EventEOF && len(r.open) == 0 && part.tags > 0 {
			break
		} else if event.Type() == gosax.EventEOF || err != nil {
			return r.grid, unreadable(err)
		}
		switch event.Type() {
		case gosax.EventStart:
			err = r.start(gosax.Name(event.Bytes))
		case gosax.EventEnd:
			name, _ := gosax.Name(event.Bytes)
			err = r.end(name)
		case gosax.EventText, gosax.EventCData:
			err = r.text(event)
		}
		if err != nil {
			return r.grid, err
		}
	}
	for _, spans := range r.grid.merges {
		slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.top, b.top) })
	}
	return r.grid, nil
}

// withoutPrefix makes row of x:row.
func withoutPrefix(name []byte) []byte {
	return name[slices.Index(name, ':')+1:]
}

// attributes are those that are read: a row's or cell's place, a cell's type and style, and the range of a merge.
type attributes struct{ place, kind, style, merged string }

func attributesIn(rest []byte) (found attributes, err error) {
	for len(rest) > 0 {
		var next gosax.Attribute
		if next, rest, err = gosax.NextAttribute(rest); err == nil && len(next.Key) == 0 {
			break
		} else if err != nil || len(next.Value) < len(`""`) {
			return found, errWorkbook
		}
		value, err := gosax.Unescape(next.Value[1 : len(next.Value)-1])
		if err != nil {
			return found, errWorkbook
		}
		switch string(next.Key) {
		case "r":
			found.place = string(value)
		case "t":
			found.kind = string(value)
		case "s":
			found.style = string(value)
		case "ref":
			found.merged = string(value)
		}
	}
	return found, nil
}

// inside reports whether these are the two innermost open elements.
func (r *sheetReader) inside(outer, inner string) bool {
	n := len(r.open)
	return n >= 2 && r.open[n-1] == inner && r.open[n-2] == outer
}

func (r *sheetReader) start(name, rest []byte) error {
	given, err := attributesIn(rest)
	if err != nil {
		return err
	}
	r.open = append(r.open, string(withoutPrefix(name)))
	switch {
	case r.inside("sheetData", "row"):
		// A row or a cell that does not give its place follows the one before.
		number, _ := strconv.Atoi(given.place)
		r.row, r.column = row{number: max(number, r.row.number+1), cells: r.row.cells[:0], types: r.row.types[:0]}, 0
	case r.inside("row", "c"):
		r.column++
		if given.place != "" {
			if r.column, _, err = excelize.CellNameToCoordinates(given.place); err != nil {
				return errWorkbook
			}
		}
		if r.column > widestRow {
			return tooWide(r.row.number)
		}
		r.cell = storedCell{kind: given.kind, style: given.style, value: r.cell.value[:0]}
	case r.inside("c", "f"):
		r.cell.hasFormula = true
	case r.inside("c", "v"), r.inside("c", "is"):
		r.cell.hasValue = true
	case r.inside("mergeCells", "mergeCell"):
		first, last, _ := strings.Cut(given.merged, ":")
		column, top, err := excelize.CellNameToCoordinates(first)
		if _, bottom, _ := excelize.CellNameToCoordinates(last); err == nil && bottom > top {
			r.grid.merges[column-1] = append(r.grid.merges[column-1], span{top, bottom})
		}
	}
	return nil
}

func (r *sheetReader) text(event gosax.Event) error {
	if !r.inside("c", "v") && !r.inside("is", "t") && !r.inside("r", "t") {
		return nil
	}
	text, err := xmlb.Token(event).CharData()
	if err != nil {
		return errWorkbook
	}
	r.cell.value = append(r.cell.value, text...)
	return nil
}

func (r *sheetReader) end(name []byte) (err error) {
	switch {
	case len(r.open) == 0 || r.open[len(r.open)-1] != string(withoutPrefix(name)):
		return errWorkbook
	case r.inside("row", "c"):
		err = r.keepCell()
	case r.inside("sheetData", "row"):
		err = r.grid.add(r.row)
	}
	r.open = r.open[:len(r.open)-1]
	return err
}

func (r *sheetReader) keepCell() error {
	if len(r.cell.value) == 0 && !r.cell.hasFormula {
		return nil
	}
	if !utf8.Valid(r.cell.value) {
		return errWorkbook
	}
	text, kind, err := r.valueOf(r.cell)
	if text = tidy(text); text == "" || err != nil {
		return err
	}
	for len(r.row.cells) < r.column {
		r.row.cells, r.row.types = append(r.row.cells, ""), append(r.row.types, textCell)
	}
	r.row.cells[r.column-1], r.row.types[r.column-1] = text, kind
	return nil
}
