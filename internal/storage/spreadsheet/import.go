// Package spreadsheet reads characters and remedies from spreadsheets, and writes characters to spreadsheets.
package spreadsheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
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
	Monster, Bestiary, Remedies, Update bool
	// Current makes an update take the file's current values too, where it would keep the campaign's.
	Current bool
}

func (m Mode) foes() bool { return m.Monster || m.Bestiary }

// Action takes every character in a file or none, but for a bestiary every one that it can.
// Its notes say what was not used, and how a doubtful column was read.
func (f File) Action(state *engine.State) (engine.Action, error) {
	if f.Remedies {
		return f.remedies(state)
	}
	found, notes, err := f.open(func(g grid) (header, int) { return g.headings(state.Book) })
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

// open gives the grid that has the headings, with a character or a remedy to a row.
func (f File) open(headings headingFinder) (found grid, notes []string, err error) {
	switch {
	case bytes.HasPrefix(f.Content, []byte("PK\x03\x04")):
		return f.readWorkbook(headings)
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
	found, err = f.readCSV(headings)
	return found, nil, err
}

func invalid(format string, args ...any) error {
	return usererror.New(usererror.Invalid, format, args...)
}

// importer reads the characters of a grid.
type importer struct {
	state *engine.State
	grid  grid
	Mode
	entries []entry
	// present is the campaign's characters, and met the row of each name so far. Both go by engine.Look.
	present map[string]*engine.Character
	met     map[string]int
	remarks
}

// entry is what one row says.
type entry struct {
	engine.Recruit
	row                              int
	hitRoll, creatureType, challenge string
	// columns has the meaning of each column of its table, but for those whose cell could not be used.
	columns []meaning
}

var (
	summaryName          = regexp.MustCompile(`(?i)^((grand|party|sub) ?)?(totals?|sum|average|avg)[ :.]*$`)
	errTooManyCharacters = usererror.New(usererror.TooLarge, "it has too many characters: the limit is %d", limits.Characters)
	startsNumber         = regexp.MustCompile(`^[+-]?\d+($|\W)`)
)

func (im *importer) readRows() error {
	book := im.state.Book
	head, known := im.grid.headings(book)
	if known == 0 {
		return noHeadings(im.grid, book)
	}
	im.present, im.met = map[string]*engine.Character{}, map[string]int{}
	for _, c := range im.state.Characters {
		im.present[engine.Look(c.Name)] = c
	}
	t, err := im.newTable(head.columns, head.number, head.beneath)
	if err != nil {
		return err
	}
	// afterGap is true from an empty row until the next character.
	afterGap, previous := false, head.number
	for i, r := range head.beneath {
		afterGap = afterGap || r.number > previous+1
		previous = r.number
		switch whole := t.unmerged(r); {
		case t.isHeadings(r):
			t, err = im.newTable(columnsOf(r, row{}, book), r.number, head.beneath[i+1:])
		case t.isAside(whole, afterGap):
			im.noteAside(whole, cmp.Or(whole.cell(t.name.index), t.remarkIn(whole)))
		default:
			afterGap = false
			err = im.take(t, whole)
		}
		if err != nil {
			return err
		}
	}
	if len(im.entries)+len(im.badRows)+len(im.absent) == 0 {
		return invalid("there is nobody beneath the headings in %s: add a row for each character", im.grid.rowPlace(head.number))
	}
	return nil
}

func (im *importer) take(t table, r row) error {
	read, err := t.read(r)
	switch {
	case err == nil && im.isAbsentMonster(read):
		im.absent = append(im.absent, read.Name)
	case err != nil && im.Bestiary:
		im.badRows = append(im.badRows, err)
	case err != nil:
		return err
	case len(im.entries) == limits.Characters && !im.Bestiary:
		return errTooManyCharacters
	default:
		im.entries = append(im.entries, read)
	}
	t.noteColumns(r)
	return nil
}

func noHeadings(found grid, book *ruleset.Book) error {
	if len(found.rows) == 0 {
		return invalid("it is empty: write a row of headings, and a row for each character")
	}
	pools := ruleset.IDs(book.Pools)
	advice := "head one column Name and others " + phrase.Join(pools[:min(len(pools), fewPools)], "or")
	if len(found.rows) > limits.TitleRows+1 {
		return invalid("no row near the top has headings that %s knows, and the limit is %d filled rows above the headings: "+
			"take out the rows above them, or %s", book.ID, limits.TitleRows, advice)
	}
	return invalid("no row has headings that %s knows: %s, and give each character a row", book.ID, advice)
}

// blame words the engine's refusal of a row.
func (im *importer) blame(e entry, err error) error {
	if lack, ok := errors.AsType[*engine.Lack](err); ok {
		err = usererror.New(usererror.Refused, "%s: fill in a column headed %s", lack.Cause, phrase.Join(lack.Stats, "and one headed"))
	}
	// A missing stat is most often there, under a heading that was not known.
	if len(im.unusedColumns) > 0 && !im.Bestiary {
		return usererror.Wrap(im.grid.rowPlace(e.row)+": ", err, " (columns not used: "+listed(im.unusedColumns)+")")
	}
	return usererror.Wrap(im.grid.rowPlace(e.row)+": ", err, "")
}
