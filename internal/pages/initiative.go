package pages

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/describe"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/view"
)

func init() {
	addRoute(route{pattern: "GET /table/initiative", template: "sheet-initiative", show: showInitiative})
}

type initiativeSheet struct {
	Sides []side
	// Rolled is by name, for those whose roll is in.
	Rolled map[string]string
	// Owing lists those whose roll is wanted, for WHO.
	Owing []string
	// Roll is the ruleset's own, or "".
	Roll string
}

// side is the party or the monsters. Who names them all in a command.
type side struct {
	Name, Who string
	Names     []string
	// Unrolled names those who are not in the order, if others of the side are.
	Unrolled string
}

func showInitiative(v *Request) (any, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	sheet := initiativeSheet{Sides: sidesOf(state), Rolled: map[string]string{}}
	if roll := state.Book.Initiative; roll != nil {
		sheet.Roll = describe.Formula(state.Book, roll.Roll)
	}
	if fight := view.FightOf(state); fight != nil {
		for _, turn := range fight.Order {
			if !turn.Owed {
				sheet.Rolled[turn.Name] = fmt.Sprint(turn.Initiative)
			} else {
				sheet.Owing = append(sheet.Owing, turn.Name)
			}
		}
	}
	for i, side := range sheet.Sides {
		unrolled := slices.DeleteFunc(slices.Clone(side.Names), func(name string) bool { return sheet.Rolled[name] != "" })
		if len(unrolled) < len(side.Names) {
			sheet.Sides[i].Unrolled = strings.Join(unrolled, ",")
		}
	}
	return sheet, nil
}

// First is where typing starts: at the first whose roll is not in, or else the very first.
func (s initiativeSheet) First() string {
	var all []string
	for _, side := range s.Sides {
		all = append(all, side.Names...)
	}
	return all[max(slices.IndexFunc(all, func(name string) bool { return s.Rolled[name] == "" }), 0)]
}

func sidesOf(state *engine.State) (sides []side) {
	if party := state.Present(); len(party) > 0 {
		sides = append(sides, side{Name: "the party", Who: engine.PartyWord, Names: engine.Names(party)})
	}
	var monsters []string
	for _, c := range state.Characters {
		if c.Monster && c.State.Alive() {
			monsters = append(monsters, c.Name)
		}
	}
	if len(monsters) > 0 {
		sides = append(sides, side{Name: "the monsters", Who: strings.Join(monsters, ","), Names: monsters})
	}
	return sides
}
