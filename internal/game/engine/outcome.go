package engine

import (
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Outcome is what one action did, and why. The terminal, the pages and the log all print it.
type Outcome struct {
	From    gametime.Clock `json:"from"`
	To      gametime.Clock `json:"to"`
	Changes []Change       `json:"changes"`
	// Notes are about the table as a whole, and may name hidden monsters.
	Notes []Note `json:"notes,omitempty"`
	// Commands would play the same by hand. Only the preview of a Series has them, and so they are never stored.
	Commands []string `json:"-"`
	// Idle is true of a Series that found nothing to do. It has changed nothing, so there is nothing to log or to undo.
	Idle bool `json:"-"`
}

// Change is all that happened to one character.
type Change struct {
	ID    ID     `json:"id"`
	Name  string `json:"name"`
	Added bool   `json:"added,omitempty"`

	Pools    []PoolChange             `json:"pools,omitempty"`
	Unpaid   []Unpaid                 `json:"unpaid,omitempty"`
	Events   []Event                  `json:"events,omitempty"`
	Rolls    []dice.Roll              `json:"rolls,omitempty"`
	State    *Shift[Vitality]         `json:"state,omitempty"`
	Activity *Shift[ruleset.Activity] `json:"activity,omitempty"`
	// Penalty is the total, as 0 or a negative number.
	Penalty *Shift[int64] `json:"penalty,omitempty"`
	// ActionPenalty and CastingPenalty are both given, where they differ from the total. Formats 1 and 2 stored neither.
	ActionPenalty  *Shift[int64] `json:"penalty_actions,omitempty"`
	CastingPenalty *Shift[int64] `json:"penalty_casting,omitempty"`
	Night          *NightSummary `json:"night,omitempty"`
	// Suffered is the harm that it gained besides damage: bleeding, stun, an injury or a lost limb.
	Suffered []Sort `json:"suffered,omitempty"`
}

type Shift[T comparable] struct {
	From T `json:"from"`
	To   T `json:"to"`
}

func shift[T comparable](from, to T) *Shift[T] {
	if from == to {
		return nil
	}
	return &Shift[T]{from, to}
}

// PoolChange is a change of a pool's current value. Its causes sum to To less From.
type PoolChange struct {
	Pool string `json:"pool"`
	// Label is what the rules called the pool at the time. Formats 1 and 2 did not store it.
	Label   string  `json:"label,omitempty"`
	From    int64   `json:"from"`
	To      int64   `json:"to"`
	MaxFrom int64   `json:"max_from"`
	MaxTo   int64   `json:"max_to"`
	Causes  []Cause `json:"causes"`
}

// Cause is one part of a pool's change. All but Amount and the Fact are for a rule of the ruleset.
type Cause struct {
	Amount int64 `json:"amount"`
	Fact
	Rule    string `json:"rule,omitempty"`
	Formula string `json:"formula,omitempty"`
	// Values is the formula with its values in place of its names.
	Values  string `json:"values,omitempty"`
	Source  string `json:"source,omitempty"`
	Assumed bool   `json:"assumed,omitempty"`
}

// Reason sorts what was not paid, for programs.
type Reason string

const (
	Broken       Reason = "broken"
	NotYet       Reason = "not_yet"
	DailyLimit   Reason = "daily_limit"
	NoRule       Reason = "no_rule"
	WrongKind    Reason = "wrong_kind"
	SourceEmpty  Reason = "source_empty"
	AtCeiling    Reason = "ceiling"
	CameToNought Reason = "came_to_nothing"
)

// Unpaid is something that did not come back, and why.
type Unpaid struct {
	Pool   string `json:"pool"`
	Rule   string `json:"rule,omitempty"`
	Reason Reason `json:"reason"`
	// Label is the pool's, and Partly is true if some did come back.
	Label  string `json:"label,omitempty"`
	Partly bool   `json:"partly,omitempty"`
	Fact
}

// Event is anything else that happened to a character.
type Event struct {
	// At is the time since the campaign's start.
	At gametime.Duration `json:"at"`
	Fact
}

// NightSummary is how a party member spent a camp.
type NightSummary struct {
	Slept   gametime.Duration `json:"slept"`
	Longest gametime.Duration `json:"longest"`
	Watched gametime.Duration `json:"watched"`
}
