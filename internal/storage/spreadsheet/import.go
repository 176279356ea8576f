// Package spreadsheet reads characters from spreadsheets, and writes them to spreadsheets.
package spreadsheet

import (
	"bytes"
	"fmt"
	"path/filepath"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// File is a spreadsheet. Its content says which format it is in; its name is only for messages.
type File struct {
	Name    string
	Content []byte
	// Sheet and Encoding are "" unless the user gave them.
	Sheet, Encoding string
	Mode
}

// Mode is import's flags, which say what becomes of the rows.
type Mode struct {
	Monster, Bestiary, Update bool
	// Current makes an update take the file's current values too, where it would keep the campaign's.
	Current bool
}

func (m Mode) foes() bool { return m.Monster || m.Bestiary }

// Action takes every character in a file or none, but for a bestiary every one that it can.
// Its notes say what was not used, and how a doubtful column was read.
func (f File) Action(state *engine.State) (engine.Action, error) {
	found, notes, err := f.open(state)
	read := &importer{state: state, grid: found, Mode: f.Mode}
	if err == nil {
		err = read.readRows()
	}
	switch {
	case err != nil:
		return nil, f.refuse(err)
	case !f.Bestiary:
		blame := func(recruit int, err error) error { return f.refuse(read.blame(read.entries[recruit], err)) }
		return engine.Add{Recruits: read.recruits(), Notes: append(read.notes(), notes...), Blame: blame}, nil
	}
	keep := read.foes()
	if len(keep.Foes) == 0 {
		return nil, f.refuse(read.badRows[0])
	}
	keep.Notes = append(read.notes(), notes...)
	return keep, nil
}

func (f File) refuse(err error) error {
	return usererror.Wrap(fmt.Sprintf("nothing was imported from %s: ", usererror.Quote(filepath.Base(f.Name))), err, "")
}

// open gives the grid that holds the characters, with one to a row.
func (f File) open(state *engine.State) (found grid, notes []string, err error) {
	switch {
	case bytes.HasPrefix(f.Content, []byte("PK\x03\x04")):
		return f.readWorkbook(state.Book)
	case bytes.HasPrefix(f.Content, []byte("\xd0\xcf\x11\xe0")):
		return grid{}, nil, invalid("it is an old .xls file, or has a password: save it as .xlsx without one, or as CSV")
	case files.IsDatabase(f.Content):
		return grid{}, nil, invalid("it is a database, not a spreadsheet: if it is a campaign, export its characters first")
	case f.Sheet != "":
		return grid{}, nil, &usererror.Advice{
			Code: usererror.Invalid, Cause: "only an .xlsx file has sheets", Typed: "leave --sheet out",
			Plain: "name none", Fields: []string{"--sheet"},
		}
	}
	found, err = f.readCSV(state.Book)
	return found, nil, err
}

func invalid(format string, args ...any) error {
	return usererror.New(usererror.Invalid, format, args...)
}
