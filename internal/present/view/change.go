package view

import (
	"fmt"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Change is all that happened to one character. These shapes are the API's; the engine's own are the campaign file's.
type Change struct {
	ID    engine.ID `json:"id"`
	Name  string    `json:"name"`
	Added bool      `json:"added,omitempty"`

	Pools    []PoolChange             `json:"pools,omitempty"`
	Unpaid   []Unpaid                 `json:"unpaid,omitempty"`
	Events   []Event                  `json:"events,omitempty"`
	Rolls    []Roll                   `json:"rolls,omitempty"`
	State    *Shift[engine.Vitality]  `json:"state,omitempty"`
	Activity *Shift[ruleset.Activity] `json:"activity,omitempty"`
	Penalty  *Shift[int64]            `json:"penalty,omitempty"`
	// ActionPenalty and CastingPenalty are both given, where they differ from Penalty, which is the sum.
	ActionPenalty  *Shift[int64] `json:"penalty_actions,omitempty"`
	CastingPenalty *Shift[int64] `json:"penalty_casting,omitempty"`
	Night          *Night        `json:"night,omitempty"`
	Suffered       []engine.Sort `json:"-"`
}

type Shift[T comparable] struct {
	From T `json:"from"`
	To   T `json:"to"`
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

type Cause struct {
	Amount  int64  `json:"amount"`
	Text    string `json:"text"`
	Rule    string `json:"rule,omitempty"`
	Formula string `json:"formula,omitempty"`
	Values  string `json:"values,omitempty"`
	Rolls   []Roll `json:"rolls,omitempty"`
	Source  string `json:"source,omitempty"`
	Assumed bool   `json:"assumed,omitempty"`
}

type Unpaid struct {
	Pool   string        `json:"pool"`
	Rule   string        `json:"rule,omitempty"`
	Reason engine.Reason `json:"reason"`
	Text   string        `json:"text"`
}

type Event struct {
	At   gametime.Duration `json:"at"`
	Text string            `json:"text"`
}

type Roll struct {
	Dice  string  `json:"dice"`
	Faces []int64 `json:"faces"`
	Total int64   `json:"total"`
}

func (r Roll) String() string { return dice.Roll(r).String() }

// mostRollLines keeps months of a daily roll from filling the screen. The JSON has the rolls themselves.
const mostRollLines = 12

// RollLines follow the character's name.
func (c Change) RollLines() []string {
	if len(c.Rolls) > mostRollLines {
		return []string{"rolled " + c.Rolls[0].String() + ", and many more times after that"}
	}
	return each(c.Rolls, func(roll Roll) string { return "rolled " + roll.String() })
}

// Night is how a party member spent a camp.
type Night struct {
	Slept   gametime.Duration `json:"slept"`
	Longest gametime.Duration `json:"longest"`
	Watched gametime.Duration `json:"watched"`
}

// String follows the character's name.
func (n Night) String() string {
	text := "did not sleep"
	if n.Longest < n.Slept {
		text = fmt.Sprintf("slept %s, at most %s unbroken", n.Slept, n.Longest)
	} else if n.Slept > 0 {
		text = fmt.Sprintf("slept %s unbroken", n.Slept)
	}
	if n.Watched > 0 {
		text += fmt.Sprintf("; on watch for %s", n.Watched)
	}
	return text
}

// Arrival reads "joins with hits 42/42".
func (c Change) Arrival() string {
	var pools []string
	for _, pool := range c.Pools {
		if pool.MaxTo > 0 || len(c.Pools) == 1 {
			pools = append(pools, fmt.Sprintf("%s %d/%d", pool.Pool, pool.To, pool.MaxTo))
		}
	}
	return "joins with " + strings.Join(pools, ", ")
}

// PenaltyText reads "penalty 0 → -10" or "penalty on actions 0 → -30, on casting -20". It is "" if no penalty changed.
func (c Change) PenaltyText(arrow string) string {
	figures := func(s *Shift[int64]) string {
		if s.From == s.To {
			return fmt.Sprint(s.To)
		}
		return fmt.Sprint(s.From, " ", arrow, " ", s.To)
	}
	var parts []string
	if s := c.ActionPenalty; s != nil && *s != (Shift[int64]{}) {
		parts = append(parts, "on actions "+figures(s))
	}
	if s := c.CastingPenalty; s != nil && *s != (Shift[int64]{}) {
		parts = append(parts, "on casting "+figures(s))
	}
	switch {
	case len(parts) > 0:
		return "penalty " + strings.Join(parts, ", ")
	case c.Penalty != nil:
		return "penalty " + figures(c.Penalty)
	}
	return ""
}

// Shortfalls says why nothing came, with the pools that wait for the same thing in one line.
func (c Change) Shortfalls() (lines []string) {
	const lead, joint = "no ", " yet: "
	var pools []string
	for i, unpaid := range c.Unpaid {
		pool, reason, waits := strings.Cut(strings.TrimPrefix(unpaid.Text, lead), joint)
		if !waits || unpaid.Reason != engine.NotYet {
			lines = append(lines, unpaid.Text)
			continue
		}
		pools = append(pools, pool)
		if next := i + 1; next == len(c.Unpaid) || c.Unpaid[next].Reason != engine.NotYet ||
			!strings.HasSuffix(c.Unpaid[next].Text, joint+reason) {
			lines, pools = append(lines, lead+phrase.Join(pools, "or")+joint+reason), nil
		}
	}
	return lines
}

// Brief is its text with any arithmetic worked out: "2 per hour asleep" for "max(1, round(4 ÷ 2)) = 2 per hour asleep".
func (c Cause) Brief() string {
	before, after, shows := strings.Cut(c.Text, c.Values)
	if _, result, worked := strings.Cut(after, " = "); c.Rule != "" && shows && worked {
		return before + result
	}
	return c.Text
}

// Note gives a payment's rule, formula, values and source, or "" for a cause that is no rule.
func (c Cause) Note() string {
	if c.Rule == "" {
		return ""
	}
	note := "rule " + c.Rule + ": " + c.Formula
	if c.Values != "" && c.Values != c.Formula {
		note += ", here " + c.Values
	}
	if c.Assumed {
		note += " (assumed, in whole or in part)"
	}
	if c.Source != "" {
		note += "; source: " + c.Source
	}
	return note
}

func each[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func ChangesOf(changes []engine.Change) []Change { return each(changes, changeOf) }

// changeOf names no field, so that one which either side gains stops the build here.
func changeOf(c engine.Change) Change {
	return Change{
		c.ID, c.Name, c.Added, each(c.Pools, poolChangeOf),
		each(c.Unpaid, func(u engine.Unpaid) Unpaid { return Unpaid(u) }),
		each(c.Events, func(e engine.Event) Event { return Event(e) }), each(c.Rolls, rollOf),
		(*Shift[engine.Vitality])(c.State), (*Shift[ruleset.Activity])(c.Activity), (*Shift[int64])(c.Penalty),
		(*Shift[int64])(c.ActionPenalty), (*Shift[int64])(c.CastingPenalty), (*Night)(c.Night), c.Suffered,
	}
}

func poolChangeOf(p engine.PoolChange) PoolChange {
	return PoolChange{p.Pool, p.From, p.To, p.MaxFrom, p.MaxTo, each(p.Causes, func(c engine.Cause) Cause {
		return Cause{c.Amount, c.Text, c.Rule, c.Formula, c.Values, each(c.Rolls, rollOf), c.Source, c.Assumed}
	})}
}

func rollOf(roll dice.Roll) Roll { return Roll(roll) }

// Told reports whether there is more to it than a change of activity, which is told for all at once.
func (c Change) Told() bool {
	return len(c.Pools)+len(c.Unpaid)+len(c.Events)+len(c.Rolls) > 0 || c.Penalty != nil || c.ActionPenalty != nil || c.Night != nil
}
