package roster

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/rules"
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

func (im *importer) newTable(columns []column, number int) (table, error) {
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
		readAsFoes(columns)
	}
	first := func(wanted meaning) int {
		return slices.IndexFunc(columns, func(c column) bool { return c.meaning == wanted })
	}
	for i, c := range columns {
		if c.role == names && i != t.name.index && phraseOf(c.heading) != phraseOf(t.name.heading) {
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
	return t, nil
}

// readAsFoes gives headings the meaning that they have in a list of foes.
func readAsFoes(columns []column) {
	for i, c := range columns {
		switch words := phraseOf(c.heading); {
		case slices.Contains(eitherDamage, words):
			columns[i].meaning = meaning{role: dealt}
		case slices.Contains(hitRollHeadings, words):
			columns[i].meaning = meaning{role: hitRolls}
		}
	}
}

// isText is true of a column that nothing is worked out from, and of which there may be several.
func (m meaning) isText() bool {
	return m.role == dealt || m.role == hitRolls || (m.role == statValues && m.stat.Type == rules.TypeText)
}

func (t table) at(r row, c column, err error) error {
	return fmt.Errorf("%s, %s: %w", t.grid.rowPlace(r.number), c, err)
}
