package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Next ends a turn and, after the last, the round.
type Next struct {
	// Keep lets no activity lapse, but for those in the turn order.
	Keep bool
}

var errNoFight = refuse("there is no fight: start one with initiative WHO")

func (a Next) play(g *game) error {
	if g.Fight == nil {
		return errNoFight
	}
	err := a.moveOn(g)
	g.noteTurn()
	return err
}

func (a Next) moveOn(g *game) error {
	fight := g.ownFight()
	if fight.Asking {
		return g.stopAsking()
	}
	if fight.Current != "" {
		fight.Begun = true
		if err := g.closeTurn(&fight.Order[fight.index(fight.Current)]); err != nil {
			return err
		}
	}
	if err := g.passTurn(); err != nil || fight.Current != "" {
		return err
	}
	return g.newRound(a.Keep)
}

func (g *game) stopAsking() error {
	fight := g.ownFight()
	for i := range fight.Order {
		if turn := &fight.Order[i]; turn.Owed {
			turn.Owed = false
			g.note("%s keeps initiative %d.", g.Character(turn.Who).Name, turn.Initiative)
		}
	}
	fight.Asking = false
	return g.offerTurn()
}

func (g *game) newRound(keep bool) error {
	fight := g.ownFight()
	// A turn that its holder left in the middle of ends with the round.
	for _, turns := range [][]Turn{fight.Order, fight.Left} {
		for i := range turns {
			if !turns[i].Opened {
				continue
			}
			if err := g.closeTurn(&turns[i]); err != nil {
				return err
			}
		}
	}
	if keep {
		// Whoever takes turns has stopped resting, whatever the others do.
		fighters := slices.DeleteFunc(g.everyone(), func(id ID) bool { return fight.index(id) < 0 })
		if err := g.each(fighters, func(s *sheet) error { s.endTimedActivity(); return nil }); err != nil {
			return err
		}
	}
	g.takingTurns = true
	err := Rounds{1, keep}.play(g)
	g.takingTurns = false
	if err != nil {
		return err
	}
	reroll := g.Book.Reroll()
	fight.Begun, fight.Asking = false, reroll == ruleset.RerollAsk
	for i, turn := range fight.Left {
		fight.Left[i] = Turn{Who: turn.Who}
	}
	var living []ID
	for i, turn := range fight.Order {
		c := g.Character(turn.Who)
		fight.Order[i] = Turn{Who: turn.Who, Initiative: turn.Initiative, Fraction: turn.Fraction, Owed: fight.Asking && g.TakesTurns(c)}
		if c.State.Alive() {
			living = append(living, turn.Who)
		}
	}
	if fight.Asking {
		return nil
	}
	if reroll == ruleset.RerollAuto {
		if err := RollInitiative(living).roll(g); err != nil {
			return err
		}
		g.noteOrder()
	}
	return g.offerTurn()
}

// EndFight drops the turn order. With Clear it also removes the monsters that will not get up.
type EndFight struct{ Clear bool }

func (a EndFight) play(g *game) error {
	switch {
	case g.Fight != nil:
		g.note("The fight is over, in round %d. Wounds stay.", g.Fight.Round)
	case !a.Clear:
		return errNoFight
	}
	g.Fight = nil
	for _, c := range g.Party() {
		if c.State == Dying {
			g.note("%s is still dying.", c.Name)
		} else if c.Bleeding() > 0 {
			g.note("%s is still bleeding %d a round.", c.Name, c.Bleeding())
		}
	}
	if !a.Clear {
		return nil
	}
	var fallen []ID
	for _, c := range g.Characters {
		if !c.Monster || c.State == OK {
			continue
		}
		why, err := g.whyNotCleared(c)
		if err != nil {
			return err
		}
		if why == "" {
			fallen = append(fallen, c.ID)
		} else {
			g.note("%s stays: it %s.", c.Name, why)
		}
	}
	if len(fallen) == 0 {
		g.note("There are no fallen monsters to clear away.")
	}
	return Remove{fallen}.play(g)
}

// whyNotCleared says why a monster that is down is not cleared away, or gives "".
func (g *game) whyNotCleared(c *Character) (string, error) {
	trial, err := g.Trial(c.ID, "clearing")
	if err != nil {
		return "", err
	}
	s := trial.sheet
	if c.Spared {
		return "was spared", nil
	}
	if c.State.Alive() && (c.Subdued || s.diesWhenFelled(happening{})) {
		return "was subdued", nil
	}
	for range dangerHorizon {
		hits, rounds := s.hits(), s.triggersLive()
		s.passRound()
		if s.State == OK {
			return "will get up by regenerating", s.err
		}
		if s.err != nil || (s.hits() <= hits && !rounds) {
			break
		}
	}
	if !s.regenerates || s.err != nil {
		return "", s.err
	}
	// One whose regeneration has run dry gets it back by lying there.
	start := s.now()
	if err := trial.Pass(gametime.Year, func() bool { return s.State != OK }); err != nil || s.State != OK {
		return "", err
	}
	return "will get up in about " + (s.now() - start).String(), nil
}

// Spare keeps a monster alive where the rules would have it die as it falls. One that has just died of that is unconscious instead.
type Spare struct{ Who []ID }

func (a Spare) play(g *game) error {
	return g.each(a.Who, func(s *sheet) error {
		if !s.Monster {
			return refuse("%s is in the party: only a monster can be spared", s.Name)
		}
		if s.State == Destroyed {
			return s.needLife("be spared")
		}
		s.Spared = true
		if s.State == OK {
			s.tell("will be spared when it falls, and live or die by the same rules as the party")
			return nil
		}
		s.tell("is spared")
		if s.State == Dead && s.death.crossedBy(s.hits()) {
			return onlyAfter(s.Name+" is too badly hurt to be spared", reviving(s.Name))
		}
		if s.State == Dead {
			state := Unconscious
			if s.dying.crossedBy(s.hits()) {
				state = Dying
			}
			s.become(state, happening{})
			s.settle(happening{})
		}
		return nil
	})
}
