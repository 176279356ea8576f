package recoup

import "encoding/json"

// Result is the answer to one line.
type Result struct {
	// Text is what the terminal would print, without colour.
	Text string
	// JSON is what --json would print: the whole answer, whatever the command.
	JSON json.RawMessage
	// Changes is empty for a command that only reads.
	Changes []Change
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
