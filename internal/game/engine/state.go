// Package engine plays the rules: a state and an action give a new state and its explained changes.
//
// The JSON names of State's parts and of Outcome are the campaign file's format.
package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// State is a whole campaign at one moment. Apply never changes one, so states share their parts.
type State struct {
	Book       *ruleset.Book
	Clock      gametime.Clock
	Characters []*Character
	// Retired keeps a removed party member's id, and so its invitations, from passing to a newcomer.
	Retired []ID
	// Night is what an ambush left of a camp, or nil.
	Night *Night
	Fight *Fight
	// Rota is the standing watch, with the lengths that were given.
	Rota     []Watch
	Remedies []Remedy
	Calendar *Calendar
	// Bestiary is nil unless it was asked for, since it is large and few commands need it.
	Bestiary *Bestiary
	// NextEntry is the number that the next command will have in the log, or 0 where there is no log. It is not stored.
	NextEntry int64
}

// Character gives nil for an id that is not in the campaign.
func (s *State) Character(id ID) *Character {
	if i := s.index(id); i >= 0 {
		return s.Characters[i]
	}
	return nil
}

// need is Character for one who must be there.
func (s *State) need(id ID) *Character {
	c := s.Character(id)
	if c == nil {
		failf(usererror.NotFound, "that character is no longer in the campaign: look at who is")
	}
	return c
}

// ByID is for looking up many characters, where Character would search the list for each.
func (s *State) ByID() map[ID]*Character {
	all := make(map[ID]*Character, len(s.Characters))
	for _, c := range s.Characters {
		all[c.ID] = c
	}
	return all
}

func (s *State) index(id ID) int {
	return slices.IndexFunc(s.Characters, func(c *Character) bool { return c.ID == id })
}

// Only is the same rules and clock with just these characters, and no night or fight.
func (s *State) Only(characters ...*Character) *State {
	return &State{Book: s.Book, Clock: s.Clock, Characters: characters, Remedies: s.Remedies, Calendar: s.Calendar}
}

// Party is everyone but the monsters.
func (s *State) Party() []*Character {
	return lists.Filter(s.Characters, func(c *Character) bool { return !c.Monster })
}

// Present is the party, less those who are away.
func (s *State) Present() []*Character {
	return slices.DeleteFunc(s.Party(), func(c *Character) bool { return c.Away })
}

func IDs(characters []*Character) []ID {
	return lists.Map(characters, func(c *Character) ID { return c.ID })
}
