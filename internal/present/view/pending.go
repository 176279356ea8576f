package view

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Pending is all that waits for the GM's word.
type Pending struct {
	Rolls []Prompt
	// Unrolled are those who stand, and have no initiative. Asking is true if the round waits for them.
	Unrolled []string
	Asking   bool
	// Stale is how long a fight has been open, if that is so long that it was probably forgotten.
	Stale gametime.Duration
	// NightLeft is what an ambush left, and Journey is true if that is more than a night.
	NightLeft gametime.Duration
	Journey   bool
	// Fallen counts the monsters that can be cleared away after the fight.
	Fallen int
	// Unfinished is nil unless some have all but finished a rest that needs sleep.
	Unfinished *UnfinishedRest
	Uploads    []Upload
}

// Upload is a sheet that a player has sent.
type Upload struct {
	Named
	Summary string
}

func (t Table) Pending() Pending {
	state := t.state
	now := Pending{Rolls: t.Prompts()}
	for _, c := range lists.Filter(state.Characters, func(c *engine.Character) bool { return c.Upload != nil }) {
		now.Uploads = append(now.Uploads, Upload{Named{c.ID, c.Name}, c.Upload.Name + ", " + c.Upload.Summary})
	}
	if fight := state.Fight; fight != nil {
		if open := gametime.Duration(fight.Round-1) * state.Book.RoundLength; open >= gametime.Hour {
			now.Stale = open
		}
		now.Asking = fight.Asking
		now.Unrolled = engine.Names(lists.Filter(state.Characters, func(c *engine.Character) bool {
			owes := slices.ContainsFunc(fight.Order, func(turn engine.Turn) bool { return turn.Who == c.ID && turn.Owed })
			return owes || c.State == engine.OK && !c.Away && !fight.HasLeft(c.ID) && !hasTurn(state, c)
		}))
		return now
	}
	left := state.Interrupted()
	// A fault in working it out is told when the fight is ended.
	if now.Fallen, _ = state.Clearable(); left != nil {
		now.NightLeft, now.Journey = left.Left(), left.Journey != nil
	}
	if now.NightLeft == 0 || len(left.Watches) == 0 {
		now.Unfinished = unfinishedRestOf(state)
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
