package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Entry is one command and what it did: both the answer to the command and its place in the log.
type Entry struct {
	// Number is 0 for a dry run, and for players.
	Number  int64  `json:"entry,omitempty"`
	Command string `json:"command,omitempty"`
	// Says is the command as a sentence.
	Says   string    `json:"says,omitempty"`
	Kind   EntryKind `json:"-"`
	Secret bool      `json:"secret,omitempty"`
	// By is the name of the player's character, or "" for the GM.
	By string `json:"by,omitempty"`
	// Clock is after the command; Passed is how far that moved it, which an undo makes negative.
	Clock   Clock             `json:"clock"`
	Passed  gametime.Duration `json:"passed"`
	Changes []Change          `json:"changes"`
	Notes   []string          `json:"notes,omitempty"`
	// Commands is given by a dry run of recover: the lines that would play its plan by hand.
	Commands []string `json:"commands,omitempty"`
	// Target is the entry that an undo took back or a redo put back.
	Target int64 `json:"target,omitempty"`
	Undone bool  `json:"undone,omitempty"`
	DryRun bool  `json:"dry_run,omitempty"`
	// Facts are what the Notes say, one for each. A player's entry has none.
	Facts []engine.Note `json:"-"`
	// Dates has the calendar's date for each day that the entry mentions. It is nil without a calendar.
	Dates map[int64]string `json:"-"`
}

// EntryKind marks the entries whose notes every player reads, unless they are secret.
type EntryKind int

const (
	OrdinaryEntry EntryKind = iota
	RulesChange
	StoryNote
	EveningStart
)

// About keeps one character's changes, and none of the table's notes.
func (e Entry) About(id engine.ID) Entry {
	e.Notes, e.Facts = nil, nil
	e.Changes = lists.Filter(e.Changes, func(change Change) bool { return change.ID == id })
	return e
}

// Log is entries, oldest first.
type Log struct {
	Entries []Entry `json:"entries"`
	// More is true if there are earlier ones.
	More bool `json:"more"`
}

// Adds reports whether a character joined by this entry.
func (e Entry) Adds(id engine.ID) bool {
	return slices.ContainsFunc(e.Changes, func(change Change) bool { return change.ID == id && change.Added })
}

// Moved says how the clock moved, or nothing.
func (e Entry) Moved() string {
	switch {
	case e.Passed < 0:
		return fmt.Sprintf("The clock goes back %s, to %s.", -e.Passed, e.Clock)
	case e.Passed > 0:
		return fmt.Sprintf("%s later: %s.", e.Passed, e.Clock)
	}
	return ""
}

// Activities gathers the changes of activity into a sentence for each, since a whole party usually changes at once.
func (e Entry) Activities() (sentences []string) {
	for _, activity := range ruleset.Activities {
		// A camp always ends with the party awake.
		changed := lists.Filter(e.Changes, func(c Change) bool { return c.Activity != nil && c.Activity.To == activity && c.Night == nil })
		if names := lists.Map(changed, func(c Change) string { return c.Name }); len(names) > 0 {
			sentences = append(sentences, "Now "+activity.Doing()+": "+strings.Join(names, ", ")+".")
		}
	}
	return sentences
}
