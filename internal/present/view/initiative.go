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
	// Round is 0 before the fight.
	Round int64
	// ByRules is true under rules that have a roll.
	ByRules bool
	// First is where typing starts: at the first whose roll is not in, or else the very first.
	First engine.ID
}

// Side is the party or the foes.
type Side struct {
	Name     string
	Monsters bool
	Members  []Fighter
	// Who names all who have not left the fight, and Unrolled those of them who have no roll.
	Who, Unrolled string
	// Several is false where one roll for the whole side would be only one character's.
	Several bool
}

type Fighter struct {
	Named
	// Rolled is its initiative, or "" if that is not in.
	Rolled string
	Left   bool
	// Dice and Bonus are the two parts of the rules' roll, and are "" where that cannot be worked out. Bonus reads "+3".
	Dice, Bonus string
}

func (t Table) Initiative() Initiative {
	state := t.state
	form := Initiative{ByRules: state.Book.Initiative != nil}
	rolled := map[engine.ID]string{}
	if fight := state.Fight; fight != nil {
		form.Round = fight.Round
		for _, turn := range fight.Order {
			if !turn.Owed {
				rolled[turn.Who] = fmt.Sprint(turn.Initiative)
			}
		}
	}
	foes := sideOf("foes", lists.Filter(state.Characters, func(c *engine.Character) bool { return c.Monster }), state, rolled)
	foes.Monsters = true
	var all []Fighter
	for _, next := range []Side{sideOf("party", state.Present(), state, rolled), foes} {
		if len(next.Members) > 0 {
			form.Sides, all = append(form.Sides, next), append(all, next.Members...)
		}
	}
	if len(all) > 0 {
		form.First = all[max(slices.IndexFunc(all, func(f Fighter) bool { return f.Rolled == "" && !f.Left }), 0)].ID
	}
	return form
}

func (form Initiative) HasFoes() bool {
	return slices.ContainsFunc(form.Sides, func(side Side) bool { return side.Monsters })
}

func sideOf(name string, characters []*engine.Character, state *engine.State, rolled map[engine.ID]string) Side {
	shown := Side{Name: name}
	var fighting, unrolled []Named
	for _, c := range lists.Filter(characters, func(c *engine.Character) bool { return c.State.Alive() }) {
		member := Fighter{Named: Named{c.ID, c.Name}, Rolled: rolled[c.ID], Left: state.Fight.HasLeft(c.ID)}
		// A stat that is lacking is told of when the roll is made.
		if state.Book.Initiative != nil {
			if thrown, added, err := state.InitiativeDice(c); err == nil {
				member.Dice, member.Bonus = thrown.String(), Signed(added.Floor().Whole())
			}
		}
		shown.Members = append(shown.Members, member)
		if member.Left {
			continue
		}
		if fighting = append(fighting, member.Named); member.Rolled == "" {
			unrolled = append(unrolled, member.Named)
		}
	}
	shown.Who, shown.Unrolled, shown.Several = refsOf(fighting), refsOf(unrolled), len(fighting) > 1
	return shown
}
