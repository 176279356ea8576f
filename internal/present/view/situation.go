package view

import (
	"fmt"
	"iter"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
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
		now.Waiting = engine.Names(lists.Filter(state.Characters, func(c *engine.Character) bool {
			return c.State == engine.OK && !c.Away && !state.Fight.HasLeft(c.ID) && !hasTurn(state, c)
		}))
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

// UnfinishedRest is one that an ambush or a watch has left short, and that any activity would put further off.
type UnfinishedRest struct {
	Label, Who string
	Left       gametime.Duration
}

func unfinishedRestOf(state *engine.State) *UnfinishedRest {
	var found UnfinishedRest
	var names []string
	for name, rests := range partyRests(state) {
		for i, rest := range rests {
			if state.Book.Rests[i].Sleep != nil && rest.Left > 0 && 2*rest.Left <= rest.Needs {
				found.Label, found.Left, names = rest.Label, max(found.Left, rest.Left), append(names, name)
			}
		}
	}
	if len(names) == 0 {
		return nil
	}
	found.Who = phrase.Join(slices.Compact(names), "and")
	return &found
}

// partyRests gives how each of the ruleset's rests stands for each who is present and conscious.
func partyRests(state *engine.State) iter.Seq2[string, []engine.RestStanding] {
	return func(yield func(string, []engine.RestStanding) bool) {
		for _, c := range state.Present() {
			if len(state.Book.Rests) == 0 || c.State != engine.OK {
				continue
			}
			// A fault in working it out shows on the character's card.
			if standing, err := state.Standing(c); err == nil && !yield(c.Name, standing.Rests) {
				return
			}
		}
	}
}

// TimeForm is what the form for passing time offers.
type TimeForm struct {
	Book    *ruleset.Book
	Present []Member
	// ShortRests are the rests that need no sleep, each at the longest that anyone needs.
	ShortRests []Rest
}

func (t Table) TimeForm() TimeForm {
	book := t.state.Book
	longest := make([]Rest, len(book.Rests))
	for _, rests := range partyRests(t.state) {
		for i, rest := range rests {
			if book.Rests[i].Sleep == nil && rest.Needs > longest[i].Needs {
				longest[i] = restOf(rest)
			}
		}
	}
	return TimeForm{book, each(t.state.Present(), memberOf), slices.DeleteFunc(longest, func(rest Rest) bool { return rest.Needs == 0 })}
}
