package view

import (
	"iter"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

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
