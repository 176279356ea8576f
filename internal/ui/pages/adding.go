package pages

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// These are the side pane's views for adding characters, foes, encounters and remedies.

func showAdd(v *Request, table view.Table) (any, error) {
	if id := v.FormValue("copy"); id != "" {
		return table.CopyForm(id)
	}
	return table.AddForm(false), nil
}

// mostListed keeps a large bestiary's list short; its search finds the rest.
const mostListed = 8

type foesPanel struct {
	// Pool is the label of the one that a foe's dice are rolled for.
	Search, Pool string
	Found        []dispatch.Foe
	More, All    int
	Encounters   []dispatch.Encounter
	// Own is for a foe that the bestiary lacks.
	Own view.AddForm
}

func showFoes(v *Request, table view.Table) (any, error) {
	bestiary, err := Ask[dispatch.Bestiary](v, "bestiary")
	if err != nil {
		return nil, err
	}
	prepared, err := Ask[dispatch.Encounters](v, "encounter")
	shown := foesPanel{Search: v.FormValue("search"), Encounters: prepared.Encounters, Own: table.AddForm(true), All: len(bestiary.Foes)}
	shown.Pool = table.Columns().Pool
	// The first few of hundreds would be no use to anyone.
	if found := bestiary.Matching(shown.Search).Foes; shown.Search != "" || len(found) <= mostListed {
		slices.SortStableFunc(found, func(a, b dispatch.Foe) int { return len(a.Name) - len(b.Name) })
		shown.Found = found[:min(len(found), mostListed)]
		shown.More = len(found) - len(shown.Found)
	}
	return shown, err
}

type encounterPanel struct {
	// Encounter has no name for a new one.
	dispatch.Encounter
	// Names are offered where a foe is typed.
	Names []string
}

func showEncounter(v *Request, _ view.Table) (any, error) {
	bestiary, err := Ask[dispatch.Bestiary](v, "bestiary")
	if err != nil {
		return nil, err
	}
	prepared, err := Ask[dispatch.Encounters](v, "encounter")
	return encounterPanel{
		lists.Find(prepared.Encounters, func(kept dispatch.Encounter) bool { return kept.Name == v.FormValue("name") }),
		lists.Map(bestiary.Foes, func(foe dispatch.Foe) string { return foe.Name }),
	}, err
}

type remediesPanel struct {
	Remedies []dispatch.Remedy
	Takers   []view.Member
	// Group has no members, and gives what the rules let a remedy do.
	view.Group
}

func showRemedies(v *Request, table view.Table) (any, error) {
	listed, err := Ask[dispatch.Remedies](v, "remedy")
	return remediesPanel{listed.Remedies, table.Party(), view.Group{Book: table.Book(), Blow: table.BlowForm()}}, err
}

func showFiles(v *Request, _ view.Table) (any, error) { return v.FormValue("as"), nil }
