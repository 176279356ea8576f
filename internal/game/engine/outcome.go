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
	Notes []string `json:"notes,omitempty"`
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
	Pool    string  `json:"pool"`
	From    int64   `json:"from"`
	To      int64   `json:"to"`
	MaxFrom int64   `json:"max_from"`
	MaxTo   int64   `json:"max_to"`
	Causes  []Cause `json:"causes"`
}

// Cause is one part of a pool's change. All but Amount and Text are for a recovery rule.
type Cause struct {
	Amount int64 `json:"amount"`
	// Text reads "20% of 30 per 2 h asleep".
	Text    string `json:"text"`
	Rule    string `json:"rule,omitempty"`
	Formula string `json:"formula,omitempty"`
	// Values is the formula with its values in place of its names.
	Values  string      `json:"values,omitempty"`
	Rolls   []dice.Roll `json:"rolls,omitempty"`
	Source  string      `json:"source,omitempty"`
	Assumed bool        `json:"assumed,omitempty"`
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
	// Text reads "no power points: woken after 5 h of the 8 needed".
	Text string `json:"text"`
}

// Event is anything else that befell a character. Its text follows the character's name.
type Event struct {
	// At is the time since the campaign's start.
	At   gametime.Duration `json:"at"`
	Text string            `json:"text"`
}

// NightSummary is how a party member spent a camp.
type NightSummary struct {
	Slept   gametime.Duration `json:"slept"`
	Longest gametime.Duration `json:"longest"`
	Watched gametime.Duration `json:"watched"`
}
