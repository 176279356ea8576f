package edit_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/edit"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func gathered(text string) ruleset.Text {
	return must(ruleset.Gather("house.toml", ruleset.Finder(builtin.Find).With("house.toml", ruleset.File{Name: "house.toml", Text: text})))
}

func TestAnEditThatAnAcceptedChangeOverridesIsRefused(t *testing.T) {
	const proposal = "[decision.fast]\ntopic = 'hits'\nstatus = 'proposed'\nsummary = 'Fast.'\n" +
		"change.rule.hits-rest = {amount = 3, during = ['rest']}\nchange.round.length = '5s'\n"
	for name, each := range map[string]struct{ top, edited, want string }{
		"a value": {"[rule.hits-rest]\namount = 2\n", "[rule.hits-rest]\namount = 7\n", "[version.v2.rule.hits-rest]"},
		"a list": {"rule.hits-rest.during = ['sleep']\n", "rule.hits-rest.during = ['sleep', 'active']\n",
			"[version.v2.rule.hits-rest]"},
		"a new entry":      {"# Nothing yet.\n", "[rule.hits-rest]\namount = 7\n", "[version.v2.rule.hits-rest]"},
		"a section":        {"[round]\nlength = '8s'\n", "[round]\nlength = '9s'\n", "[version.v2.round]"},
		"only the spacing": {"[rule.hits-rest]\namount = 2\n", "[rule.hits-rest]\namount  = \"2\" # for now\n", ""},
		"another key":      {"[rule.hits-rest]\namount = 2\n", "[rule.hits-rest]\namount = 2\nper = '2h'\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			before := gathered("format = 1\nextends = 'rm2'\n" + each.top + proposal)[0]
			accepted := must(edit.Accept(before, edit.Verdict{ID: "fast"}, "v2", nil))
			must(gathered(accepted).OpenStrictly(nil))
			edited := gathered(strings.Replace(accepted, each.top, each.edited, 1))
			_, err := edited.OpenStrictly(nil)
			if (err == nil) != (each.want == "") || (err != nil && !strings.Contains(err.Error(), each.want)) {
				t.Errorf("got %v, want %q", err, each.want)
			}
			if _, err := edited.Open(nil); err != nil {
				t.Errorf("a campaign that held it would not open: %v", err)
			}
		})
	}
}

func TestImpossibleDatesAndBrokenLinksAreRefusedOnlyInNewRules(t *testing.T) {
	for line, sound := range map[string]bool{
		"date = '2025-02-31'": false, "date = '2025-02-29'": false, "date = '2024-02-29'": true, "date = '2025-02'": true,
		"link = 'https://example.com/a b'": false, "link = 'https://'": false, "link = 'https://example.com/a%20b'": true,
	} {
		text := gathered("format = 1\nextends = 'rm2'\n[version.one]\n" + line + "\n")
		must(text.Open(nil))
		if _, err := text.OpenStrictly(nil); (err == nil) != sound {
			t.Errorf("%s gave %v", line, err)
		}
	}
}
