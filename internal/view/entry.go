package view

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
)

// Entry is one command and what it did: both the answer to the command and its place in the log.
type Entry struct {
	// Number is 0 for a dry run, and for players.
	Number  int64  `json:"entry,omitempty"`
	Command string `json:"command,omitempty"`
	// By is the name of the player's character, or "" for the GM.
	By string `json:"by,omitempty"`
	// Clock is after the command; Passed is how far that moved it, which an undo makes negative.
	Clock   Clock             `json:"clock"`
	Passed  gametime.Duration `json:"passed"`
	Changes []engine.Change   `json:"changes"`
	Notes   []string          `json:"notes,omitempty"`
	// Target is the entry that an undo took back or a redo put back.
	Target int64 `json:"target,omitempty"`
	Undone bool  `json:"undone,omitempty"`
	DryRun bool  `json:"dry_run,omitempty"`
}

// Began is the clock before the command.
func (e Entry) Began() gametime.Clock { return e.Clock.At(e.Clock.Elapsed - e.Passed) }

// About keeps one character's changes, and none of the table's notes.
func (e Entry) About(id engine.ID) Entry {
	e.Notes = nil
	e.Changes = slices.DeleteFunc(slices.Clone(e.Changes), func(change engine.Change) bool { return change.ID != id })
	return e
}

// Log is entries, oldest first.
type Log struct {
	Entries []Entry `json:"entries"`
	// More is true if there are earlier ones.
	More bool `json:"more"`
}
