package pages

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

func init() {
	addRoute(route{pattern: "GET /table/initiative", template: "sheet-initiative", show: showInitiative})
}

type initiativeSheet struct {
	Sides []side
	// Owing names those whose roll the round waits for, as a command takes them.
	Owing string
	// Roll is the ruleset's own, or "".
	Roll string
	// First is where typing starts: at the first whose roll is not in, or else the very first.
	First engine.ID
}

// side is the party or the monsters.
type side struct {
	Name    string
	Members []fighter
	// Who names all who have not left the fight, and Unrolled those of them who have no roll, if some others do.
	Who, Unrolled string
	// Again is true if all have a roll.
	Again bool
}

type fighter struct {
	named
	// Rolled is its initiative, or "" if that is not in.
	Rolled string
	Left   bool
}

func showInitiative(v *Request) (any, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	var sheet initiativeSheet
	if roll := state.Book.Initiative; roll != nil {
		sheet.Roll = ruletext.Formula(state.Book, roll.Roll)
	}
	var owing []named
	rolled := map[engine.ID]string{}
	if fight := view.FightOf(state); fight != nil {
		for _, turn := range fight.Order {
			if turn.Owed {
				owing = append(owing, named{turn.ID, turn.Name})
			} else {
				rolled[turn.ID] = fmt.Sprint(turn.Initiative)
			}
		}
	}
	sheet.Owing = refsOf(owing)
	monsters := slices.DeleteFunc(slices.Clone(state.Characters), func(c *engine.Character) bool { return !c.Monster || !c.State.Alive() })
	var all []fighter
	for _, next := range []side{sideOf("the party", state.Present(), state, rolled), sideOf("the monsters", monsters, state, rolled)} {
		if len(next.Members) > 0 {
			sheet.Sides, all = append(sheet.Sides, next), append(all, next.Members...)
		}
	}
	if len(all) > 0 {
		sheet.First = all[max(slices.IndexFunc(all, func(f fighter) bool { return f.Rolled == "" && !f.Left }), 0)].ID
	}
	return sheet, nil
}

func sideOf(name string, characters []*engine.Character, state *engine.State, rolled map[engine.ID]string) side {
	shown := side{Name: name}
	var fighting, unrolled []named
	for _, c := range characters {
		member := fighter{named{c.ID, c.Name}, rolled[c.ID], state.Fight.HasLeft(c.ID)}
		shown.Members = append(shown.Members, member)
		if member.Left {
			continue
		}
		if fighting = append(fighting, member.named); member.Rolled == "" {
			unrolled = append(unrolled, member.named)
		}
	}
	shown.Who, shown.Again = refsOf(fighting), len(unrolled) == 0
	if len(unrolled) < len(fighting) {
		shown.Unrolled = refsOf(unrolled)
	}
	return shown
}

// Several is false where one total for the whole side would be only one character's.
func (s side) Several() bool { return strings.Contains(s.Who, ",") }
