// Package odds gives the exact chances that a character lasts through a fight, or survives dying.
package odds

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Assault is attacks that one character takes in every round.
type Assault struct {
	Who     *engine.Character
	Attacks []dice.Amount
	Kind    string
	Rounds  int64
	// Sweep may be nil.
	Sweep *forecast.Sweep
}

// Odds is how long a character lasts.
type Odds struct {
	Name    string   `json:"name"`
	Attacks []string `json:"attacks"`
	Kind    string   `json:"kind,omitempty"`
	Rounds  int64    `json:"rounds"`
	// AtZero is true for one who is conscious at zero hits or fewer. To drop is then to lose consciousness.
	AtZero bool `json:"at_zero,omitempty"`
	Chances
	Sweep     *OddsSweep `json:"sweep,omitempty"`
	LeavesOut string     `json:"leaves_out"`
}

// Chances are exact, and in JSON reduced fractions.
type Chances struct {
	Drops    Drops    `json:"drops"`
	Standing *big.Rat `json:"standing"`
	// Mean is the round of the drop, over the fights that have one; it is null if none does.
	Mean *float64 `json:"mean"`
}

// Drops is the chance of first dropping to zero in each round, from the first to the last that has any.
type Drops []*big.Rat

// MarshalJSON keys the chances by round, in order, and leaves out those of 0.
func (d Drops) MarshalJSON() ([]byte, error) {
	text, comma := []byte("{"), ""
	for i, chance := range d {
		if chance.Sign() > 0 {
			text, comma = fmt.Appendf(text, `%s"%d":%q`, comma, i+1, chance.RatString()), ","
		}
	}
	return append(text, '}'), nil
}

type OddsSweep struct {
	Name   string      `json:"name"`
	Values []SweptOdds `json:"values"`
}

type SweptOdds struct {
	Value string `json:"value"`
	Chances
}

// Weigh gives the exact odds for the character as it is, and for each value of the sweep.
func Weigh(ctx context.Context, state *engine.State, o Assault, progress forecast.Progress) (_ Odds, err error) {
	defer usererror.Catch(&err)
	o.Kind = usererror.Must(state.KindCalled(o.Kind))
	defenders := o.defenders(state)
	checkSize(defenders)
	odds := Odds{Name: o.Who.Name, Attacks: lists.Map(o.Attacks, dice.Amount.String), Kind: o.Kind, Rounds: o.Rounds,
		AtZero: defenders[0].start.Dropped(), LeavesOut: leftOut(state.Book, o.Who)}
	weigh := func(i int) Chances {
		return defenders[i].weigh(func(round int64) {
			usererror.Check(progress.Tell(ctx, int64(i)*o.Rounds+round, int64(len(defenders))*o.Rounds))
		})
	}
	odds.Chances = weigh(0)
	if o.Sweep != nil {
		odds.Sweep = &OddsSweep{Name: o.Sweep.Name}
		for i, value := range o.Sweep.Values {
			odds.Sweep.Values = append(odds.Sweep.Values, SweptOdds{value, weigh(i + 1)})
		}
	}
	return odds, nil
}

// leftOut says what the odds do not follow.
func leftOut(book *ruleset.Book, who *engine.Character) string {
	text := "natural recovery and the ending of boosts"
	timed := func(c engine.Condition) bool { return c.Ends > 0 }
	if len(book.Triggers) > 0 && slices.ContainsFunc(who.Having(engine.Marked), timed) {
		text = "natural recovery, and the ending of boosts and marks that go by the clock"
	}
	rolls := func(step *ruleset.Step) bool {
		return step.For == nil && slices.ContainsFunc(step.Formulas(), book.Rolls)
	}
	if slices.ContainsFunc(book.Triggers, func(t *ruleset.Trigger) bool { return slices.ContainsFunc(t.Do, rolls) }) {
		text += "; the dice of triggers are taken at their average"
	}
	return text
}
