package roster

import (
	"cmp"
	"errors"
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
	row     int
	hitRoll string
}

var (
	summaryName  = regexp.MustCompile(`(?i)^((grand|party|sub) ?)?(totals?|sum|average|avg)[ :.]*$`)
	errCrowd     = refusal.New(refusal.TooLarge, "it has too many characters: the limit is %d", limits.Characters)
	startsNumber = regexp.MustCompile(`^[+-]?\d+($|\W)`)
)

func (p *party) readRows() error {
	book := p.state.Book
	head, known := p.grid.headings(book)
	if known == 0 {
		return noHeadings(p.grid, book)
	}
	p.present, p.met = map[string]*engine.Character{}, map[string]int{}
	for _, c := range p.state.Characters {
		p.present[engine.Look(c.Name)] = c
	}
	t, err := p.newTable(head.columns, head.number)
	apart, previous := false, head.number
	for _, r := range head.beneath {
		if err != nil {
			return err
		}
		apart, previous = apart || r.number > previous+1, r.number
		if t.isHeadings(r) {
			t, err = p.newTable(columnsOf(r, row{}, book), r.number)
		} else if r = t.unmerged(r); t.isAside(r, apart) {
			p.noteAside(r, cmp.Or(r.cell(t.name.index), t.remarkIn(r)))
		} else {
			apart, err = false, p.take(t, r)
		}
	}
	if err == nil && len(p.entries)+len(p.badRows) == 0 {
		return invalid("there is nobody beneath the headings in %s: add a row for each character", p.grid.rowPlace(head.number))
	}
	return err
}

func (p *party) take(t table, r row) error {
	read, err := t.read(r)
	switch {
	case err != nil && p.Bestiary:
		p.badRows = append(p.badRows, err)
	case err != nil:
		return err
	case len(p.entries) == limits.Characters && !p.Bestiary:
		return errCrowd
	default:
		p.entries = append(p.entries, read)
	}
	t.noteColumns(r)
	return nil
}

func noHeadings(found grid, book *rules.Book) error {
	if len(found.rows) == 0 {
		return invalid("it is empty: write a row of headings, and a row for each character")
	}
	pools := rules.IDs(book.Pools)
	return invalid("no row has headings that %s knows: head one column Name and others %s, and give each character a row",
		book.ID, phrase.Join(pools[:min(len(pools), fewPools)], "or"))
}

// blame words the engine's refusal of a row.
func (p *party) blame(e entry, err error) error {
	if lack, ok := errors.AsType[*engine.Lack](err); ok {
		err = refusal.New(refusal.Refused, "%s: fill in a column headed %s", lack.Cause, phrase.Join(lack.Stats, "and one headed"))
	}
	// A missing stat is most often there, under a heading that was not known.
	if len(p.unusedColumns) > 0 && !p.Bestiary {
		return fmt.Errorf("%s: %w (columns not used: %s)", p.grid.rowPlace(e.row), err, listed(p.unusedColumns))
	}
	return fmt.Errorf("%s: %w", p.grid.rowPlace(e.row), err)
}

// isHeadings is true of headings that are repeated, or that start a second table.
func (t table) isHeadings(r row) bool {
	return r.headsNames() && !slices.ContainsFunc(r.cells, startsNumber.MatchString) && !t.isMarked(r) &&
		knownAmong(columnsOf(r, row{}, t.state.Book)) > 0
}

// isMarked is true of a row that says whether it is a monster, as every exported one does: it is a character, whatever its name.
func (t table) isMarked(r row) bool {
	return slices.ContainsFunc(t.columns, func(c column) bool {
		if c.role != monsters {
			return false
		}
		_, err := rules.ReadSwitch("", r.cell(c.index))
		return err == nil
	})
}

// unmerged fills in the merged cells that cover a row, unless it is only a further line of the one above.
func (t table) unmerged(r row) row {
	own := func(c column) bool { return (c.role == names || c.pool != nil) && r.cell(c.index) != "" }
	if len(t.grid.merges) == 0 || !slices.ContainsFunc(t.columns, own) {
		return r
	}
	cells := make([]string, max(len(r.cells), len(t.columns)))
	for i := range cells {
		cells[i] = cmp.Or(r.cell(i), t.grid.merged(t.number, r.number, i))
	}
	return row{r.number, cells}
}

// isAside is true of a row that is no character: totals, a template's unfilled row, or a remark.
// A name alone is more likely a gap among a party, and a label among foes.
func (t table) isAside(r row, apart bool) bool {
	name := r.cell(t.name.index)
	var filled, nonZero bool
	for _, c := range t.columns {
		if c.role <= names || (c.isText() && c.role != hitRolls) {
			continue
		}
		if value := valueOf(r.cell(c.index)); value != "" {
			filled, nonZero = true, nonZero || !slices.Contains([]string{"0", "0/0", "false", "no"}, strings.ToLower(value))
		}
	}
	switch {
	case name == "":
		return !nonZero || slices.ContainsFunc(r.cells, summaryName.MatchString)
	case t.isMarked(r):
		return false
	case summaryName.MatchString(name):
		return true
	case filled || (t.Update && t.present[engine.Look(name)] != nil):
		return false
	}
	_, notName := engine.CleanName(name)
	return apart || t.ofFoes || notName != nil || strings.HasPrefix(name, "#") || strings.Contains(name, ":")
}

// remarkIn is the first thing written in a column that has no figures, or "".
func (t table) remarkIn(r row) string {
	for i, cell := range r.cells {
		if cell != "" && (i >= len(t.columns) || t.columns[i].role == unused || t.columns[i].isText()) {
			return cell
		}
	}
	return ""
}
