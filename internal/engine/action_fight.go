package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/dice"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// Initiative puts characters into the turn order, starting a fight if there is none.
type Initiative struct {
	Who []ID
	// Amount is nil for the ruleset's own roll.
	Amount *dice.Amount
	// Rolled is the total of the dice as they fell at the table, or nil.
	Rolled *int64
}

func (a Initiative) play(g *game) error {
	fight := g.ownFight()
	holder := fight.Current
	if err := a.roll(g); err != nil {
		return err
	}
	var err error
	first := slices.IndexFunc(fight.Order, g.isWaiting)
	switch {
	case fight.Asking:
	case !fight.Begun:
		for i := range fight.Order {
			fight.Order[i].Acted = false
		}
		err = g.offerTurn()
	case holder == "":
		err = g.offerTurn()
	case slices.Contains(a.Who, holder) && first >= 0 && fight.Order[first].Initiative > fight.Order[fight.index(holder)].Initiative:
		g.note("%s delays.", g.Character(holder).Name)
		err = g.offerTurn()
	}
	g.noteOrder()
	g.noteTurn()
	return err
}

func (a Initiative) roll(g *game) error {
	if a.Amount == nil && g.Book.Initiative == nil {
		return refusal.New(refusal.Usage,
			"this campaign's copy of %s has no initiative roll: give an amount, such as 2d10, or adopt latest", g.Book.ID)
	}
	fight := g.ownFight()
	var newcomers []ID
	err := g.each(a.Who, func(s *sheet) error {
		turn := Turn{Who: s.ID}
		isTheirs := func(old Turn) bool { return old.Who == s.ID }
		known := slices.Concat(fight.Order, fight.Left)
		if i := slices.IndexFunc(known, isTheirs); i >= 0 {
			turn = known[i]
		}
		if fight.index(s.ID) < 0 {
			newcomers = append(newcomers, s.ID)
		}
		turn.Initiative, turn.Owed = a.rollFor(s), false
		fight.Order = append(slices.DeleteFunc(fight.Order, isTheirs), turn)
		fight.Left = slices.DeleteFunc(fight.Left, isTheirs)
		s.raise(event{on: rules.OnInitiative})
		s.react()
		return nil
	})
	if err != nil {
		return err
	}
	slices.SortStableFunc(fight.Order, func(a, b Turn) int { return cmp.Compare(b.Initiative, a.Initiative) })
	// One who joins above the present turn waits for the next round.
	for _, id := range newcomers {
		if i := fight.index(id); fight.Begun && (fight.Current == "" || i < fight.index(fight.Current)) {
			fight.Order[i].Acted = true
		}
	}
	return nil
}

func (a Initiative) rollFor(s *sheet) int64 {
	m := &moment{who: s, rolled: a.Rolled}
	var total worked
	how := ""
	if a.Amount != nil {
		total = s.workAmount(*a.Amount, m)
	} else {
		total = s.work("initiative", s.book.Initiative.Roll, m)
	}
	if m.rolled != nil {
		s.fail(errNothingRolled)
	}
	if fell := total.onTheDice(); len(total.rolls) > 0 && fell != total.Whole() {
		how = fmt.Sprintf(" (%d on the dice, %+d)", fell, total.Whole()-fell)
	}
	s.tell("has initiative %d%s", total.Whole(), how)
	return total.Whole()
}

func (g *game) noteOrder() {
	g.note("Order: %s.", strings.Join(names(g.Fight.Order, func(turn Turn) string {
		return fmt.Sprintf("%s %d", g.Character(turn.Who).Name, turn.Initiative)
	}), ", "))
}

// Leave takes characters out of the turn order. They stay in the campaign.
type Leave struct{ Who []ID }

func (a Leave) play(g *game) error {
	if g.Fight == nil {
		return errNoFight
	}
	err := g.each(a.Who, func(s *sheet) error {
		s.tell("is out of the turn order")
		return nil
	})
	return cmp.Or(err, g.leaveFight(a.Who))
}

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
	for i := range fight.Left {
		if g.Character(fight.Left[i].Who) == nil {
			continue
		}
		if err := g.closeTurn(&fight.Left[i]); err != nil {
			return err
		}
	}
	if keep {
		// Whoever takes turns has stopped resting, whatever the others do.
		fighters := slices.DeleteFunc(g.everyone(), func(id ID) bool { return fight.index(id) < 0 })
		if err := g.each(fighters, func(s *sheet) error { s.lapse(); return nil }); err != nil {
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
	fight.Begun, fight.Left, fight.Asking = false, nil, reroll == rules.RerollAsk
	var living []ID
	for i, turn := range fight.Order {
		c := g.Character(turn.Who)
		fight.Order[i] = Turn{Who: turn.Who, Initiative: turn.Initiative, Owed: fight.Asking && g.TakesTurns(c)}
		if c.State.Alive() {
			living = append(living, turn.Who)
		}
	}
	if fight.Asking {
		return nil
	}
	if reroll == rules.RerollAuto {
		if err := (Initiative{Who: living}).roll(g); err != nil {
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
	return "", s.err
}
