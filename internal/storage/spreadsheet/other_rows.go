package spreadsheet

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// isHeadings is true of headings that are repeated, or that start a second table.
func (t table) isHeadings(r row) bool {
	return r.headsNames() && !slices.ContainsFunc(r.cells, startsNumber.MatchString) && !t.isMarked(r) &&
		knownAmong(columnsOf(r, row{}, t.state.Book), t.state.Book) > 0
}

// isMarked is true of a row that says whether it is a monster, as every exported one does: it is a character, whatever its name.
func (t table) isMarked(r row) bool {
	return slices.ContainsFunc(t.columns, func(c column) bool {
		if c.role != monsters {
			return false
		}
		_, err := ruleset.ReadSwitch("", r.cell(c.index))
		return err == nil
	})
}

// unmerged fills in the merged cells that cover a row, unless it is only a further line of the one above.
func (t table) unmerged(r row) row {
	own := func(c column) bool { return (c.role == names || c.pool != nil) && r.cell(c.index) != "" }
	if len(t.grid.merges) == 0 || !slices.ContainsFunc(t.columns, own) {
		return r
	}
	whole := row{number: r.number}
	for i := range max(len(r.cells), len(t.columns)) {
		from := r
		if r.cell(i) == "" {
			from = t.grid.merged(t.number, r.number, i)
		}
		whole.cells, whole.types = append(whole.cells, from.cell(i)), append(whole.types, from.typeOf(i))
	}
	return whole
}

// isAside is true of a row that is no character: totals, a template's unfilled row, or a remark.
// A name alone is more likely a gap among a party, and a label among foes.
func (t table) isAside(r row, afterGap bool) bool {
	name := r.cell(t.name.index)
	var filled, nonZero bool
	for _, c := range t.columns {
		if c.role <= names || (c.isText() && c.role != hitRolls) {
			continue
		}
		if value := valueOf(r.cell(c.index)); value != "" {
			filled = true
			// A template's formulas give 0 or an error until its row is filled in.
			nonZero = nonZero || (r.check(c.index) == nil && !slices.Contains([]string{"0", "0/0", "false", "no"}, strings.ToLower(value)))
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
	return afterGap || t.ofFoes || notName != nil || strings.HasPrefix(name, "#") || strings.Contains(name, ":")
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
