package spreadsheet

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheetReader makes a grid of a sheet's XML, a row at a time, so that it stops as soon as a limit is passed.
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
	if len(sheet.content) == 0 {
		return r.grid, errWorkbook
	}
	decoder := xml.NewDecoder(bytes.NewReader(sheet.content))
	for len(r.grid.rows) < mostRows {
		// Token would also look up each name's namespace, which is slower and is not needed.
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && len(r.open) == 0 {
			break
		} else if err != nil {
			return r.grid, errWorkbook
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = r.start(token)
		case xml.EndElement:
			err = r.end(token.Name.Local)
		case xml.CharData:
			r.text(token)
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

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// inside reports whether the innermost open elements are these.
func (r *sheetReader) inside(names ...string) bool {
	return slices.Equal(r.open[max(len(r.open)-len(names), 0):], names)
}

func (r *sheetReader) start(element xml.StartElement) (err error) {
	r.open = append(r.open, element.Name.Local)
	switch {
	case r.inside("sheetData", "row"):
		// A row or a cell that does not give its place follows the one before.
		number, _ := strconv.Atoi(attribute(element, "r"))
		r.row, r.column = row{number: max(number, r.row.number+1), cells: r.row.cells[:0], types: r.row.types[:0]}, 0
	case r.inside("row", "c"):
		r.column++
		if place := attribute(element, "r"); place != "" {
			if r.column, _, err = excelize.CellNameToCoordinates(place); err != nil {
				return errWorkbook
			}
		}
		if r.column > widestRow {
			return tooWide(r.row.number)
		}
		r.cell = storedCell{kind: attribute(element, "t"), style: attribute(element, "s"), value: r.cell.value[:0]}
	case r.inside("c", "f"):
		r.cell.hasFormula = true
	case r.inside("c", "v"), r.inside("c", "is"):
		r.cell.hasValue = true
	case r.inside("mergeCells", "mergeCell"):
		first, last, _ := strings.Cut(attribute(element, "ref"), ":")
		column, top, err := excelize.CellNameToCoordinates(first)
		if _, bottom, _ := excelize.CellNameToCoordinates(last); err == nil && bottom > top {
			r.grid.merges[column-1] = append(r.grid.merges[column-1], span{top, bottom})
		}
	}
	return nil
}

func (r *sheetReader) text(text []byte) {
	if r.inside("c", "v") || r.inside("is", "t") || r.inside("is", "r", "t") {
		r.cell.value = append(r.cell.value, text...)
	}
}

func (r *sheetReader) end(name string) (err error) {
	switch {
	case !r.inside(name):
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
