package ruleset_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func TestWhatCanBePlayedButIsOddIsWarnedOf(t *testing.T) {
	const period = "[rule.hits-rest]\npay = \"period\"\n"
	for text, want := range map[string]string{
		period + `when = "not level > 3"`:             `"not" takes the whole comparison`,
		period + `when = "not (level > 3)"`:           "",
		period + `amount = "max(1,000, 2)"`:           "write a thousand as 1000",
		period + `amount = "max(1, 100)"`:             "",
		period + `amount = "-2"`:                      "[drain.ID]",
		period + `amount = "level - 2"`:               "",
		period + `amount = "max / current"`:           "when the pool is empty",
		period + `amount = "max / max(current, 1)"`:   "",
		period + `amount = "max / taken"`:             "",
		aStep + `[{ heal = "10 / hits.taken" }]`:      "when the pool is full",
		aStep + `[{ heal = "-2" }]`:                   "use a damage or a spend step",
		aStep + `[{ damage = "-2" }]`:                 "use a heal step",
		aStep + `[{ heal = 1, when = "hits > 0" }]`:   "write hits.current",
		anAction + `when = "not pp"`:                  "write pp.current",
		anAction + `when = "pp >= 5"`:                 "write pp.current",
		anAction + `when = "hits < hits / 2"`:         "write hits.current",
		anAction + `when = "pp.max >= 5"`:             "",
		anAction + `when = "hits.current < hits / 2"`: "",
		aRest + `begins_when = "hits >= 1"`:           "write hits.current",
		aStep + `[{ heal = "25%" }]`:                  `"25% * hits"`,

		anAction + "target = \"other\"\nwhen = \"target.hits <= 0\"":                          "write target.hits.current",
		"[version.a.rule.hits-rest]\namount = \"-2\"\n[version.b.rule.hits-rest]\namount = 2": "4:[drain.ID]",
	} {
		line := fmt.Sprint(strings.Count(onRM2+text, "\n") + 1)
		if at, rest, placed := strings.Cut(want, ":"); placed {
			line, want = at, rest
		}
		if problems := check(t, onRM2+text); len(problems) > 0 {
			t.Errorf("%s: refused with %v", text, problems)
		}
		got := ruleset.Warnings("house.toml", files.Upload{Name: "house.toml", Content: []byte(onRM2 + text)}.FindRules)
		switch {
		case want == "" && len(got) == 0:
		case want == "" || len(got) != 1 || fmt.Sprint(got[0].Line) != line || !strings.Contains(got[0].Message, want):
			t.Errorf("%s\n got %q\nwant %q on line %s", text, []ruleset.Problem(got), want, line)
		}
	}
}

func TestBuiltInRulesGiveNoWarning(t *testing.T) {
	books, err := builtin.All()
	if err != nil {
		t.Fatal(err)
	}
	for _, book := range books {
		if len(book.Warnings) > 0 {
			t.Errorf("%s: %v", book.ID, book.Warnings)
		}
	}
}
