package web

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/view"
)

// These are the GM screen's dialogs, which are fetched as they open.
func init() {
	showState := func(v *visit) (any, error) { return v.state() }
	addRoute(route{pattern: "GET /table/character", template: "sheet-character", show: showCharacter})
	addRoute(route{pattern: "GET /table/add", template: "sheet-add", show: showAdd})
	addRoute(route{pattern: "GET /table/initiative", template: "sheet-initiative", show: showInitiative})
	addRoute(route{pattern: "GET /table/time", template: "sheet-time", show: showState})
	addRoute(route{pattern: "GET /table/files", template: "sheet-files", show: showState})
	addRoute(route{pattern: "GET /table/log", template: "sheet-log", show: showLog})
}

// characterSheet has a form for everything that can be done to one character.
type characterSheet struct {
	face
	State      *engine.State
	Kinds      []string
	Fields     statForm
	Weaknesses []string
	Why        view.Why
}

func (v *visit) character(state *engine.State, parameter string) (*engine.Character, error) {
	if c := state.Character(engine.ID(v.FormValue(parameter))); c != nil {
		return c, nil
	}
	return nil, refusal.New(refusal.NotFound, "that character is no longer in the campaign: close this and look again")
}

func showCharacter(v *visit) (any, error) {
	state, err := v.state()
	if err != nil {
		return nil, err
	}
	c, err := v.character(state, "id")
	if err != nil {
		return nil, err
	}
	f, err := card{state: state.Only(c)}.Face()
	if err != nil {
		return nil, err
	}
	standing, err := state.Standing(c)
	if err != nil {
		return nil, err
	}
	reply, err := v.ask("why", c.Name)
	why, _ := reply.(console.Why)
	return characterSheet{f, state, state.Kinds(), statFormOf(state.Book, c), standing.Weaknesses, why.Why}, err
}

type addSheet struct {
	Name            string
	Monster, Hidden bool
	Fields          statForm
}

func showAdd(v *visit) (any, error) {
	state, err := v.state()
	if err != nil {
		return nil, err
	}
	if v.FormValue("copy") == "" {
		return addSheet{Monster: v.FormValue("monster") != "", Fields: statFormOf(state.Book, &engine.Character{})}, nil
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

type initiativeSheet struct {
	Party, Monsters []string
	// Rolled is by name, for those already in the order.
	Rolled map[string]string
}

func showInitiative(v *visit) (any, error) {
	state, err := v.state()
	if err != nil {
		return nil, err
	}
	sheet := initiativeSheet{Party: engine.Names(state.Party()), Rolled: map[string]string{}}
	for _, c := range state.Characters {
		if c.Monster && c.State.Alive() {
			sheet.Monsters = append(sheet.Monsters, c.Name)
		}
	}
	if fight := view.FightOf(state); fight != nil {
		for _, turn := range fight.Order {
			sheet.Rolled[turn.Name] = fmt.Sprint(turn.Initiative)
		}
	}
	return sheet, nil
}

const sheetLogLength = 300

func showLog(v *visit) (any, error) {
	var log view.Log
	err := v.read(func(r *campaign.Reading) (err error) {
		log, err = r.Log(engine.ID(v.FormValue("id")), sheetLogLength)
		return err
	})
	slices.Reverse(log.Entries)
	return log, err
}

// Boostable lists what a boost can raise.
func (s characterSheet) Boostable() []rules.Naming {
	var all []rules.Naming
	for _, pool := range s.Gauges {
		all = append(all, rules.Naming{ID: pool.Name, Label: pool.Label})
	}
	for _, stat := range s.State.Book.Stats {
		if stat.Type.Numeric() && s.State.Book.Uses(stat.ID) {
			all = append(all, stat.Naming)
		}
	}
	return all
}
