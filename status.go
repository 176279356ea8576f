package recoup

import "context"

// Status is the whole table as the GM sees it.
type Status struct {
	Clock Clock `json:"clock"`
	// Rules is the ruleset's id, such as "rmu@draft-3".
	Rules      string      `json:"rules"`
	Characters []Character `json:"characters"`
	// Fight is nil outside one.
	Fight *Fight `json:"fight"`
	// Rota is the standing watch as the rota command takes it, or "".
	Rota string `json:"rota"`
	// Labels has the words that a blow can carry under these rules.
	Labels Labels `json:"labels"`
}

// Labels is what damage and attack take after the amount, besides types of damage and conditions.
type Labels struct {
	Letters []Letter `json:"letters"`
	// Qualities are words such as "magical".
	Qualities []string `json:"qualities"`
	// InjuryTypes can follow a penalty, as in "-20 bone".
	InjuryTypes []string `json:"injury_types"`
}

// Letter comes before a number, as the b of "b3" does.
type Letter struct {
	Letter string `json:"letter"`
	// Means is "bleeding", "stun" or a condition.
	Means string `json:"means"`
}

// Fight is the turn order.
type Fight struct {
	Round int64  `json:"round"`
	Order []Turn `json:"order"`
}

// Turn is one place in the order.
type Turn struct {
	ID         string `json:"id"`
	Name       string `json:"name"`
	Initiative int64  `json:"initiative"`
	Current    bool   `json:"current"`
	// Acted is true once it has had its turn in this round.
	Acted bool `json:"acted"`
	// Owed is true while its roll for this round is not in.
	Owed bool `json:"owed"`
}

// Clock is a moment in the game.
type Clock struct {
	// Elapsed is the seconds since the campaign began.
	Elapsed int64 `json:"elapsed"`
	Day     int64 `json:"day"`
	// Time is HH:MM:SS.
	Time string `json:"time"`
	// Date is in the campaign's calendar, or "" if the GM has given none.
	Date string `json:"date"`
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
	// Pursuit is an activity of the ruleset's own that counts as Activity, such as "watch", or "".
	Pursuit string `json:"pursuit"`
	// State is ok, unconscious, dying, dead or destroyed.
	State string `json:"state"`
	// Pools is by name, such as "hits" or "pp".
	Pools map[string]Pool `json:"pools"`
	// Penalty is the total from pools and conditions: 0 or negative, unless one of them is a bonus.
	Penalty int64 `json:"penalty"`
	// ActionPenalty and CastingPenalty are the parts of it that touch each.
	ActionPenalty  int64 `json:"penalty_actions"`
	CastingPenalty int64 `json:"penalty_casting"`
	// Bleeding is in hits a round.
	Bleeding int64 `json:"bleeding"`
	// Away is true of one who stays behind.
	Away  bool        `json:"away"`
	Under []Condition `json:"under"`
	Doses []Dose      `json:"doses"`
	Rests []Rest      `json:"rests"`
	// Busy is nil unless an action of its own is under way.
	Busy *Busy `json:"busy"`
	// Note is the GM's memo, which no player may see.
	Note string `json:"note"`
}

// Busy is an action that goes on while time passes.
type Busy struct {
	// Action is its id in the ruleset.
	Action string `json:"action"`
	Label  string `json:"label"`
	// Left is in seconds.
	Left int64 `json:"left"`
}

// Condition is something that a character is under.
type Condition struct {
	// Kind is mark, stun, bleeding, injury, limb, boost, mending, held (a wound that first aid holds) or owed (a roll that is asked for).
	Kind string `json:"kind"`
	// Name is "" for one that has none, such as stun. An owed roll's is the action that answers it, by "use WHO NAME".
	Name string `json:"name"`
	// Text describes it, with what is left of it.
	Text string `json:"text"`
	// Number is a mark's own, or the points a round of bleeding, of a held wound or of mending.
	Number int64 `json:"number"`
	// Penalty is negative, but for a bonus.
	Penalty int64 `json:"penalty"`
	// Effects is what a boost does, such as "hits +5, pp x1.5".
	Effects string `json:"effects"`
	// Untreated is true of an injury that does not heal until it is treated.
	Untreated bool `json:"untreated"`
	// InjuryType is "" unless the rules have types. Head is true of an injury to the head.
	InjuryType string `json:"injury_type"`
	Head       bool   `json:"head"`
	// Leaves is the part of an injury's Penalty that will stay for good.
	Leaves int64 `json:"leaves"`
	// Against is what an owed roll must reach, or 0 if the rules do not say.
	Against int64 `json:"against"`
	// SwitchedOff is true of a boost that does nothing just now.
	SwitchedOff bool `json:"off"`
	// Left is in seconds. It, Rounds and Turns are 0 unless it ends that way.
	Left   int64 `json:"left"`
	Rounds int64 `json:"rounds"`
	Turns  int64 `json:"turns"`
}

// Dose is what a character carries of one remedy.
type Dose struct {
	Remedy string `json:"remedy"`
	Count  int64  `json:"count"`
}

// Rest is how one of the ruleset's rests stands for a character.
type Rest struct {
	ID string `json:"id"`
	// Done is the seconds that have counted, of Needs.
	Done  int64 `json:"done"`
	Needs int64 `json:"needs"`
	// Left is the seconds of sleep that would finish it, or 0 if it has not begun.
	Left int64 `json:"left"`
	// Finished is true while the last one still bars the next.
	Finished bool `json:"finished"`
	// Missing says what it waits for.
	Missing string `json:"missing"`
}

// Pool is hits, power points or the like. Current is Max less Taken.
type Pool struct {
	Current int64 `json:"current"`
	Max     int64 `json:"max"`
	Taken   int64 `json:"taken"`
	Penalty int64 `json:"penalty"`
	// Back is "" for a pool of the ruleset. For a counter it says when that fills again: "day", "never" or "rest.ID".
	Back string `json:"back"`
}

// Status reads the table as it stands.
func (c *Campaign) Status(ctx context.Context) (Status, error) { return ask[Status](ctx, c, "status") }
