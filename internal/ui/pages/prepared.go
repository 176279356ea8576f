package pages

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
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
	Found      []listedFoe
	More, All  int
	Encounters []dispatch.Encounter
	// Names are offered where a foe is typed.
	Names []string
}

type listedFoe struct {
	dispatch.Foe
	// Summary reads "Hits 52 (7d10+14) · Level 5 · Deals 2d8".
	Summary string
}

func listedFoes(book *ruleset.Book, foes []dispatch.Foe) (listed []listedFoe) {
	for _, foe := range foes {
		var parts []string
		for _, figure := range foe.Figures {
			part := phrase.Capital(view.ShortLabel(book, figure.Name)) + " " + figure.Value
			if figure.Name == book.Damage.Pool && foe.HitRoll != "" {
				part += " (" + foe.HitRoll + ")"
			}
			parts = append(parts, part)
		}
		if foe.Deals != "" {
			parts = append(parts, "Deals "+foe.Deals)
		}
		if foe.Hidden {
			parts = append(parts, "Arrives hidden")
		}
		listed = append(listed, listedFoe{foe, strings.Join(parts, " · ")})
	}
	return listed
}

func showFoes(v *Request, table view.Table) (any, error) {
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
	shown.Found = listedFoes(table.Book(), found[:min(len(found), mostListed)])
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
	shown := storyDialog{recap, table.Date(), "14 March 1492"}
	if calendar := table.Book().Calendar; calendar != nil {
		shown.Example = "1 " + calendar.Months[0] + " 1492"
	}
	return shown, err
}
