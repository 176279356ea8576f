package pages

import (
	"crypto/rand"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// These are the side pane's views of one character or several, and the dialogs for initiative and travel.

func showCharacter(v *Request, table view.Table) (any, error) { return table.Sheet(v.FormValue("id")) }
func showGroup(v *Request, table view.Table) (any, error)     { return table.Group(v.FormValue("id")) }
func showEdit(v *Request, table view.Table) (any, error)      { return table.EditForm(v.FormValue("id")) }
func showTime(v *Request, table view.Table) (any, error) {
	return table.TimeForm(v.FormValue("as")), nil
}

type effectsPanel struct {
	view.Group
	// Condition is the id of the one that the form starts with, or "".
	Condition string
}

func showEffects(v *Request, table view.Table) (any, error) {
	group, err := table.Group(v.FormValue("id"))
	return effectsPanel{group, v.FormValue("condition")}, err
}

type treatPanel struct {
	view.Sheet
	Held *view.Condition
}

func showTreat(v *Request, table view.Table) (any, error) {
	sheet, err := table.Sheet(v.FormValue("id"))
	injury := sheet.Injury(v.FormValue("injury"))
	if err == nil && injury == nil {
		err = usererror.New(usererror.NotFound, "that injury is gone")
	}
	return treatPanel{sheet, injury}, err
}

type historyPanel struct {
	view.Sheet
	Why view.Why
	Log logPanel
}

func showHistory(v *Request, table view.Table) (any, error) {
	sheet, err := table.Sheet(v.FormValue("id"))
	if err != nil {
		return nil, err
	}
	why, err := Ask[dispatch.Why](v, "why", sheet.ID.Ref())
	if err != nil {
		return nil, err
	}
	log, err := Ask[dispatch.Log](v, "log", sheet.ID.Ref(), "--last", "30")
	return historyPanel{sheet, why.Why, logPanelOf(log.Log)}, err
}

type initiativeDialog struct {
	view.Initiative
	// Phones is true if a player might enter their own roll.
	Phones bool
}

func showInitiative(v *Request, table view.Table) (any, error) {
	links, err := Ask[dispatch.Invitations](v, "invite", "--list")
	phones := slices.ContainsFunc(links.Invitations, func(link campaign.Invitation) bool { return link.Character != "" })
	return initiativeDialog{table.Initiative(), phones}, err
}

func showJourney(v *Request, table view.Table) (any, error) {
	done, err := v.Server.QueueSlowWork(v)
	if err != nil {
		return nil, err
	}
	defer done()
	return table.Journey(v.Context())
}

// rolledBlow is a monster's damage, on its way into a target's box.
type rolledBlow struct {
	// Blow has the dice, and Words what they came to. Twice is true of a critical hit's.
	Name, Blow, Words string
	Twice             bool
	Rolls             []string
}

// showRoll changes nothing: the blow is logged when it is dealt, with the numbers that it came to.
func showRoll(v *Request, table view.Table) (any, error) {
	blow := v.FormValue("blow")
	if len(strings.Fields(blow)) > limits.BlowWords {
		return nil, usererror.New(usererror.TooLarge, "that is too long for one blow: the limit is %d words", limits.BlowWords)
	}
	twice := v.FormValue("how") == "twice"
	words, rolls := table.RollBlow(blow, twice, dice.Seed(rand.Text()))
	return rolledBlow{v.FormValue("name"), blow, words, twice, rolls}, nil
}
