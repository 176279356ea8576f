package engine

import (
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Next ends a turn and, after the last, the round.
type Next struct {
	// Keep ends no timed activity, except for those in the turn order.
	Keep bool
}

var errNoFight = refusal("there is no fight: start one with initiative WHO")

func (a Next) play(g *game) {
	if g.Fight == nil {
		fail(errNoFight)
	}
	if g.Fight.Lull = false; g.Fight.Asking {
		g.stopAsking()
	} else {
		g.finishTurn(a.Keep)
	}
	g.noteTurn()
}

func (g *game) finishTurn(keep bool) {
	fight := g.Fight
	if fight.Current != "" {
		fight.Begun = true
		g.closeTurn(&fight.Order[fight.index(fight.Current)])
	}
	if g.passTurn(); fight.Current == "" {
		g.newRound(keep)
	}
}

func (g *game) stopAsking() {
	for i := range g.Fight.Order {
		if turn := &g.Fight.Order[i]; turn.Owed {
			turn.Owed = false
			g.note(Fact{Kind: "initiative_kept", Name: g.Character(turn.Who).Name, N: turn.Initiative})
		}
	}
	g.Fight.Asking = false
	g.offerTurn()
}

func (g *game) newRound(keep bool) {
	fight := g.Fight
	// A turn that its holder left in the middle of ends with the round.
	for _, turns := range [][]Turn{fight.Order, fight.Left} {
		for i := range turns {
			if turns[i].Opened {
				g.closeTurn(&turns[i])
			}
		}
	}
	if keep {
		// Whoever takes turns has stopped resting, whatever the others do.
		g.each(g.where(func(c *Character) bool { return fight.index(c.ID) >= 0 }), (*sheet).endTimedActivity)
	}
	g.takingTurns = true
	Rounds{1, keep}.play(g)
	g.takingTurns = false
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
	if reroll == ruleset.RerollAuto {
		RollInitiative(living).roll(g)
		g.noteOrder()
	}
	if !fight.Asking {
		g.offerTurn()
	}
}

// EndFight drops the turn order. With Clear it also removes the monsters that will not get up.
type EndFight struct{ Clear bool }

func (a EndFight) play(g *game) {
	switch {
	case g.Fight != nil:
		g.note(Fact{Kind: KindFightOver, N: g.Fight.Round})
		fought := g.Fight.Order
		g.Fight = nil
		g.endFightFor(fought)
	case !a.Clear:
		fail(errNoFight)
	}
	for _, c := range g.Party() {
		if c.State == Dying {
			g.note(Fact{Kind: "still_dying", Name: c.Name})
		} else if c.Bleeding() > 0 {
			g.note(Fact{Kind: "still_bleeding", Name: c.Name, N: c.Bleeding()})
		}
	}
	if !a.Clear {
		return
	}
	var fallen []ID
	for _, c := range lists.Filter(g.Characters, func(c *Character) bool { return c.Monster && c.State != OK }) {
		if why := g.whyNotCleared(c); why.Kind == "" {
			fallen = append(fallen, c.ID)
		} else {
			g.note(why)
		}
	}
	if len(fallen) == 0 {
		g.note(Fact{Kind: "none_fallen"})
	}
	Remove{fallen}.play(g)
}

// Clearable counts the monsters that the end of a fight would clear away.
func (s *State) Clearable() (count int, err error) {
	defer usererror.Catch(&err)
	goes := func(c *Character) bool { return c.Monster && c.State != OK && s.whyNotCleared(c).Kind == "" }
	return len(lists.Filter(s.Characters, goes)), nil
}

// whyNotCleared says why a monster that is down is not cleared away, or gives a Fact with no kind.
func (s *State) whyNotCleared(c *Character) Fact {
	trial := must(s.Trial(c.ID, "clearing"))
	lying := trial.sheet
	if c.Spared {
		return Fact{Kind: "stays_spared", Name: c.Name}
	}
	if c.State.Alive() && (c.Subdued || lying.knockedOut() || lying.diesWhenFelled(happening{})) {
		return Fact{Kind: "stays_subdued", Name: c.Name}
	}
	for range dangerHorizon {
		hits, rounds := lying.hits(), lying.triggersLive()
		turnTaker{lying}.passRound()
		if lying.State == OK {
			return Fact{Kind: "stays_regenerating", Name: c.Name}
		}
		if lying.hits() <= hits && !rounds {
			break
		}
	}
	if !lying.regenerates {
		return Fact{}
	}
	// One whose regeneration has run dry gets it back by lying there.
	start := lying.now()
	check(trial.Pass(gametime.Year, func() bool { return lying.State != OK }))
	if lying.State != OK {
		return Fact{}
	}
	return Fact{Kind: "stays_recovering", Name: c.Name, Time: lying.now() - start}
}

// Spare keeps a monster alive where the rules would have it die as it falls. One that has just died of that is unconscious instead.
type Spare struct{ Who []ID }

func (a Spare) play(g *game) {
	g.each(a.Who, func(s *sheet) {
		if !s.Monster {
			refuse("%s is in the party: only a monster can be spared", s.Name)
		}
		if s.State == Destroyed {
			fail(s.needLife("be spared"))
		}
		s.Spared = true
		if s.State == OK {
			s.tell(Fact{Kind: "will_be_spared"})
			return
		}
		s.tell(Fact{Kind: "spared"})
		if s.State == Dead && s.death.crossedBy(s.hits()) {
			fail(onlyAfter(s.Name+" is too badly hurt to be spared", reviving(s.Name)))
		} else if s.State == Dead {
			state := Unconscious
			if s.dying.crossedBy(s.hits()) {
				state = Dying
			}
			s.become(state, happening{})
			s.settle(happening{})
		}
	})
}
