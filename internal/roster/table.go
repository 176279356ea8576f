package roster

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// table is a row of headings that has been checked, so that rows can be read under it.
type table struct {
	book    *rules.Book
	columns []column
	name    column
}

func newTable(columns []column, number int, book *rules.Book) (table, error) {
	t := table{book: book, columns: columns}
	for _, c := range columns {
		if c.role == names && (t.name.role == unused || nameRank(c.heading) < nameRank(t.name.heading)) {
			t.name = c
		}
	}
	first := func(wanted meaning) int {
		return slices.IndexFunc(columns, func(c column) bool { return c.meaning == wanted })
	}
	for i, c := range columns {
		if c.role == names && nameRank(c.heading) != nameRank(t.name.heading) {
			columns[i].role = unused
		} else if earlier := first(c.meaning); c.role != unused && earlier < i {
			return t, invalid("row %d: columns %s and %s mean the same: rename one, or take it out", number, columns[earlier], c)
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

func at(r row, c column, err error) error {
	return fmt.Errorf("row %d, column %s: %w", r.number, c, err)
}

// recruit reads a row. taken has the row of each name met so far, or 0 for one in the campaign.
func (t table) recruit(r row, isCSV bool, taken map[string]int) (recruit engine.Recruit, err error) {
	// Past a last column of notes, more cells are only a note with commas in it.
	if last := t.columns[len(t.columns)-1]; isCSV && last.role != unused && strings.Join(r.cells[min(len(t.columns), len(r.cells)):], "") != "" {
		return recruit, invalid("row %d has more cells than there are headings: put double quotes round a cell that holds the separator", r.number)
	}
	if recruit.Name, err = readName(r.cell(t.name.index), r.number, taken); err != nil {
		return recruit, at(r, t.name, err)
	}
	pools := map[*rules.Pool]poolCells{}
	for _, pool := range t.book.Pools {
		pools[pool] = poolCells{pool, pool.ID == t.book.Damage.Pool, map[role]figure{}}
	}
	for _, c := range t.columns {
		if cell := r.cell(c.index); c.role > names && valueOf(cell) != "" {
			if err := readCell(c, cell, &recruit, pools); err != nil {
				return recruit, at(r, c, err)
			}
		}
	}
	// An empty cell means no such pool, which for the one that takes blows is far more likely a gap.
	if i := slices.IndexFunc(t.columns, func(c column) bool { return c.role == poolMax && pools[c.pool].takesBlows }); i >= 0 {
		if c := t.columns[i]; pools[c.pool].lacksMax() && !t.isMarked(r) {
			return recruit, at(r, c, invalid("%s has no %s: fill them in, or take the row out", recruit.Name, c.pool.Label))
		}
	}
	for _, pool := range t.book.Pools {
		settings, faulty, err := pools[pool].settings()
		if err != nil {
			return recruit, at(r, faulty, err)
		}
		recruit.Settings = append(recruit.Settings, settings...)
	}
	return recruit, nil
}

func readName(cell string, number int, taken map[string]int) (string, error) {
	if err := checkCell(cell); err != nil {
		return "", err
	}
	name, err := engine.CleanName(cell)
	switch earlier, twice := taken[engine.Fold(name)]; {
	case err != nil:
		return "", err
	case twice && earlier == 0:
		return "", refusal.New(refusal.Conflict, "%s is in the campaign already: take the row out, or remove that character first", name)
	case twice:
		return "", refusal.New(refusal.Conflict, "%s is in row %d too: give each a name of their own", name, earlier)
	}
	taken[engine.Fold(name)] = number
	return name, nil
}

func readCell(c column, cell string, recruit *engine.Recruit, pools map[*rules.Pool]poolCells) (err error) {
	if err := checkCell(cell); err != nil {
		return err
	}
	switch text := valueOf(cell); c.role {
	case monsters:
		recruit.Monster, err = readYes(text)
	case hiddenOnes:
		recruit.Hidden, err = readYes(text)
	case statValues:
		var value string
		if value, err = readStat(c.stat, text); err == nil {
			recruit.Settings = append(recruit.Settings, rules.Setting{Name: c.stat.ID, Value: value})
		} else if strings.EqualFold(text, rules.None) {
			return nil
		}
	default:
		err = pools[c.pool].read(c, text)
	}
	return err
}
