package pages

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

type characterDialog struct {
	view.Sheet
	Why view.Why
	// Tapped is the text of the injury from which the dialog was opened, or "".
	Tapped string
}

func showCharacter(v *Request, table view.Table) (any, error) {
	sheet, err := table.Sheet(v.FormValue("id"))
	if err != nil {
		return nil, err
	}
	why, err := Ask[dispatch.Why](v, "why", sheet.ID.Ref())
	return characterDialog{sheet, why.Why, v.FormValue("about")}, err
}

func showAdd(v *Request, table view.Table) (any, error) {
	if id := v.FormValue("copy"); id != "" {
		return table.CopyForm(id)
	}
	return table.AddForm(v.FormValue("monster") != ""), nil
}

type initiativeDialog struct {
	view.Initiative
	// Roll is the ruleset's own, or "".
	Roll string
}

func showInitiative(_ *Request, table view.Table) (any, error) {
	shown := initiativeDialog{Initiative: table.Initiative()}
	if rule := table.Book().Initiative; rule != nil {
		shown.Roll = ruletext.Formula(table.Book(), rule.Roll)
	}
	return shown, nil
}

func showJourney(v *Request, table view.Table) (any, error) {
	done, err := v.Server.QueueSlowWork(v)
	if err != nil {
		return nil, err
	}
	defer done()
	return table.Journey(v.Context())
}

func showLog(v *Request, table view.Table) (any, error) {
	words := []string{"log", "--last", "300"}
	if id := v.FormValue("id"); id != "" {
		who, err := table.Find(id)
		if err != nil {
			return nil, err
		}
		words = append(words, who.ID.Ref())
	}
	log, err := Ask[dispatch.Log](v, words...)
	return newestFirst(log.Log), err
}

func newestFirst(log view.Log) view.Log {
	log.Entries = slices.Clone(log.Entries)
	slices.Reverse(log.Entries)
	return log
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
	bestiary, err := Ask[dispatch.Bestiary](v, "bestiary")
	if err != nil {
		return nil, err
	}
	prepared, err := Ask[dispatch.Encounters](v, "encounter")
	shown := foesDialog{Search: v.FormValue("search"), Encounters: prepared.Encounters}
	shown.Names = lists.Map(bestiary.Foes, func(foe dispatch.Foe) string { return foe.Name })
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
	listed, err := Ask[dispatch.Remedies](v, "remedy")
	return remediesDialog{listed.Remedies, table.Party(), table.Book()}, err
}

type storyDialog struct {
	Recap   dispatch.Recap
	Date    string
	Example string
}

func showStory(v *Request, table view.Table) (any, error) {
	recap, err := Ask[dispatch.Recap](v, "log", "--recap")
	shown := storyDialog{recap, table.Clock().Date, "14 March 1492"}
	if calendar := table.Book().Calendar; calendar != nil {
		shown.Example = "1 " + calendar.Months[0] + " 1492"
	}
	return shown, err
}
