package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// NamedFormula is one that other formulas read by its id.
type NamedFormula struct {
	Naming
	Value *formula.Formula
	Note
}

// Chart is a [table.ID].
type Chart struct {
	Naming
	// Table is what formulas read.
	Table *formula.Table
	Note
}

// readLibrary comes before any other formula is read. A named formula is checked where it is used, since that decides what it may read.
func (c *compiler) readLibrary(charts, formulas []*table) {
	c.Charts = readEach(charts, readChart)
	parsedSoFar, open := map[string]*formula.Formula{}, map[string]bool{}
	c.library.Tables = lists.Map(c.Charts, func(chart *Chart) *formula.Table { return chart.Table })
	c.library.Formula = func(name string) *formula.Formula {
		t := lists.Find(formulas, func(t *table) bool { return t.key == name })
		switch {
		case t == nil || parsedSoFar[name] != nil:
		case open[name]:
			t.fault("value", "%s depends on itself: base it on something else", name)
			return formula.Constant(1)
		default:
			open[name] = true
			parsedSoFar[name] = cmp.Or(parsed(t, "value", c.library.Parse), formula.Constant(1))
		}
		return parsedSoFar[name]
	}
	c.Formulas = readEach(formulas, func(t *table) *NamedFormula {
		t.require("value")
		return &NamedFormula{readNaming(t), c.library.Formula(t.key), t.note()}
	})
}

const rowsExample = `rows = [[1, 10], [21, 50]], each with its heading first`

func readChart(t *table) *Chart {
	t.require("rows")
	made := &formula.Table{ID: t.key, Columns: readHeadings(t, "columns", t.words("columns"))}
	chart, width := &Chart{readNaming(t), made, t.note()}, max(len(made.Columns), 1)
	var headings []string
	for _, row := range t.get("rows").items() {
		if row.shape != shapeList || len(row.children) != width+1 {
			t.problems.add(cmp.Or(append(row.children, row)...).at, "rows: each row needs a heading and %s: write it like %s",
				phrase.Count(int64(width), "number"), rowsExample)
			continue
		}
		headings = append(headings, strings.ToLower(row.children[0].text))
		made.Cells = append(made.Cells, lists.Map(row.children[1:], func(cell *node) exact.Number {
			n, err := parseBound(cell.text)
			if err != nil {
				t.problems.add(cell.at, "rows: %v", err)
			}
			return *n
		}))
	}
	switch made.Rows = readHeadings(t, "rows", headings); {
	case len(headings)*width > limits.TableCells:
		t.fault("rows", "the table is too large: the limit is %d numbers", limits.TableCells)
	case len(headings) == 0:
		if t.textOf("rows") != "" {
			t.fault("rows", "this takes a list of rows: write it like %s", rowsExample)
		}
		// The formulas that read it can still be checked.
		made.Rows, made.Cells = []formula.Heading{{}}, [][]exact.Number{slices.Repeat([]exact.Number{exact.Int(1)}, width)}
	}
	return chart
}

func readHeadings(t *table, key string, texts []string) (headings []formula.Heading) {
	for i, text := range texts {
		from, err := exact.Parse(text)
		next := formula.Heading{From: from}
		if err != nil {
			next = formula.Heading{Word: text}
		}
		switch {
		case i == 0:
		case (next.Word == "") != (headings[0].Word == ""):
			t.fault(key, "%s is not like the headings before it: use only numbers, or only words", usererror.Quote(text))
		case next.Word == "" && from.Cmp(headings[i-1].From) <= 0:
			t.fault(key, "%s is out of order: each number is where a band starts, so they must rise", text)
		case next.Word != "" && slices.Contains(texts[:i], text):
			t.fault(key, "%s is there twice: keep one", usererror.Quote(text))
		}
		headings = append(headings, next)
	}
	return headings
}
