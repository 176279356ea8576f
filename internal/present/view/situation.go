package view

import (
	"iter"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Situation is what the GM's buttons depend on.
type Situation struct {
	// Round is 0 outside a fight. Holder has the turn, and Next would get it, if that is within this round.
	Round  int64
	Holder engine.ID
	Next   string
	// Asking is true while the round waits for the table's rolls.
	Asking bool
	// Fallen counts the monsters that are down, but for those who were taken alive.
	Fallen int
	// Buttons pass time outside a fight. InRounds is true there if it still matters by the round.
	Buttons  []TimeButton
	InRounds bool
}

func (t Table) Situation() Situation {
	state := t.state
	now := Situation{Fallen: fallen(state)}
	fight := state.Fight
	if fight == nil {
		now.Buttons = t.timeButtons()
		now.InRounds = slices.ContainsFunc(state.Characters, func(c *engine.Character) bool {
			return c.State == engine.Dying || c.State.Alive() && (c.Bleeding() > 0 || c.StunnedFor() > 0 || c.Task != nil || c.Monster)
		})
		return now
	}
	now.Round, now.Holder, now.Asking = fight.Round, fight.Current, fight.Asking
	for _, turn := range fight.Order {
		if c := state.Character(turn.Who); !fight.Asking && !turn.Acted && c.ID != fight.Current && state.TakesTurns(c) {
			now.Next = c.Name
			break
		}
	}
	return now
}

// timeButtons gives a rest that is slept through within a day the id of camp, since the planner plays it.
func (t Table) timeButtons() []TimeButton {
	buttons := LabelsOf(t.state.Book).TimeButtons
	for i, button := range buttons {
		id, isRest := strings.CutPrefix(button.ID, "rest.")
		if isRest && t.state.Book.Rest(id).Sleep != nil && t.restNeeds(id) < gametime.Day {
			buttons[i].ID = "camp"
		}
	}
	return buttons
}

// restNeeds is the longest that any of the party needs for one of the ruleset's rests.
func (t Table) restNeeds(id string) (longest gametime.Duration) {
	for _, rests := range partyRests(t.state) {
		for _, rest := range rests {
			if rest.ID == id {
				longest = max(longest, rest.Needs)
			}
		}
	}
	return longest
}

func fallen(state *engine.State) int {
	return len(lists.Filter(state.Characters, func(c *engine.Character) bool {
		return c.Monster && c.State != engine.OK && !c.Spared && (!c.Subdued || !c.State.Alive())
	}))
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
