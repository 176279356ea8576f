package view

import (
	"iter"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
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
		if id, isRest := strings.CutPrefix(button.ID, "rest."); isRest && t.state.Book.Rest(id).Sleep != nil && t.restNeeds(id) < gametime.Day {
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

// TimeForm is what the form for passing time starts with.
type TimeForm struct {
	Title string
	// Verb is the command that it plays, and Length what it needs, if the rules say.
	Verb, Length string
	Activities   []Choice
	Present      []Member
	Round        gametime.Duration
}

// TimeForm takes the id of a TimeButton, or "wait".
func (t Table) TimeForm(button string) TimeForm {
	book := t.state.Book
	form := TimeForm{
		Title: "Pass time", Verb: "wait", Present: each(t.state.Present(), memberOf), Round: book.RoundLength,
		Activities: activityChoices(book, "", ""),
	}
	for i, choice := range form.Activities {
		form.Activities[i].Line = strings.TrimSpace(choice.Line)
		if string(choice.Activity) == button {
			form.Title, form.Verb = phrase.Capital(button), button
		}
	}
	if id, isRest := strings.CutPrefix(button, "rest."); isRest && book.Rest(id) != nil {
		form.Title, form.Verb, form.Length = phrase.Capital(book.Rest(id).Label), "rest", t.restNeeds(id).String()
	}
	return form
}
