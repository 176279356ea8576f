package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/dice"
)

// Fight is the turn order.
type Fight struct {
	// Order is highest initiative first; among equals, whoever was entered first.
	Order []Turn `json:"order"`
	// Current is "" when all that is left of the round is to end it.
	Current ID    `json:"current,omitempty"`
	Round   int64 `json:"round"`
	// Begun is false until a turn has ended, while a higher initiative can still go first.
	Begun bool `json:"begun,omitempty"`
}

type Turn struct {
	Who        ID    `json:"who"`
	Initiative int64 `json:"initiative"`
}

func (f *Fight) place(id ID) int {
	return slices.IndexFunc(f.Order, func(turn Turn) bool { return turn.Who == id })
}

// ownFight copies the fight, which earlier states share.
func (g *game) ownFight() *Fight {
	fight := Fight{Round: 1}
	if g.Fight != nil {
		fight = *g.Fight
		fight.Order = slices.Clone(fight.Order)
	}
	g.Fight = &fight
	return g.Fight
}

// standingFrom gives the first who is not down, from a place in the order, or "".
func (g *game) standingFrom(place int) ID {
	for _, turn := range g.Fight.Order[place:] {
		if g.Character(turn.Who).State == OK {
			return turn.Who
		}
	}
	return ""
}

// Initiative puts characters into the turn order, starting a fight if there is none.
type Initiative struct {
	Who    []ID
	Amount dice.Amount
}

func (a Initiative) play(g *game) error {
	fight := g.ownFight()
	err := g.each(a.Who, func(s *sheet) error {
		turn := Turn{s.ID, s.rollSigned(a.Amount)}
		fight.Order = append(slices.DeleteFunc(fight.Order, func(old Turn) bool { return old.Who == s.ID }), turn)
		s.tell("has initiative %d", turn.Initiative)
		return nil
	})
	if err != nil {
		return err
	}
	slices.SortStableFunc(fight.Order, func(a, b Turn) int { return cmp.Compare(b.Initiative, a.Initiative) })
	if !fight.Begun {
		fight.Current = g.standingFrom(0)
	}
	g.note("Order: %s.", strings.Join(names(fight.Order, func(turn Turn) string {
		return fmt.Sprintf("%s %d", g.Character(turn.Who).Name, turn.Initiative)
	}), ", "))
	g.noteTurn()
	return nil
}

// Next ends a turn and, after the last, the round.
type Next struct{}

var errNoFight = refuse("there is no fight: start one with initiative WHO AMOUNT")

func (Next) play(g *game) error {
	if g.Fight == nil {
		return errNoFight
	}
	fight := g.ownFight()
	fight.Begun = true
	if fight.Current != "" {
		fight.Current = g.standingFrom(fight.place(fight.Current) + 1)
	}
	if fight.Current == "" {
		if err := (Rounds{1}).play(g); err != nil {
			return err
		}
		fight = g.Fight
		fight.Current = g.standingFrom(0)
	}
	g.noteTurn()
	return nil
}

func (g *game) noteTurn() {
	c := g.Character(g.Fight.Current)
	switch {
	case c == nil:
		g.note("Round %d: nobody is standing.", g.Fight.Round)
	case len(c.Stuns) > 0:
		g.note("Round %d: %s's turn, stunned.", g.Fight.Round, c.Name)
	default:
		g.note("Round %d: %s's turn.", g.Fight.Round, c.Name)
	}
}

// EndFight drops the turn order and nothing else.
type EndFight struct{}

func (EndFight) play(g *game) error {
	if g.Fight == nil {
		return errNoFight
	}
	g.note("The fight is over, in round %d. Wounds stay.", g.Fight.Round)
	g.Fight = nil
	for _, c := range g.Party() {
		if c.State == Dying {
			g.note("%s is still dying.", c.Name)
		} else if c.Bleeding > 0 {
			g.note("%s is still bleeding %d a round.", c.Name, c.Bleeding)
		}
	}
	return nil
}

func (g *game) leaveFight(id ID) {
	if g.Fight == nil || g.Fight.place(id) < 0 {
		return
	}
	fight := g.ownFight()
	place := fight.place(id)
	fight.Order = slices.Delete(fight.Order, place, place+1)
	if fight.Current == id {
		fight.Current = g.standingFrom(place)
	}
	if len(fight.Order) == 0 {
		g.Fight = nil
	}
}
