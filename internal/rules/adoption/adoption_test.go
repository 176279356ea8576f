package adoption_test

import (
	"fmt"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const head = "format = 1\nextends = 'rmu@draft-3'\n"

func decision(id, status, version string) string {
	return fmt.Sprintf("[decision.%s]\ntopic = 't'\nsummary = 's'\nstatus = %q\nversion = %q\nchange.rule.hits-rest.amount = 9\n",
		id, status, version)
}

// tableOf plays one text of a house file, and finds another as the latest.
func tableOf(t *testing.T, played, was, now string, settings ...ruleset.Setting) adoption.Table {
	t.Helper()
	finder := func(text string) ruleset.Finder {
		return ruleset.Finder(builtin.Find).With(adoption.Latest, ruleset.File{Name: "house.toml", Text: head + text})
	}
	book, err := ruleset.Load(adoption.Latest+played, settings, finder(was))
	if err != nil {
		t.Fatal(err)
	}
	return adoption.Table{Playing: book, Find: finder(now)}
}

func TestWhatATablePlaysNext(t *testing.T) {
	const one, two, three = "[version.v1]\n", "[version.v1]\n[version.v2]\n", "[version.v1]\n[version.v2]\n[version.v3]\n"
	open, rejected, accepted := decision("x", "proposed", "v1"), decision("x", "rejected", "v1"), decision("x", "accepted", "v2")
	for name, each := range map[string]struct{ played, was, now, next, update string }{
		"the newest version moves on": {"", one, two, "latest", "latest@v1"},
		"a chosen version stays":      {"@v1", two, three, "latest@v1", "latest@v1"},
		"an edition stays": {"", one + "choose_if = 'c'\n", one + "choose_if = 'c'\n[version.v2]\n", "latest@v1",
			"latest@v1"},
		"a lost version":                 {"@v1", two, "[version.v9]\n", "latest", "latest"},
		"an open trial goes on":          {"+x", one + open, two + open, "latest+x", "latest@v1+x"},
		"a rejected trial ends":          {"+x", one + open, two + rejected, "latest", "latest@v1"},
		"one begun when rejected stays":  {"+x", one + rejected, two + rejected, "latest+x", "latest@v1+x"},
		"an accepted one ends once in":   {"+x", one + open, two + accepted, "latest", "latest@v1+x"},
		"a lost trial ends, and no more": {"+x+waking-recovery", one + open, one, "latest+waking-recovery", "latest+waking-recovery"},
	} {
		t.Run(name, func(t *testing.T) {
			table := tableOf(t, each.played, each.was, each.now)
			if next, update := table.Next(adoption.Latest), table.Update(); next != each.next || update != each.update {
				t.Errorf("got %s and %s, want %s and %s", next, update, each.next, each.update)
			}
		})
	}
}

func TestOnlyAChosenOptionOutlastsANewDefault(t *testing.T) {
	for want, settings := range map[string][]ruleset.Setting{"legendary": nil, "heroic": {{Name: "power_level", Value: "heroic"}}} {
		book, err := tableOf(t, "", "", "option.power_level.default = 'legendary'\n", settings...).Open(adoption.Latest, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := book.Lookup("power_level"); got.Text != want {
			t.Errorf("got %s, want %s", got.Text, want)
		}
	}
}
