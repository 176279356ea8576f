package recoup

import "context"

// Status is the whole table as the GM sees it.
type Status struct {
	Clock Clock `json:"clock"`
	// Rules is the ruleset's id, such as "rmu@draft-3".
	Rules      string      `json:"rules"`
	Characters []Character `json:"characters"`
}

// Clock is a moment in the game.
type Clock struct {
	// Elapsed is the seconds since the campaign began.
	Elapsed int64 `json:"elapsed"`
	Day     int64 `json:"day"`
	// Time is HH:MM:SS.
	Time string `json:"time"`
}

// Character is a party member or a monster.
type Character struct {
	// ID stays the same when the name changes.
	ID      string `json:"id"`
	Name    string `json:"name"`
	Monster bool   `json:"monster"`
	Hidden  bool   `json:"hidden"`
	// Activity is active, rest, meditate or sleep.
	Activity string `json:"activity"`
	// State is ok, unconscious, dying, dead or destroyed.
	State string `json:"state"`
	// Pools is by name, such as "hits" or "pp".
	Pools map[string]Pool `json:"pools"`
	// Penalty is the total from pools, stun and injuries: 0 or negative.
	Penalty int64 `json:"penalty"`
	// Bleeding is in hits a round.
	Bleeding int64 `json:"bleeding"`
}

// Pool is hits, power points or the like. Current is Max less Taken.
type Pool struct {
	Current int64 `json:"current"`
	Max     int64 `json:"max"`
	Taken   int64 `json:"taken"`
	Penalty int64 `json:"penalty"`
}

// Status reads the table as it stands.
func (c *Campaign) Status(ctx context.Context) (Status, error) { return ask[Status](ctx, c, "status") }
