package pages

import (
	"fmt"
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
	// Rolled is by name, for those already in the order.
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
			sheet.Rolled[turn.Name] = fmt.Sprint(turn.Initiative)
			if turn.Owed {
				sheet.Owing = append(sheet.Owing, turn.Name)
			}
		}
	}
	return sheet, nil
}

func sidesOf(state *engine.State) (sides []side) {
	if party := state.Present(); len(party) > 0 {
		sides = append(sides, side{"the party", engine.PartyWord, engine.Names(party)})
	}
	var monsters []string
	for _, c := range state.Characters {
		if c.Monster && c.State.Alive() {
			monsters = append(monsters, c.Name)
		}
	}
	if len(monsters) > 0 {
		sides = append(sides, side{"the monsters", strings.Join(monsters, ","), monsters})
	}
	return sides
}
