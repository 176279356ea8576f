package view

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Prompt asks the table for a roll that someone owes.
type Prompt struct {
	Named
	// Key tells it from every other prompt that may be on show.
	Key           string
	Action, Label string
	// Needs is what the roll must reach, or 0.
	Needs int64
	// About names the injury that it is for, or is "".
	About string
	// Rolls is true if it has dice, and Passes if it is simply made or failed.
	Rolls, Passes bool
	// Dice reads "1d20", or is "" if they are not known. Signed is true if they can come to less than nothing.
	Dice   string
	Signed bool
	// Waiting counts the others of its kind that follow it.
	Waiting int
	// Dismiss is the line that drops it, which only the GM may.
	Dismiss string
}

// Prompts are everyone's.
func (t Table) Prompts() (all []Prompt) {
	for _, c := range t.state.Characters {
		for _, prompt := range promptsOf(t.state, c) {
			prompt.Dismiss = "dismiss " + c.ID.Ref() + " " + prompt.Action
			all = append(all, prompt)
		}
	}
	return all
}

// Prompts are those that the player may answer.
func (s Seat) Prompts() []Prompt {
	return slices.DeleteFunc(promptsOf(s.state, s.you), func(p Prompt) bool { return !s.state.Book.Action(p.Action).Players })
}

// promptsOf gives only the oldest of several that are alike, since that is the one which a roll answers.
func promptsOf(state *engine.State, c *engine.Character) (all []Prompt) {
	for _, owed := range c.Conditions {
		if owed.Sort != engine.Owed || state.Book.Action(owed.Name) == nil {
			continue
		}
		if i := slices.IndexFunc(all, func(p Prompt) bool { return p.Action == owed.Name && p.About == owed.Detail }); i >= 0 {
			all[i].Waiting++
			continue
		}
		action := state.Book.Action(owed.Name)
		// A fault in working it out is told when the roll is made.
		question, _ := state.Owing(c, owed)
		ways, _ := state.Ways(c, []engine.Offer{{Name: action.ID, Action: action}}, []*engine.Character{c})
		prompt := Prompt{
			Named: Named{c.ID, c.Name}, Key: fmt.Sprint(c.ID, "-", action.ID, "-", len(all)), Action: action.ID, Label: action.Label,
			Needs: question.N, About: owed.Detail, Rolls: rollsDice(state.Book, action), Passes: action.Against != nil,
		}
		prompt.Dice, prompt.Signed = diceOf(slices.Concat(ways...))
		all = append(all, prompt)
	}
	return all
}
