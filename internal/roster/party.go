package roster

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// party is the characters of a grid.
type party struct {
	recruits []engine.Recruit
	// rows is parallel to recruits.
	rows                      []int
	unusedColumns, unusedRows []string
}

var (
	summaryName  = regexp.MustCompile(`(?i)^((grand|party|sub) ?)?(totals?|sum|average|avg)[ :.]*$`)
	startsNumber = regexp.MustCompile(`^[+-]?\d+($|\W)`)
)

func readParty(state *engine.State, found grid) (party, error) {
	var read party
	head, known := found.headings(state.Book)
	if known == 0 {
		return read, noHeadings(found, state.Book)
	}
	t, err := newTable(head.columns, head.number, state.Book)
	if err != nil {
		return read, err
	}
	taken := map[string]int{}
	for _, c := range state.Characters {
		taken[engine.Fold(c.Name)] = 0
	}
	apart, previous := false, head.number
	for _, r := range head.beneath {
		apart, previous = apart || r.number > previous+1, r.number
		if t.isHeadings(r) {
			if t, err = newTable(columnsOf(r, row{}, state.Book), r.number, state.Book); err != nil {
				return read, err
			}
			continue
		}
		if t.isAside(r, apart) {
			if words := cmp.Or(r.cell(t.name.index), t.remarkIn(r)); words != "" {
				read.unusedRows = append(read.unusedRows, fmt.Sprintf("%d (%s)", r.number, refusal.Quote(words)))
			}
			continue
		}
		recruit, err := t.recruit(r, found.sheet == "", taken)
		if err != nil {
			return read, err
		}
		if len(read.recruits) == limits.Characters {
			return read, refusal.New(refusal.TooLarge, "it has too many characters: the limit is %d", limits.Characters)
		}
		read.recruits, read.rows, apart = append(read.recruits, recruit), append(read.rows, r.number), false
		read.noteUnused(t, r)
	}
	if len(read.recruits) == 0 {
		return read, invalid("there is nobody beneath the headings in row %d: add a row for each character", head.number)
	}
	return read, nil
}

func noHeadings(found grid, book *rules.Book) error {
	if len(found.rows) == 0 {
		return invalid("it is empty: write a row of headings, and a row for each character")
	}
	return invalid("no row has headings that %s knows: head one column Name and others %s, and give each character a row",
		book.ID, phrase.Join(rules.IDs(book.Pools), "or"))
}

// isHeadings is true of headings that are repeated, or that start a second table.
func (t table) isHeadings(r row) bool {
	return r.headsNames() && !slices.ContainsFunc(r.cells, startsNumber.MatchString) && !t.isMarked(r) && knownAmong(columnsOf(r, row{}, t.book)) > 0
}

// isMarked is true of a row that says whether it is a monster, as every exported one does: it is a character, whatever its name.
func (t table) isMarked(r row) bool {
	return slices.ContainsFunc(t.columns, func(c column) bool {
		_, err := rules.ReadSwitch("", r.cell(c.index))
		return c.role == monsters && err == nil
	})
}

// isAside is true of a row that is no character: totals, a template's unfilled
// row, or a remark. A name alone among the characters is more likely a gap, and is not one.
func (t table) isAside(r row, apart bool) bool {
	name := r.cell(t.name.index)
	var filled, nonZero bool
	for _, c := range t.columns {
		if value := valueOf(r.cell(c.index)); c.role > names && value != "" {
			filled, nonZero = true, nonZero || !slices.Contains([]string{"0", "0/0", "false", "no"}, strings.ToLower(value))
		}
	}
	switch {
	case name == "":
		return !nonZero || slices.ContainsFunc(r.cells, summaryName.MatchString)
	case t.isMarked(r):
		return false
	}
	_, notName := engine.CleanName(name)
	return summaryName.MatchString(name) || !filled && (apart || notName != nil || strings.HasPrefix(name, "#") || strings.Contains(name, ":"))
}

// remarkIn is the first thing written in a column that is not used, or "".
func (t table) remarkIn(r row) string {
	for i, cell := range r.cells {
		if cell != "" && (i >= len(t.columns) || t.columns[i].role == unused) {
			return cell
		}
	}
	return ""
}

func (p *party) noteUnused(t table, r row) {
	for i := range max(len(t.columns), len(r.cells)) {
		label := ""
		switch headed := i < len(t.columns) && t.columns[i].heading != ""; {
		case headed && t.columns[i].role == unused:
			label = refusal.Quote(t.columns[i].heading)
		case !headed && r.cell(i) != "":
			label = letters(i) + " (no heading)"
		}
		if label != "" && !slices.Contains(p.unusedColumns, label) {
			p.unusedColumns = append(p.unusedColumns, label)
		}
	}
}

func (p party) notes() (notes []string) {
	if len(p.unusedColumns) > 0 {
		notes = append(notes, "Columns not used: "+listed(p.unusedColumns)+".")
	}
	if len(p.unusedRows) > 0 {
		notes = append(notes, "Rows not used: "+listed(p.unusedRows)+".")
	}
	return notes
}

func listed(items []string) string {
	const most = 100
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}
