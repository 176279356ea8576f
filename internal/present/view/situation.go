package view

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Situation is the strip above the cards.
type Situation struct {
	Fight     *Fight
	NightLeft gametime.Duration
	// Journey is true if what is left is more than a night.
	Journey bool
	// Holder has the turn, and is under these.
	Holder string
	Under  []string
	// Fallen counts the monsters that are down, but for those who were taken alive.
	Fallen int
	// Waiting are those who stand, and have no initiative.
	Waiting []string
	// Unfinished is nil unless some have all but finished a rest that needs sleep.
	Unfinished *UnfinishedRest
	// Stale is how long a fight has been open, if that is so long that it was probably forgotten.
	Stale gametime.Duration
}

func (t Table) Situation() Situation {
	state := t.state
	now := Situation{Fight: FightOf(state)}
	if left := state.Interrupted(); left != nil {
		now.NightLeft, now.Journey = left.Left(), left.Journey != nil
	}
	if now.Fight == nil && (now.NightLeft == 0 || len(state.Interrupted().Watches) == 0) {
		now.Unfinished = unfinishedRestOf(state)
	}
	for _, c := range state.Characters {
		if c.Monster && c.State != engine.OK && !c.Spared && (!c.Subdued || !c.State.Alive()) {
			now.Fallen++
		}
	}
	if now.Fight != nil {
		if open := gametime.Duration(now.Fight.Round-1) * state.Book.RoundLength; open >= gametime.Hour {
			now.Stale = open
		}
		for _, c := range state.Characters {
			if c.State == engine.OK && !c.Away && !state.Fight.HasLeft(c.ID) && !hasTurn(state, c) {
				now.Waiting = append(now.Waiting, c.Name)
			}
		}
		// The dead would push the living out of the strip.
		now.Fight.Order = slices.DeleteFunc(now.Fight.Order, func(turn Turn) bool {
			return !turn.Current && !state.Character(turn.ID).State.Alive()
		})
	}
	if state.Fight != nil && state.Fight.Current != "" {
		holder := state.Character(state.Fight.Current)
		now.Holder, now.Under = holder.Name, sentence.Each(state.Under(holder))
		if standing, err := state.Standing(holder); err == nil && holder.State.Alive() && standing.PenaltyOn(ruleset.Actions) != 0 {
			now.Under = append(now.Under, fmt.Sprintf("%+d on actions", standing.PenaltyOn(ruleset.Actions)))
		}
	}
	return now
}
