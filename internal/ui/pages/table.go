package pages

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const screenLogLength = 25

var tablePage = route{template: "table.html", title: "Table", feed: TableFeed, show: showTable}

// situation is the strip above the cards.
type situation struct {
	Fight     *view.Fight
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
	Unfinished *unfinishedRest
	// Stale is how long a fight has been open, if that is so long that it was probably forgotten.
	Stale gametime.Duration
}

func tableParts(r Moment) ([]Part, error) {
	state := r.State
	known := view.KnownNames(state)
	var party, monsters, entries []Part
	for _, c := range state.Characters {
		shown := gmCardOf(state, c)
		shown.brief, shown.Turn = c.Monster, state.Fight != nil && state.Fight.Current == c.ID
		shown.Fighting = state.Fight != nil && c.State == engine.OK
		if known[c.ID] != c.Name {
			shown.KnownAs = known[c.ID]
		}
		if p := (Part{id: "card-" + string(c.ID), template: "card", data: shown, rough: r.rough}); c.Monster {
			monsters = append(monsters, p)
		} else {
			party = append(party, p)
		}
	}
	err := r.Entries("", func(entry view.Entry) bool {
		entries = append(entries, Part{id: fmt.Sprint("entry-", entry.Number), template: "logged", data: entry.Labelled(state.Book)})
		return len(entries) < screenLogLength
	})
	strip := []Part{{id: "situation", template: "situation", data: situationOf(state)}}
	return slices.Concat(strip, list("party", party), list("monsters", monsters), list("log", entries)), err
}

func situationOf(state *engine.State) situation {
	now := situation{Fight: view.FightOf(state)}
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
			isOwn := func(turn view.Turn) bool { return turn.ID == c.ID }
			if c.State == engine.OK && !c.Away && !state.Fight.HasLeft(c.ID) && !slices.ContainsFunc(now.Fight.Order, isOwn) {
				now.Waiting = append(now.Waiting, c.Name)
			}
		}
		// The dead would push the living out of the strip.
		now.Fight.Order = slices.DeleteFunc(now.Fight.Order, func(turn view.Turn) bool {
			return !turn.Current && !state.Character(turn.ID).State.Alive()
		})
	}
	if state.Fight != nil && state.Fight.Current != "" {
		holder := state.Character(state.Fight.Current)
		now.Holder, now.Under = holder.Name, state.Under(holder)
		if standing, err := state.Standing(holder); err == nil && holder.State.Alive() && standing.PenaltyOn(ruleset.Actions) != 0 {
			now.Under = append(now.Under, fmt.Sprintf("%+d on actions", standing.PenaltyOn(ruleset.Actions)))
		}
	}
	return now
}
