package pages

import (
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func init() {
	addDialog("foes", showFoes)
	addDialog("remedies", showRemedies)
	addDialog("story", showStory)
}

// mostListed keeps a large bestiary's dialog quick; its search finds the rest.
const mostListed = 12

type foesDialog struct {
	Search     string
	Found      []dispatch.Foe
	More, All  int
	Encounters []dispatch.Encounter
	// Names are offered where a foe is typed.
	Names []string
}

func showFoes(v *Request, _ view.Table) (any, error) {
	bestiary, err := ask[dispatch.Bestiary](v, "bestiary")
	if err != nil {
		return nil, err
	}
	prepared, err := ask[dispatch.Encounters](v, "encounter")
	shown := foesDialog{Search: v.FormValue("search"), Encounters: prepared.Encounters}
	for _, foe := range bestiary.Foes {
		shown.Names = append(shown.Names, foe.Name)
	}
	found := bestiary.Matching(shown.Search).Foes
	shown.Found = found[:min(len(found), mostListed)]
	shown.More, shown.All = len(found)-len(shown.Found), len(shown.Names)
	return shown, err
}

type remediesDialog struct {
	Remedies []dispatch.Remedy
	Party    []view.Member
	*ruleset.Book
}

func showRemedies(v *Request, table view.Table) (any, error) {
	listed, err := ask[dispatch.Remedies](v, "remedy")
	return remediesDialog{listed.Remedies, table.Party(), table.Book()}, err
}

type storyDialog struct {
	Recap   dispatch.Recap
	Date    string
	Example string
}

func showStory(v *Request, table view.Table) (any, error) {
	recap, err := ask[dispatch.Recap](v, "log", "--recap")
	shown := storyDialog{recap, table.Clock().Date, "14 March 1492"}
	if calendar := table.Book().Calendar; calendar != nil {
		shown.Example = "1 " + calendar.Months[0] + " 1492"
	}
	return shown, err
}
