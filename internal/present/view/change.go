package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/present/wording"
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
	Rolls    []dice.Roll              `json:"rolls,omitempty"`
	State    *Shift[engine.Vitality]  `json:"state,omitempty"`
	Activity *Shift[ruleset.Activity] `json:"activity,omitempty"`
	Penalty  *Shift[int64]            `json:"penalty,omitempty"`
	// ActionPenalty and CastingPenalty are both given, where they differ from Penalty, which is the sum.
	ActionPenalty  *Shift[int64] `json:"penalty_actions,omitempty"`
	CastingPenalty *Shift[int64] `json:"penalty_casting,omitempty"`
	Night          *Night        `json:"night,omitempty"`
	Suffered       []engine.Sort `json:"-"`
	// Shortfalls is Unpaid in sentences, with the pools that wait for the same thing in one.
	Shortfalls []string `json:"-"`
	// Quoted are the rolls that its causes and events show.
	Quoted []dice.Roll `json:"-"`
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
	// Label is what the rules called the pool at the time.
	Label string `json:"label"`
	// Says reads "takes 14 poison damage (32 → 18 HP)". Details are the causes that it leaves out.
	Says    string   `json:"-"`
	Details []string `json:"-"`
}

type Cause struct {
	Amount  int64       `json:"amount"`
	Kind    engine.Kind `json:"kind,omitempty"`
	Text    string      `json:"text"`
	Rule    string      `json:"rule,omitempty"`
	Formula string      `json:"formula,omitempty"`
	Values  string      `json:"values,omitempty"`
	Rolls   []dice.Roll `json:"rolls,omitempty"`
	Source  string      `json:"source,omitempty"`
	Assumed bool        `json:"assumed,omitempty"`
	// ForPlayer keeps the formula out of its Note.
	ForPlayer bool `json:"-"`
}

type Unpaid struct {
	Pool   string        `json:"pool"`
	Rule   string        `json:"rule,omitempty"`
	Reason engine.Reason `json:"reason"`
	Kind   engine.Kind   `json:"kind,omitempty"`
	Text   string        `json:"text"`
}

type Event struct {
	At   gametime.Duration `json:"at"`
	Kind engine.Kind       `json:"kind,omitempty"`
	Text string            `json:"text"`
}

// mostRollLines keeps months of a daily roll from filling the screen. The JSON has the rolls themselves.
const mostRollLines = 12

// RollLines follow the character's name. They leave out the rolls that another line shows.
func (c Change) RollLines() []string {
	line := func(roll dice.Roll) string { return "rolled " + roll.String() }
	lines := lists.Without(each(c.Rolls, line), each(c.Quoted, line)...)
	if len(lines) > mostRollLines {
		return []string{lines[0] + ", and many more times after that"}
	}
	return lines
}

func quotedRolls(c engine.Change) (rolls []dice.Roll) {
	for _, event := range c.Events {
		rolls = append(rolls, event.Rolls...)
	}
	for _, pool := range c.Pools {
		for _, cause := range pool.Causes {
			if cause.Kind == engine.KindNamed {
				rolls = append(rolls, cause.Rolls...)
			}
		}
	}
	return rolls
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
	shown := lists.Filter(c.Pools, func(p PoolChange) bool { return p.MaxTo > 0 || len(c.Pools) == 1 })
	pools := lists.Map(shown, func(p PoolChange) string { return fmt.Sprintf("%s %d/%d", p.Label, p.To, p.MaxTo) })
	return "joins with " + strings.Join(pools, ", ")
}

// PenaltyText reads "penalty 0 → -10" or "penalty on actions 0 → -30, on casting -20". It is "" if no penalty changed,
// and for one who has just died.
func (c Change) PenaltyText() string {
	figures := func(s *Shift[int64]) string {
		if s.From == s.To {
			return fmt.Sprint(s.To)
		}
		return fmt.Sprint(s.From, " → ", s.To)
	}
	var parts []string
	if s := c.ActionPenalty; s != nil && *s != (Shift[int64]{}) {
		parts = append(parts, "on actions "+figures(s))
	}
	if s := c.CastingPenalty; s != nil && *s != (Shift[int64]{}) {
		parts = append(parts, "on casting "+figures(s))
	}
	switch {
	case c.State != nil && !c.State.To.Alive():
	case len(parts) > 0:
		return "penalty " + strings.Join(parts, ", ")
	case c.Penalty != nil:
		return "penalty " + figures(c.Penalty)
	}
	return ""
}

// Note gives a payment's rule, formula, values and source, or "" for a cause that is no rule.
func (c Cause) Note() string {
	var parts []string
	if c.Rule != "" && !c.ForPlayer {
		parts = append(parts, "rule "+c.Rule+": "+c.Formula)
		if c.Values != "" && c.Values != c.Formula {
			parts[0] += ", here " + c.Values
		}
	}
	if c.Assumed {
		parts = append(parts, "assumed, in whole or in part")
	}
	if c.Source != "" {
		parts = append(parts, "source: "+c.Source)
	}
	return strings.Join(parts, "; ")
}

// each is lists.Map, but keeps nil, which the JSON of a change shows as null.
func each[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	return lists.Map(items, convert)
}

func ChangesOf(changes []engine.Change) []Change { return each(changes, changeOf) }

// changeOf names no field, so that one which either side gains stops the build here.
func changeOf(c engine.Change) Change {
	return Change{
		c.ID, c.Name, c.Added, each(c.Pools, poolChangeOf),
		each(c.Unpaid, func(u engine.Unpaid) Unpaid { return Unpaid{u.Pool, u.Rule, u.Reason, u.Kind, wording.Unpaid(u)} }),
		each(c.Events, func(e engine.Event) Event { return Event{e.At, e.Kind, sentence.Say(e.Fact)} }), c.Rolls,
		(*Shift[engine.Vitality])(c.State), (*Shift[ruleset.Activity])(c.Activity), (*Shift[int64])(c.Penalty),
		(*Shift[int64])(c.ActionPenalty), (*Shift[int64])(c.CastingPenalty), (*Night)(c.Night), c.Suffered,
		wording.Shortfalls(c.Unpaid), quotedRolls(c),
	}
}

func poolChangeOf(p engine.PoolChange) PoolChange {
	says, details := wording.PoolChange(p)
	return PoolChange{p.Pool, p.From, p.To, p.MaxFrom, p.MaxTo, each(p.Causes, causeOf), cmp.Or(p.Label, p.Pool), says, details}
}

func causeOf(c engine.Cause) Cause {
	return Cause{c.Amount, c.Kind, sentence.Say(c.Fact), c.Rule, c.Formula, c.Values, c.Rolls, c.Source, c.Assumed, false}
}

// Told reports whether there is more to it than a change of activity, which is told for all at once.
func (c Change) Told() bool {
	return len(c.Pools)+len(c.Unpaid)+len(c.Events)+len(c.Rolls) > 0 || c.Penalty != nil || c.ActionPenalty != nil || c.Night != nil
}
