package recovery

import (
	"context"
	"errors"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// loose names all that a run leaves for the table: danger and death first, then what is not cured, owed rolls, and who is away.
func (t teller) loose(r *run) []engine.Fact {
	state := t.session.State()
	var ends []engine.Fact
	for _, d := range r.dangers {
		told := engine.Fact{Kind: "in_danger", Name: state.Character(d.who).Name, N: d.bleeding, Time: r.now() - t.began}
		if d.dying {
			told.State = engine.Dying
		}
		ends = append(ends, told)
	}
	for _, c := range lists.Filter(state.Present(), func(c *engine.Character) bool { return !c.State.Alive() }) {
		told := engine.Fact{Kind: "is_in_state", Name: c.Name, State: c.State}
		if t.start.State().Character(c.ID).State.Alive() {
			told.Kind = "dies_waiting"
		}
		ends = append(ends, told)
	}
	for _, n := range lists.Filter(r.left, func(n need) bool { return n.sort != engine.Bleeding || len(r.dangers) == 0 }) {
		why := r.whyLeft(n)
		i := slices.IndexFunc(ends, func(old engine.Fact) bool {
			return old.Kind == why.Kind && old.Name == why.Name && old.Text == why.Text
		})
		if i >= 0 && n.sort == aPool {
			ends[i].Parts = append(ends[i].Parts, why.Parts...)
		} else {
			ends = append(ends, why)
		}
	}
	for _, c := range state.Present() {
		for _, owed := range c.Having(engine.Owed) {
			question, err := state.Owing(c, owed)
			usererror.Check(err)
			ends = append(ends, engine.Fact{Kind: "roll_owed", Name: c.Name, Parts: []engine.Fact{question}})
		}
	}
	if away := lists.Without(state.Party(), state.Present()...); len(away) > 0 {
		ends = append(ends, engine.Fact{Kind: "takes_no_part", Names: engine.Names(away)})
	}
	return lists.Map(ends, func(end engine.Fact) engine.Fact { return engine.Fact{Kind: "not_cured", Parts: []engine.Fact{end}} })
}

// whyLeft says why a need was not met.
func (r *run) whyLeft(n need) engine.Fact {
	state := r.State()
	c := state.Character(n.who)
	switch injury := n.injuryOf(c); {
	case n.sort == engine.Injured && injury.Untreated() && r.refusals[n] != nil:
		return engine.Fact{Kind: "cannot_treat", Name: c.Name, Other: n.name, Text: causeOf(r.refusals[n])}
	case n.sort == engine.Injured && injury.Untreated():
		return engine.Fact{Kind: "needs_treatment", Name: c.Name, Other: n.name, N: injury.Penalty, Parts: r.whyUntreated(n, injury)}
	case n.sort == engine.Injured:
		return engine.Fact{Kind: "still_healing", Name: c.Name, Other: n.name, N: injury.Penalty}
	case n.sort == engine.Maimed:
		return engine.Fact{Kind: "still_maimed", Name: c.Name, Other: n.name, Time: toTheMinute(max(injury.Ends-r.now(), 0))}
	case n.sort == engine.Bleeding:
		return engine.Fact{Kind: "in_danger", Name: c.Name, N: c.Bleeding()}
	case n.sort == engine.Stunned:
		return engine.Fact{Kind: "still_has", Name: c.Name, Other: "stunned"}
	case n.sort == engine.Marked:
		held := c.Conditions[c.Find(engine.Marked, n.name)]
		return engine.Fact{Kind: "still_has", Name: c.Name, Other: held.Label(state.Book), N: held.Number}
	}
	has := c.Pool(n.name).Current()
	pool := engine.Fact{Kind: "pool_at", Name: state.Book.LabelOf(n.name), N: has, Of: has + r.goal.short(n, c)}
	why := engine.Fact{Kind: "stays_short", Name: c.Name, Parts: []engine.Fact{pool}}
	if c.State == engine.Dying || c.Bleeding() > 0 {
		return why
	}
	resting := forecast.Routine{Activity: ruleset.Rest, Nights: true}
	if when, _, err := forecast.Refill(context.Background(), state, c, n.name, resting, limits.ForecastSteps); err == nil &&
		when.Outcome == forecast.Never {
		why.Text = when.Reason
	}
	return why
}

// causeOf leaves out a refusal's advice, which is for the command that was refused.
func causeOf(err error) string {
	if advice, is := errors.AsType[*usererror.Advice](err); is {
		return advice.Cause
	}
	return err.Error()
}

// whyUntreated says what kept the first helper with a remedy for an injury from using it. It is empty if nobody was to, or had time.
func (r *run) whyUntreated(n need, injury engine.Condition) []engine.Fact {
	if r.RestOnly {
		return nil
	}
	state := r.State()
	for _, helper := range lists.Map(r.helpers, state.Character) {
		for _, remedy := range state.Remedies {
			pool := helper.Pool(remedy.From)
			if !helper.Has(&remedy) || !remedy.CanTreat(state.Book, injury) || (remedy.IsSpell() && pool == nil) {
				continue
			}
			why := engine.Fact{Name: helper.Name, Other: remedy.Name}
			switch {
			case slices.Contains(r.treated, treatment{n, remedy.Name}):
				why.Kind = "treatment_failed"
			case !r.Doses && (!remedy.IsSpell() || pool.Back == engine.BackNever):
				why.Kind = "only_with_doses"
			case remedy.IsSpell() && helper.State != engine.OK:
				why.Kind, why.State = "healer_down", helper.State
			case remedy.IsSpell() && pool.Current() < remedy.Cost:
				why.Kind, why.N, why.Of, why.Text = "healer_short", pool.Current(), remedy.Cost, state.Book.LabelOf(pool.Name)
			default:
				return nil
			}
			return []engine.Fact{why}
		}
	}
	return []engine.Fact{{Kind: "no_spell"}}
}
