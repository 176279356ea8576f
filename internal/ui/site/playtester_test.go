package site_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/ui/site"
)

func house(t *testing.T, name, text string) string {
	return put(t, filepath.Join(t.TempDir(), name), "format = 1\n"+text)
}

func TestThePublishedFilePlaysByTheOptionsThatTheSiteShows(t *testing.T) {
	const onRMU = "extends = 'rmu@core'\n"
	for name, ruleName := range map[string]string{
		"built in":           "rmu@core",
		"inherited":          house(t, "rmu.toml", onRMU),
		"relabelled":         house(t, "rmu.toml", onRMU+"option.power_level = {label = 'power'}\n"),
		"set in the version": house(t, "rmu.toml", onRMU+"[version.a]\n[version.b.option.power_level]\ndefault = 'heroic'\n"),
	} {
		t.Run(name, func(t *testing.T) {
			designer := must(load(ruleName).With([]ruleset.Setting{{Name: "power_level", Value: "legendary"}}))
			saved := put(t, filepath.Join(t.TempDir(), "saved.toml"), fileOf(must(site.New(t.Context(), designer)), "rmu.toml"))
			playtester := must(adoption.Table{Playing: load("rmu@core"), Find: files.Folder("").FindRules}.Open(saved, nil))
			if level := must(playtester.Lookup("power_level")).Text; level != "legendary" {
				t.Errorf("the playtester plays %s", level)
			}
		})
	}
}

func TestTheBeforeFigureHasTheOldDefault(t *testing.T) {
	book := load(house(t, "house.toml", "extends = 'rmu@draft-3'\noption.power_level.default = 'legendary'\n"))
	if !slices.ContainsFunc(ruletext.NewReference(book, ruletext.GM).Differences, func(d ruletext.Difference) bool {
		return strings.Contains(d.From, "10%") && strings.Contains(d.To, "20%")
	}) {
		t.Error("the reference does not say that 10% became 20%")
	}
}

func TestAFeedsIDIsItsOwnAndOutlastsANewName(t *testing.T) {
	const head = "extends = 'rm2'\nname = 'Our house rules'\n"
	idOf := func(path string) string {
		return feedOf(must(site.Publish(t.Context(), load(path), t.TempDir()))).Items[0].GUID
	}
	path := house(t, "house.toml", head+"rule.hits-rest.amount = 2\n")
	unsaved, first := siteOf(t, path), idOf(path)
	if idOf(house(t, "house.toml", head+"rule.hits-rest.amount = 3\n")) == first {
		t.Error("two unrelated rulesets have one id")
	}
	if !slices.EqualFunc(unsaved, siteOf(t, path), func(a, b site.File) bool { return slices.Equal(a.Content, b.Content) }) {
		t.Error("storing the id changed the site")
	}
	renamed := strings.Replace(string(must(os.ReadFile(path))), "Our house rules", "Embers", 1)
	if idOf(put(t, filepath.Join(t.TempDir(), "embers.toml"), renamed)) != first {
		t.Error("a new name changed the id")
	}
}

func TestDecisionsOfLaterVersionsAreNotShownAsInPlay(t *testing.T) {
	const later = `id="hits-in-core`
	if page := fileOf(siteOf(t, house(t, "a.toml", "extends = 'rmu@draft-2'\n")), "decisions.html"); strings.Contains(page, later) {
		t.Error("house rules on the second draft list a decision of Core Law")
	}
	inPlay, notInPlay, _ := strings.Cut(fileOf(siteOf(t, "rmu@draft-2"), "decisions.html"), "Accepted for later versions")
	if strings.Contains(inPlay, later) || !strings.Contains(notInPlay, later) {
		t.Error("the second draft does not set a decision of Core Law apart")
	}
}

func TestTryItNamesOnlyTodaysVersion(t *testing.T) {
	page := fileOf(siteOf(t, drafts), "decisions.html")
	if strings.Contains(page, "@alpha&#43;") || !strings.Contains(page, "@beta&#43;faster-hits") {
		t.Errorf("the page is %s", page)
	}
}

func TestNoFileHasANameThatWindowsReserves(t *testing.T) {
	book := load(house(t, "house.toml", "extends = 'rm2'\n"))
	book.Text[0].Name = "Aux!.toml"
	if names := must(site.New(t.Context(), book)).Names(); !slices.Contains(names, "Aux-rules.toml") {
		t.Errorf("the site has %v", names)
	}
}
