package formula

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
)

// Table is a chart of numbers. It is immutable.
type Table struct {
	ID string
	// Columns is empty for a table with one number to a row.
	Rows, Columns []Heading
	// Cells is by row, and then by column.
	Cells [][]exact.Number
}

// Heading is a word or, if Word is "", a band that runs From a number up to the next band. The first band also takes all below it.
type Heading struct {
	Word string
	From exact.Number
}

// OtherWords heads the row or the column for every word that has none of its own, and for a stat that was not given.
const OtherWords = "other"

func (t *Table) axes() [][]Heading {
	if len(t.Columns) == 0 {
		return [][]Heading{t.Rows}
	}
	return [][]Heading{t.Rows, t.Columns}
}

func (n *node) readTable(scope Scope) (Value, error) {
	var places [2]int
	for i, headings := range n.table.axes() {
		var err error
		if places[i], err = n.args[i].placeAmong(headings, scope); err != nil {
			return Value{}, err
		}
	}
	return Value{Number: n.table.Cells[places[0]][places[1]]}, nil
}

func (n *node) placeAmong(headings []Heading, scope Scope) (int, error) {
	if headings[0].Word == "" {
		number, err := n.number(scope)
		place := 0
		for place+1 < len(headings) && number.Cmp(headings[place+1].From) >= 0 {
			place++
		}
		return place, err
	}
	// A stat that the character lacks has no word, and nor do the values with which a formula is tried out.
	value, err := n.evaluate(scope)
	for _, word := range []string{value.Text, OtherWords} {
		if place := slices.IndexFunc(headings, func(h Heading) bool { return strings.EqualFold(h.Word, word) }); place >= 0 {
			return place, nil
		}
	}
	if err != nil || value.Text == "" {
		return 0, err
	}
	return 0, fmt.Errorf("finds no %q in its table: add that, or %q for all the rest", value.Text, OtherWords)
}
