// Package roster reads characters from spreadsheets, and writes them to spreadsheets.
package roster

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// File is a spreadsheet. Its content says which format it is in; its name is only for messages.
type File struct {
	Name    string
	Content []byte
	// Sheet and Encoding are "" unless the user gave them.
	Sheet, Encoding string
}

// grid is the cells of one sheet, as text.
type grid struct {
	// sheet is "" for CSV.
	sheet string
	rows  []row
	cells int
}

// row has at least one cell that is not empty. Its number is the one that a spreadsheet shows.
type row struct {
	number int
	cells  []string
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// add skips an empty row.
func (g *grid) add(number int, cells []string) error {
	last := -1
	for i := range cells {
		if cells[i] = tidy(cells[i]); cells[i] != "" {
			last = i
		}
	}
	switch g.cells += last + 1; {
	case last < 0:
		return nil
	case last >= limits.SheetColumns:
		return refusal.New(refusal.TooLarge, "row %d has too many columns: the limit is %d", number, limits.SheetColumns)
	case len(g.rows) == limits.SheetRows:
		return refusal.New(refusal.TooLarge, "there are too many rows: the limit is %d", limits.SheetRows)
	case g.cells > limits.SheetCells:
		return refusal.New(refusal.TooLarge, "there are too many cells: the limit is %d, so take out columns that are not needed", limits.SheetCells)
	}
	g.rows = append(g.rows, row{number, slices.Clone(cells[:min(len(cells), limits.SheetColumns)])})
	return nil
}

// Reader gives what reads an import line's file from a source.
func Reader(source files.Source) func(*engine.State, command.Line) (engine.Action, error) {
	return func(state *engine.State, line command.Line) (action engine.Action, err error) {
		file := File{Name: line.Args[0]}
		file.Sheet, _ = line.Flag("sheet")
		file.Encoding, _ = line.Flag("encoding")
		if file.Content, err = source.Read(file.Name); err != nil {
			return nil, err
		}
		return file.Action(state)
	}
}

// Action adds every character in a file, or none. Its notes say what was not used.
func (f File) Action(state *engine.State) (engine.Action, error) {
	found, notes, err := f.open(state.Book)
	if err != nil {
		return nil, f.refuse(err)
	}
	read, err := readParty(state, found)
	if err != nil {
		return nil, f.refuse(err)
	}
	blame := func(recruit int, err error) error { return f.refuse(read.blame(recruit, err)) }
	return engine.Add{Recruits: read.recruits, Notes: append(read.notes(), notes...), Blame: blame}, nil
}

func (f File) refuse(err error) error {
	return fmt.Errorf("nothing was imported from %s: %w", refusal.Quote(filepath.Base(f.Name)), err)
}

func (p party) blame(recruit int, err error) error {
	if lack, ok := errors.AsType[*engine.Lack](err); ok {
		err = refusal.New(refusal.Refused, "%s: fill in a column headed %s", lack.Cause, phrase.Join(lack.Stats, "and one headed"))
	}
	// A missing stat is most often there, under a heading that was not known.
	if len(p.unusedColumns) > 0 {
		return fmt.Errorf("row %d: %w (columns not used: %s)", p.rows[recruit], err, listed(p.unusedColumns))
	}
	return fmt.Errorf("row %d: %w", p.rows[recruit], err)
}

func (f File) isWorkbook() bool { return bytes.HasPrefix(f.Content, []byte("PK\x03\x04")) }

// open gives the grid that holds the characters.
func (f File) open(book *rules.Book) (found grid, notes []string, err error) {
	switch {
	case f.isWorkbook():
		return f.chooseSheet(book)
	case bytes.HasPrefix(f.Content, []byte("\xd0\xcf\x11\xe0")):
		return grid{}, nil, invalid("it is an old .xls file, or has a password: save it as .xlsx without one, or as CSV")
	case IsCampaign(f.Content):
		return grid{}, nil, invalid("it is a database, not a spreadsheet: if it is a campaign, export its characters first")
	case f.Sheet != "":
		return grid{}, nil, invalid("only an .xlsx file has sheets: leave --sheet out")
	}
	found, err = f.readCSV(book)
	return found, nil, err
}

// IsCampaign errs on the side of yes: it takes any SQLite file for one.
func IsCampaign(content []byte) bool { return bytes.HasPrefix(content, []byte("SQLite format 3\x00")) }

func invalid(format string, args ...any) error { return refusal.New(refusal.Invalid, format, args...) }
