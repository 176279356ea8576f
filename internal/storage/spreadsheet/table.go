package spreadsheet

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// table is a row of headings that has been checked, so that rows can be read under it.
type table struct {
	*importer
	number  int
	columns []column
	name    column
	// ofFoes is true if a flag says so, or the heading of the names.
	ofFoes bool
	// noted has the columns of which the answer has said what there is to say.
	noted map[int]bool
}

func (im *importer) newTable(columns []column, number int, beneath []row) (table, error) {
	t := table{importer: im, number: number, columns: columns, noted: map[int]bool{}}
	for i := range columns {
		columns[i].place = im.grid.columnPlace(i)
		if c := columns[i]; c.role == names && (t.name.role == unused || nameRank(c.heading) < nameRank(t.name.heading)) {
			t.name = c
		}
	}
	headedAsFoes := nameRank(t.name.heading) >= len(nameHeadings)
	t.ofFoes = im.Mode.foes() || headedAsFoes
	if t.ofFoes {
		im.readAsFoes(columns)
	}
	keepLongerHeadings(columns)
	first := func(wanted meaning) int {
		return slices.IndexFunc(columns, func(c column) bool { return c.meaning == wanted })
	}
	for i, c := range columns {
		otherNames := c.role == names && i != t.name.index && phraseOf(c.heading) != phraseOf(t.name.heading)
		if otherNames || (c.role == classNames && (t.ofFoes || first(c.meaning) < i)) {
			columns[i].role = unused
		} else if earlier := first(c.meaning); c.role != unused && !c.isText() && earlier < i {
			return t, invalid("%s: %s and %s mean the same: rename one, or take it out", im.grid.rowPlace(number), columns[earlier], c)
		}
	}
	for i, c := range columns {
		if c.role == poolValues && first(meaning{role: poolMax, pool: c.pool}) >= 0 {
			columns[i].role = poolCurrent
		} else if c.role == poolValues {
			columns[i].role = poolMax
		}
	}
	return t, t.tellScoresFromModifiers(beneath)
}

// readAsFoes gives headings the meaning that they have in a list of foes.
func (im *importer) readAsFoes(columns []column) {
	for i, c := range columns {
		switch heading := phraseOf(c.heading); {
		case slices.Contains(eitherDamage, heading):
			columns[i].meaning = meaning{role: dealt}
		case headsHitDice(c.heading, im.state.Book):
			columns[i].meaning = meaning{role: hitRolls}
		case c.role != unused:
		case slices.Contains(noteHeadings, heading):
			columns[i].role = foeNotes
		case im.Bestiary && slices.Contains(typeHeadings, heading):
			columns[i].role = creatureTypes
		case im.Bestiary && slices.Contains(foeSigns, heading):
			columns[i].role = challenges
		}
	}
}

// isText is true of a column that nothing is worked out from, and of which there may be several.
func (m meaning) isText() bool {
	return (m.role >= dealt && m.role <= foeNotes) || (m.role == statValues && m.stat.Type == ruleset.TypeText)
}

// checkWidth refuses a row of a CSV file that has a value past the last heading, since an unquoted comma has probably shifted its cells.
func (t table) checkWidth(r row) error {
	if t.endsInNote(r) {
		return nil
	}
	return t.grid.checkWidth(r, t.columns)
}

func (g grid) checkWidth(r row, columns []column) error {
	width := len(columns)
	for columns[width-1].heading == "" {
		width--
	}
	beyond := slices.IndexFunc(r.cells[min(width, len(r.cells)):], func(cell string) bool { return cell != "" })
	if beyond < 0 || g.sheet != "" || g.turnedFrom != nil {
		return nil
	}
	return invalid("%s has more cells than there are headings (%s is in %s): "+
		"put double quotes round a cell that holds the separator, or give the column a heading",
		g.rowPlace(r.number), usererror.Quote(r.cell(width+beyond)), g.columnPlace(width+beyond))
}

// endsInNote is true if a row's extra cells can only be the rest of a note: the last column is the only one but the names that holds
// words, and its cell is not the end of a number such as 1,200.
func (t table) endsInNote(r row) bool {
	last := t.columns[len(t.columns)-1]
	holdsWords := func(c column) bool {
		return c.role == unused || c.role == classNames || c.isText() || (c.stat != nil && c.stat.Type == ruleset.TypeKinds)
	}
	return last.heading != "" && (last.role == unused || last.isText()) &&
		!slices.ContainsFunc(t.columns[:last.index], holdsWords) && !startsNumber.MatchString(r.cell(last.index))
}

func (t table) has(wanted meaning) bool {
	return slices.ContainsFunc(t.columns, func(c column) bool { return c.meaning == wanted })
}

func (t table) at(r row, c column, err error) error { return t.grid.at(r, c, err) }

func (g grid) at(r row, c column, err error) error {
	return usererror.Wrap(fmt.Sprintf("%s, %s: ", g.rowPlace(r.number), c), err, "")
}
