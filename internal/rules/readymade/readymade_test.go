package readymade_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/diff"
	"github.com/recoup-rpg/recoup/internal/rules/readymade"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func open(text string) (*ruleset.Book, error) {
	return ruleset.Load("house.toml", nil, ruleset.Finder(builtin.Find).With("house.toml", ruleset.File{Name: "house.toml", Text: text}))
}

func idsOf(rules []readymade.Rule) []string {
	return lists.Map(rules, func(r readymade.Rule) string { return r.ID })
}

func TestWhateverIsOfferedCanBePlayedAndChangesTheRules(t *testing.T) {
	books, err := builtin.All()
	if err != nil {
		t.Fatal(err)
	}
	var offered []string
	for _, book := range books {
		rules := idsOf(readymade.For(book))
		if offered = append(offered, rules...); len(rules) == 0 {
			t.Errorf("%s is offered nothing", book.ID)
		}
		for _, id := range rules {
			house, err := open(readymade.Choose(fmt.Sprintf("format = 1\nextends = %q\n", book.ID), []string{id}))
			if err != nil {
				t.Errorf("%s under %s: %v", id, book.ID, err)
			} else if diff.Same(book, house) {
				t.Errorf("%s changes nothing under %s", id, book.ID)
			}
		}
	}
	if never := lists.Without(idsOf(readymade.All()), offered...); len(never) > 0 {
		t.Errorf("no ruleset is offered %v", never)
	}
}

func TestARuleIsOfferedOnlyWhereItFits(t *testing.T) {
	for _, c := range []struct {
		rules, id string
		want      bool
	}{
		{"rmu@core", "steady-power", true}, {"rm2-companion", "blood-and-criticals", true}, {"rmss", "blood-and-criticals", false},
		{"rm2", "spell-adder", true}, {"rm2-companion", "spell-adder", false},
		{"5e@2014", "safe-havens", true}, {"5e@2024", "fear", false}, {"dicemob", "burning", false}, {"rm2", "longer-nights", false},
	} {
		book, err := open(fmt.Sprintf("format = 1\nextends = %q\n", c.rules))
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Contains(idsOf(readymade.For(book)), c.id); got != c.want {
			t.Errorf("%s is offered under %s: %t", c.id, c.rules, got)
		}
	}
}

func TestTakingRulesOutLeavesTheTablesOwnText(t *testing.T) {
	const own = "# Ours.\nformat = 1\nextends = 'rm2'\n\n[rule.hits-rest]\namount = 2\n"
	for _, text := range []string{own, strings.ReplaceAll(own, "\n", "\r\n")} {
		both := readymade.Choose(text, []string{"short-rest", "two-short-rests"})
		if _, err := open(both); err != nil || strings.Count(both, "\r") != 0 && strings.Count(both, "\r") != strings.Count(both, "\n") {
			t.Errorf("%v in %q", err, both)
		}
		edited := strings.Replace(both, "pp / 4", "pp / 3", 1)
		one := readymade.Choose(edited, []string{"two-short-rests"})
		if !strings.Contains(one, "pp / 3") || strings.Contains(one, "breather") {
			t.Errorf("with one taken out, the file is\n%s", one)
		}
		if none := readymade.Choose(one, nil); none != text {
			t.Errorf("with both taken out, the file is %q", none)
		}
	}
}
