package pages

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// These are the GM screen's dialogs, which are fetched as they open.
func init() {
	showImportMode := func(v *Request) (any, error) { return v.FormValue("as"), nil }
	addRoute(route{pattern: "GET /table/character", template: "sheet-character", show: showCharacter})
	addRoute(route{pattern: "GET /table/add", template: "sheet-add", show: showAdd})
	addRoute(route{pattern: "GET /table/files", template: "sheet-files", show: showImportMode})
	addRoute(route{pattern: "GET /table/log", template: "sheet-log", show: showLog})
}

// characterSheet has a form for everything that can be done to one character.
type characterSheet struct {
	cardView
	State      *engine.State
	Kinds      []string
	Fields     statForm
	Weaknesses []string
	Why        view.Why
	// tapped is the text of the injury from which the sheet was opened, or "".
	tapped string
}

func (v *Request) character(state *engine.State, parameter string) (*engine.Character, error) {
	if c := state.Character(engine.ID(v.FormValue(parameter))); c != nil {
		return c, nil
	}
	return nil, usererror.New(usererror.NotFound, "that character is no longer in the campaign: close this and look again")
}

func showCharacter(v *Request) (any, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	c, err := v.character(state, "id")
	if err != nil {
		return nil, err
	}
	f, err := gmCardOf(state, c).View()
	if err != nil {
		return nil, err
	}
	standing, err := state.Standing(c)
	if err != nil {
		return nil, err
	}
	reply, err := v.Ask("why", c.ID.Ref())
	why, _ := reply.(dispatch.Why)
	return characterSheet{f, state, state.Kinds(), statFormOf(state.Book, c), standing.Weaknesses, why.Why, v.FormValue("about")}, err
}

type addSheet struct {
	Name            string
	Monster, Hidden bool
	Fields          statForm
}

func showAdd(v *Request) (any, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	if v.FormValue("copy") == "" {
		blank := addSheet{Monster: v.FormValue("monster") != "", Fields: statFormOf(state.Book, &engine.Character{})}
		if !blank.Monster {
			blank.Fields = blank.Fields.markNeeded(state.Book)
		}
		return blank, nil
	}
	c, err := v.character(state, "copy")
	if err != nil {
		return nil, err
	}
	return addSheet{nextName(state, c.Name), c.Monster, c.Hidden, statFormOf(state.Book, c)}, nil
}

// nextName makes Orc-4 of Orc-1, if there are three.
func nextName(state *engine.State, name string) string {
	for n := 2; ; n++ {
		next := fmt.Sprintf("%s-%d", view.Stem(name), n)
		if !slices.ContainsFunc(state.Characters, func(c *engine.Character) bool { return engine.Fold(c.Name) == engine.Fold(next) }) {
			return next
		}
	}
}

const sheetLogLength = 300

func showLog(v *Request) (any, error) {
	var log view.Log
	err := v.Read(func(r *campaign.Reading) (err error) {
		log, err = r.Log(engine.ID(v.FormValue("id")), sheetLogLength)
		log = newestFirst(log, r.State.Book)
		return err
	})
	return log, err
}

func newestFirst(log view.Log, book *ruleset.Book) view.Log {
	turned := view.Log{More: log.More}
	for _, entry := range slices.Backward(log.Entries) {
		turned.Entries = append(turned.Entries, entry.Labelled(book))
	}
	return turned
}

// ailment is an injury or a lost limb in a list. Word is what a command calls it.
type ailment struct {
	Word, Text     string
	Injury, Tapped bool
}

func (s characterSheet) Ailments() (all []ailment) {
	for _, remark := range s.Character.Remarks() {
		if !remark.Treatable() {
			continue
		}
		held := remark.Condition
		all = append(all, ailment{held.ID.Ref(), held.Text, held.Kind == engine.Injured, held.Text == s.tapped})
	}
	return all
}

// Boostable lists what a boost can raise.
func (s characterSheet) Boostable() []ruleset.Naming {
	var all []ruleset.Naming
	for _, pool := range s.Gauges {
		all = append(all, ruleset.Naming{ID: pool.Name, Label: pool.Label})
	}
	for _, stat := range s.State.Book.Stats {
		if stat.Type.Numeric() && s.State.Book.Uses(stat.ID) {
			all = append(all, stat.Naming)
		}
	}
	return all
}

// Uses is what the character can use, on anyone.
func (s characterSheet) Uses() (uses, error) {
	others := slices.DeleteFunc(slices.Clone(s.State.Characters), func(c *engine.Character) bool { return c.ID == s.ID })
	return usesOf(s.State, s.State.Character(s.ID), s.Offers, others)
}

// Markable leaves out the ruleset's bookkeeping.
func (s characterSheet) Markable() []*ruleset.Condition {
	return slices.DeleteFunc(slices.Clone(s.State.Book.Conditions), func(c *ruleset.Condition) bool { return c.Quiet })
}

func (s characterSheet) InOrder() bool {
	fight := view.FightOf(s.State)
	return fight != nil && slices.ContainsFunc(fight.Order, func(turn view.Turn) bool { return turn.ID == s.ID })
}

// Criticals is true of rules that treat a critical hit apart.
func (s characterSheet) Criticals() bool {
	return slices.ContainsFunc(s.State.Book.Acting(), func(f *formula.Formula) bool { return f.Reads(ruleset.NameCritical) })
}
