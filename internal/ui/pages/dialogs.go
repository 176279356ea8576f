package pages

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// These are the GM screen's dialogs, which are fetched as they open.
func init() {
	addDialog("character", showCharacter)
	addDialog("add", showAdd)
	addDialog("files", func(v *Request, _ view.Table) (any, error) { return v.FormValue("as"), nil })
	addDialog("time", func(_ *Request, table view.Table) (any, error) { return table.TimeForm(), nil })
	addDialog("initiative", showInitiative)
	addDialog("journey", showJourney)
	addDialog("log", showLog)
}

// addDialog serves the template sheet-NAME at /table/NAME.
func addDialog(name string, show func(*Request, view.Table) (any, error)) {
	addRoute(route{pattern: "GET /table/" + name, template: "sheet-" + name, show: func(v *Request) (any, error) {
		table, err := v.Table()
		if err != nil {
			return nil, err
		}
		return show(v, table)
	}})
}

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
	why, err := ask[dispatch.Why](v, "why", sheet.ID.Ref())
	return characterDialog{sheet, why.Why, v.FormValue("about")}, err
}

// ask is Request.Ask for a question whose reply has a known type.
func ask[T dispatch.Reply](v *Request, words ...string) (T, error) {
	reply, err := v.Ask(words...)
	typed, _ := reply.(T)
	return typed, err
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
	log, err := ask[dispatch.Log](v, words...)
	return newestFirst(log.Log), err
}

func newestFirst(log view.Log) view.Log {
	log.Entries = slices.Clone(log.Entries)
	slices.Reverse(log.Entries)
	return log
}
