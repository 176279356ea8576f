package pages

import (
	"cmp"
	"slices"
	"sync"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// rulesPage is one of the tabs under Rules: exactly one of its pointers is set.
type rulesPage struct {
	// Tabs is empty for a player.
	Tabs      []link
	Reference *referenceTab
	Decisions *decisionsTab
	Change    *changeTab
	House     *houseTab
	Editor    *editorTab
}

func (v *Request) rulesTabs() []link {
	if !v.IsGM() {
		return nil
	}
	tab := func(title, path string) link { return link{title, path, path == v.URL.Path} }
	return []link{
		tab("Our rules", "/rules"), tab("House rules", "/rules/house"), tab("Options and editions", "/rules/change"),
		tab("Decisions", "/rules/decisions"), tab("Editor", "/rules/editor"),
	}
}

// rulesetMenu is a choice among the campaign's own rules, whose name is "", their other versions, and the built-in ones.
type rulesetMenu struct {
	Field, Label, Chosen string
	Books                []ruleset.Naming
}

var builtinNames = sync.OnceValue(func() (names []ruleset.Naming) {
	// The tests open every built-in ruleset.
	games, _ := builtin.Games()
	for _, game := range games {
		for _, book := range game.Books() {
			names = append(names, ruleset.Naming{ID: book.ID, Label: book.Name})
		}
	}
	return names
})

// menuOf also offers whatever a link asked for, such as a proposal.
func (v *Request) menuOf(field, label string) rulesetMenu {
	menu := rulesetMenu{Field: field, Label: label, Chosen: v.FormValue(field)}
	if table, err := v.Table(); err == nil && !table.Book().Text[0].Builtin {
		own := table.Book().Lineage[0]
		for _, version := range own.Versions {
			name := cmp.Or(own.Name, own.File) + ", " + cmp.Or(version.Name, version.ID)
			menu.Books = append(menu.Books, ruleset.Naming{ID: "@" + version.ID, Label: name})
		}
	}
	menu.Books = append(menu.Books, builtinNames()...)
	if menu.Chosen != "" && !slices.Contains(ruleset.IDs(menu.Books), menu.Chosen) {
		menu.Books = append(menu.Books, ruleset.Naming{ID: menu.Chosen, Label: menu.Chosen})
	}
	return menu
}

// name labels what a link asked for, once its rules are open.
func (m *rulesetMenu) name(label string) {
	if last := &m.Books[len(m.Books)-1]; last.Label == m.Chosen {
		last.Label = label
	}
}

// after puts the chosen name, if there is one, after a command's words.
func (m rulesetMenu) after(words ...string) []string {
	return append(words, lists.NonZero(m.Chosen)...)
}

type referenceTab struct {
	dispatch.Reference
	Menu rulesetMenu
}

func showReference(v *Request) (any, error) {
	menu := v.menuOf("ruleset", "Ruleset")
	reference, err := Ask[dispatch.Reference](v, menu.after("rules", "show")...)
	return rulesPage{Tabs: v.rulesTabs(), Reference: &referenceTab{reference, menu}}, err
}

type decisionsTab struct {
	ruletext.Tracker
	ruletext.Filter
	Menu     rulesetMenu
	Statuses []ruleset.Status
	// Played is true if the campaign plays one of the versions.
	Played bool
	// Deciding is nil for rules that are not the campaign's.
	Deciding *deciding
}

func showDecisions(v *Request) (any, error) {
	tab := &decisionsTab{Menu: v.menuOf("ruleset", "Ruleset"), Statuses: ruleset.Statuses}
	tab.Filter = ruletext.Filter{Topic: v.FormValue("topic"), Status: v.FormValue("status"), Since: v.FormValue("since")}
	words := tab.Menu.after("rules", "log", "--topic="+tab.Topic, "--status="+tab.Status, "--since="+tab.Since)
	log, err := Ask[dispatch.Tracker](v, words...)
	if err == nil && tab.Menu.Chosen == "" {
		tab.Deciding, err = v.deciding()
	}
	tab.Tracker, tab.Played = log.Tracker, slices.ContainsFunc(log.Versions, func(version ruletext.Version) bool { return version.Ours })
	return rulesPage{Tabs: v.rulesTabs(), Decisions: tab}, err
}

// MayDecide reports whether a decision is the table's own, and not yet part of a version.
func (tab *decisionsTab) MayDecide(d ruletext.Decision) bool {
	return tab.Deciding != nil && d.Ruleset == tab.Deciding.File && d.Status != ruleset.Accepted
}

// notices stay on the GM's pages until dismissed, since no GET changes anything. A fault in them spoils no page.
func (v *Request) notices() (notices []campaign.Notice) {
	if c, err := v.Campaign(); err == nil && v.IsGM() && !v.Server.Served().Sample {
		notices, _ = c.Notices(v.Context())
	}
	return notices
}

func dismissNotices(v *Request) (any, error) {
	c, err := v.Campaign()
	if err == nil {
		err = c.KeepRules(v.Context())
	}
	return []campaign.Notice{}, err
}

// ourRules gives the rules in play, and the house rules that the campaign played before them, if any.
func (v *Request) ourRules() (playing *ruleset.Book, earlier ruleset.File, err error) {
	earlier, err = read(v, func(r Moment) (ruleset.File, error) {
		playing = r.Table().Book()
		return r.EarlierHouseRules(), nil
	})
	return playing, earlier, err
}
