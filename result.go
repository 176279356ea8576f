package recoup

import (
	"encoding/json"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Result is the answer to one line.
type Result struct {
	// Text is what the terminal would print, without colour.
	Text string
	// JSON is what --json would print: the whole answer, whatever the command.
	JSON json.RawMessage
	// Changes is empty for a command that only reads.
	Changes []Change
	// Commands is the plan that "recover --dry-run" gives, as lines for Run.
	Commands []string
}

// Change is what one command did to one character.
type Change struct {
	ID     string       `json:"id"`
	Name   string       `json:"name"`
	Pools  []PoolChange `json:"pools"`
	Unpaid []Unpaid     `json:"unpaid"`
}

// PoolChange is a change of a pool's current value. The amounts of its causes sum to To less From.
type PoolChange struct {
	Pool   string  `json:"pool"`
	From   int64   `json:"from"`
	To     int64   `json:"to"`
	Causes []Cause `json:"causes"`
}

// Cause is one part of a pool's change.
type Cause struct {
	Amount int64 `json:"amount"`
	// Rule is the id of the recovery rule that paid, or "" for any other cause.
	Rule string `json:"rule"`
	Text string `json:"text"`
}

// Unpaid is something that did not come back.
type Unpaid struct {
	Pool string `json:"pool"`
	// Reason is a word such as "broken" or "daily_limit".
	Reason string `json:"reason"`
	Text   string `json:"text"`
}

// Error is the type of every error from this package.
type Error struct {
	// Code is one of those in the manual's docs/commands.md, such as "not_found" or "refused".
	Code string
	// Message is one line with the cause and what to do about it. Its wording may change.
	Message string

	cause error
}

func (e *Error) Error() string { return e.Message }

// Unwrap lets [errors.Is] find a cause such as [context.Canceled].
func (e *Error) Unwrap() error { return e.cause }

func public(err error) error {
	if err == nil {
		return nil
	}
	refused := usererror.From(err)
	return &Error{string(refused.Code), refused.Message, err}
}
