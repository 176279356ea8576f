package formula_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

func bands(starts ...int64) []formula.Heading {
	return lists.Map(starts, func(from int64) formula.Heading { return formula.Heading{From: exact.Int(from)} })
}

func words(all ...string) []formula.Heading {
	return lists.Map(all, func(word string) formula.Heading { return formula.Heading{Word: word} })
}

func cells(rows ...[]int64) [][]exact.Number {
	return lists.Map(rows, func(row []int64) []exact.Number { return lists.Map(row, exact.Int) })
}

var tables = []*formula.Table{
	{ID: "days", Rows: bands(0, 1, 51), Columns: words("exact", "epic"), Cells: cells([]int64{10, 12}, []int64{8, 9}, []int64{6, 7})},
	{ID: "pace", Rows: words("epic", "other"), Cells: cells([]int64{2}, []int64{1})},
	{ID: "square", Rows: bands(-9, 0), Columns: bands(1, 30), Cells: cells([]int64{1, 2}, []int64{3, 4})},
}

// library has named formulas that read one another, and the tables.
func library(t *testing.T, named map[string]string) (made formula.Library) {
	made.Tables = tables
	made.Formula = func(name string) *formula.Formula {
		if named[name] == "" {
			return nil
		}
		f, err := made.Parse(named[name])
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return f
	}
	return made
}

var named = map[string]string{
	"sum": "max + bonus", "twice": "2 * sum", "luck_die": "1d6", "middling": "1 < 1d6 < 4", "way": "if(zero, 'exact', 'epic')",
}

func TestTablesAndNamedFormulas(t *testing.T) {
	for text, want := range map[string]string{
		"days(-99, mode)": "10", "days(0, mode)": "10", "days(0.9, mode)": "10", "days(1, mode)": "8", "days(50, mode)": "8",
		"days(51, mode)": "6", "days(9999, level)": "7", "DAYS(max, 'Epic')": "9", "days(max, way)": "9",
		"pace(level)": "2", "pace(mode)": "1", "pace(not_given)": "1", "square(bonus, max)": "2", "square(zero, max - 1)": "3",
		"sum * 2": "50", "1 - sum": "-24", "twice + days(twice + 1, mode)": "56", "way == 'epic'": "1",
	} {
		f, err := library(t, named).Parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got, err := f.Number(scope); err != nil || got.String() != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestFaultsInReadingATable(t *testing.T) {
	for text, cause := range map[string]string{
		"days(1)": "days(row, column)", "pace(1, 2)": "pace(row)", "days(1, 'heroic')": `finds no "heroic"`,
		"days(mode, mode)":   "as a number",
		"days(1, not_given)": "needs not_given", "days(not_given, mode)": "needs not_given", "dayz(1, mode)": `did you mean "days"?`,
	} {
		f, err := library(t, named).Parse(text)
		if err == nil {
			_, err = f.Number(scope)
		}
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

func TestANamedFormulaRollsEachTimeThatItIsRead(t *testing.T) {
	// Within one reading, the middle of a chain of comparisons is rolled once.
	for text, want := range map[string]int{"luck_die + luck_die": 2, "middling": 1, "middling + middling": 2, "if(zero, luck_die, 1)": 0} {
		f, err := library(t, named).Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		rolls := 0
		_, err = f.Number(formula.Scope{Lookup: scope.Lookup, Roll: func(dice.Amount) int64 {
			rolls++
			return 2
		}})
		if err != nil || rolls != want || !f.HasDice() {
			t.Errorf("%q rolled %d times, not %d: %v", text, rolls, want, err)
		}
	}
}

func TestANamedFormulaCanReadTheTarget(t *testing.T) {
	f, err := library(t, named).Parse("target.twice - sum")
	if err != nil {
		t.Fatal(err)
	}
	values := map[string]int64{"target.max": 10, "target.bonus": 1, "max": 3, "bonus": 2}
	got, err := f.Number(formula.Scope{Lookup: func(name string) (formula.Value, error) { return formula.Int(values[name]), nil }})
	if err != nil || got.Whole() != 17 || !slices.Equal(f.Names(), []string{"target.max", "target.bonus", "max", "bonus"}) {
		t.Errorf("got %s, %v, reading %q", got, err, f.Names())
	}
}

func TestNamedFormulasCannotDoubleWithoutLimit(t *testing.T) {
	doubling := map[string]string{"f0": "max"}
	for i := 1; i < 40; i++ {
		doubling[fmt.Sprint("f", i)] = fmt.Sprintf("f%d + f%[1]d", i-1)
		_, err := library(t, doubling).Parse(doubling[fmt.Sprint("f", i)])
		if err != nil && strings.Contains(err.Error(), "too large") {
			return
		} else if err != nil || i == 15 {
			t.Fatalf("after %d doublings: %v", i, err)
		}
	}
}
