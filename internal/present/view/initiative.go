package view

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Initiative is what the form for rolling it offers.
type Initiative struct {
	Sides []Side
	// Owing names those whose roll the round waits for, as a command takes them.
	Owing string
	// First is where typing starts: at the first whose roll is not in, or else the very first.
	First engine.ID
}

// Side is the party or the monsters.
type Side struct {
	Name    string
	Members []Fighter
	// Who names all who have not left the fight, and Unrolled those of them who have no roll, if some others do.
	Who, Unrolled string
	// Again is true if all have a roll. Several is false where one total for the whole side would be only one character's.
	Again, Several bool
}

type Fighter struct {
	Named
	// Rolled is its initiative, or "" if that is not in.
	Rolled string
	Left   bool
}

func (t Table) Initiative() Initiative {
	state := t.state
	var form Initiative
	var owing []Named
	rolled := map[engine.ID]string{}
	if fight := FightOf(state); fight != nil {
		for _, turn := range fight.Order {
			if turn.Owed {
				owing = append(owing, Named{turn.ID, turn.Name})
			} else {
				rolled[turn.ID] = fmt.Sprint(turn.Initiative)
			}
		}
	}
	form.Owing = refsOf(owing)
	monsters := lists.Filter(state.Characters, func(c *engine.Character) bool { return c.Monster && c.State.Alive() })
	var all []Fighter
	for _, next := range []Side{sideOf("the party", state.Present(), state, rolled), sideOf("the monsters", monsters, state, rolled)} {
		if len(next.Members) > 0 {
			form.Sides, all = append(form.Sides, next), append(all, next.Members...)
		}
	}
	if len(all) > 0 {
		form.First = all[max(slices.IndexFunc(all, func(f Fighter) bool { return f.Rolled == "" && !f.Left }), 0)].ID
	}
	return form
}

func sideOf(name string, characters []*engine.Character, state *engine.State, rolled map[engine.ID]string) Side {
	shown := Side{Name: name}
	var fighting, unrolled []Named
	for _, c := range characters {
		member := Fighter{Named{c.ID, c.Name}, rolled[c.ID], state.Fight.HasLeft(c.ID)}
		shown.Members = append(shown.Members, member)
		if member.Left {
			continue
		}
		if fighting = append(fighting, member.Named); member.Rolled == "" {
			unrolled = append(unrolled, member.Named)
		}
	}
	shown.Who, shown.Again, shown.Several = refsOf(fighting), len(unrolled) == 0, len(fighting) > 1
	if len(unrolled) < len(fighting) {
		shown.Unrolled = refsOf(unrolled)
	}
	return shown
}
