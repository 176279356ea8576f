package ruletext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const (
	formulasSection = "Formulas"
	tablesSection   = "Tables"
)

// Grid is a ruleset's table as text. Each row starts with its heading.
type Grid struct {
	Columns []string   `json:"columns,omitempty"`
	Rows    [][]string `json:"rows"`
}

// library gives a table one sentence to a row, so that a difference shows just the rows that changed.
func (v *factSheet) library() {
	for _, f := range v.Formulas {
		v.tell(formulasSection, titled("Formulas", f.ID, f.Label), phrase.Capital(f.Label)+": ", v.formula(f.Value), f.Note)
	}
	for _, chart := range v.Charts {
		grid := gridOf(chart.Table)
		rows := lists.Map(grid.Rows, func(row []string) string {
			cells := slices.Clone(row[1:])
			for i, column := range grid.Columns {
				cells[i] += " for " + column
			}
			return row[0] + " gives " + strings.Join(cells, ", ")
		})
		v.mention(titled("Charts", chart.ID, chart.Label), strings.Join(rows, ". "))
	}
}

// Lines is the grid with a line of headings first.
func (g *Grid) Lines() [][]string {
	columns := g.Columns
	if len(columns) == 0 {
		columns = []string{"gives"}
	}
	return append([][]string{append([]string{"for"}, columns...)}, g.Rows...)
}

func gridOf(table *formula.Table) *Grid {
	grid := &Grid{Columns: headings(table.Columns)}
	for i, heading := range headings(table.Rows) {
		grid.Rows = append(grid.Rows, append([]string{heading}, lists.Map(table.Cells[i], exact.Number.String)...))
	}
	return grid
}

// headings words bands as the books print them: "up to 0", "1 to 50", "176 or more".
func headings(all []formula.Heading) (texts []string) {
	for i, heading := range all {
		from := heading.From.String()
		switch {
		case heading.Word != "" || len(all) == 1:
			texts = append(texts, cmp.Or(heading.Word, "any"))
			continue
		case i == len(all)-1:
			texts = append(texts, from+" or more")
			continue
		}
		next := all[i+1].From
		switch last := next.Sub(exact.Int(1)); {
		case !next.IsWhole() || !heading.From.IsWhole():
			texts = append(texts, onlyIf(i > 0, from+" to ")+"under "+next.String())
		case i == 0:
			texts = append(texts, "up to "+last.String())
		default:
			texts = append(texts, from+onlyIf(!last.Equal(heading.From), " to "+last.String()))
		}
	}
	return texts
}

func (r *Reference) tables(book *ruleset.Book) []Statement {
	return lists.Map(book.Charts, func(chart *ruleset.Chart) Statement {
		return Statement{Text: labelled(chart.Naming) + ".", Remark: remarkOf(chart.Note), Source: r.cite(chart.Note),
			Table: gridOf(chart.Table)}
	})
}
