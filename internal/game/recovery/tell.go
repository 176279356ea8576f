package recovery

import (
	"context"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// teller plays a plan for real, and says what was done.
type teller struct {
	plan
	session *engine.Session
	// dice is true if the plan depends on how any fall.
	dice bool
}

// play does to the campaign just what a rehearsal did.
func (t teller) play(rehearsed *run) {
	for _, action := range rehearsed.played() {
		t.session.Play(action)
	}
	t.tell(rehearsed, engine.Fact{Kind: "recovered"})
}

func (t teller) preview(whole int64) {
	verdict := engine.Fact{Kind: "will_recover"}
	if t.dice {
		verdict.Parts = []engine.Fact{{Kind: "average_rolls"}}
	}
	if t.dice && t.Range && t.late == 0 {
		when := t.when(t.session, whole)
		verdict.Parts = append(verdict.Parts, engine.Fact{Kind: "with_dice", Text: when.String(), N: int64(len(lists.NonZero(when.Range)))})
	}
	t.session.UseAverages()
	commands := []string{}
	for _, action := range t.played() {
		commands = append(commands, t.command(action))
		t.session.Play(action)
	}
	t.session.Recite(commands)
	t.tell(t.run, verdict)
}

// command writes an action as the GM would type it.
func (t teller) command(action engine.Action) string {
	state, anyway := t.session.State(), ""
	name := func(ids []engine.ID) string { return phrase.Typed(state.Character(ids[0]).Name) }
	if t.Anyway {
		anyway = " --anyway"
	}
	switch a := action.(type) {
	case engine.Pass:
		return "rest " + a.Time.Short() + anyway
	case engine.Camp:
		return "camp " + a.Length.Short() + " --watch " + phrase.Typed(engine.WatchList(state, a.Watches)) + anyway
	case engine.SetActivity:
		return "wake " + name(a.Who)
	}
	use := action.(engine.Use)
	words := lists.NonZero("use", name(use.Who), phrase.Typed(use.Name), use.Choice)
	if use.Amount != nil {
		words = append(words, use.Amount.String())
	}
	if use.On[0] != use.Who[0] {
		words = append(words, "--on", name(use.On))
	}
	if use.About != "" {
		words = append(words, "--injury", use.About)
	}
	return strings.Join(words, " ") + anyway
}

func (t teller) tell(r *run, verdict engine.Fact) {
	state := t.session.State()
	for _, line := range t.lines(r.steps) {
		t.session.Tell(line)
	}
	verdict.Time, verdict.Name = r.now()-t.began, forecast.On(state, state.Clock)
	switch {
	case r.late > 0 && t.Within > 0:
		verdict.Other = "short"
	case len(r.left) > 0:
		verdict.Other = "partly"
	case t.Target != nil:
		verdict.Other = "target"
	}
	t.session.Tell(verdict)
	if resting := t.resting; len(r.steps) > 0 && resting.late == 0 && resting.missing == r.missing && resting.now() > r.now() {
		t.session.Tell(engine.Fact{Kind: "resting_alone", Time: resting.now() - t.began})
	} else if len(r.steps) == 0 && r.now() > t.began && r.late == 0 && t.canHelp() {
		t.session.Tell(engine.Fact{Kind: "only_rest"})
	}
	var whys []engine.Fact
	for _, n := range r.left {
		why := r.whyLeft(n)
		i := slices.IndexFunc(whys, func(old engine.Fact) bool {
			return old.Kind == why.Kind && old.Name == why.Name && old.Text == why.Text
		})
		if i >= 0 && n.sort == aPool {
			whys[i].Parts = append(whys[i].Parts, why.Parts...)
		} else {
			whys = append(whys, why)
		}
	}
	for _, c := range lists.Filter(state.Present(), func(c *engine.Character) bool { return !c.State.Alive() }) {
		whys = append(whys, engine.Fact{Kind: "is_in_state", Name: c.Name, State: c.State})
	}
	for _, why := range whys {
		t.session.Tell(engine.Fact{Kind: "not_cured", Parts: []engine.Fact{why}})
	}
}

// whyLeft says why a need was not met.
func (r *run) whyLeft(n need) engine.Fact {
	state := r.State()
	c := state.Character(n.who)
	switch injury := n.injuryOf(c); {
	case n.sort == engine.Injured && injury.Untreated() && r.refusals[n] != nil:
		return engine.Fact{Kind: "cannot_treat", Name: c.Name, Other: n.name, Text: r.refusals[n].Error()}
	case n.sort == engine.Injured && injury.Untreated():
		return engine.Fact{Kind: "needs_treatment", Name: c.Name, Other: n.name, N: injury.Penalty}
	case n.sort != aPool:
		held := engine.Condition{Sort: n.sort, Name: n.name}
		return engine.Fact{Kind: "still_has", Name: c.Name, Other: held.Label(state.Book)}
	}
	has := c.Pool(n.name).Current()
	pool := engine.Fact{Kind: "pool_at", Name: state.Book.LabelOf(n.name), N: has, Of: has + r.goal.short(n, c)}
	why := engine.Fact{Kind: "stays_short", Name: c.Name, Parts: []engine.Fact{pool}}
	resting := forecast.Routine{Activity: ruleset.Rest, Nights: true}
	if when, _, err := forecast.Refill(context.Background(), state, c, n.name, resting, limits.ForecastSteps); err == nil &&
		when.Outcome == forecast.Never {
		why.Text = when.Reason
	}
	return why
}

// mostLines keeps a plan short enough to read aloud. What comes after them is added up.
const mostLines = 8

// lines has one fact for each moment, or for each run of days on which the same is done at the same hour.
func (t teller) lines(steps []step) (lines []engine.Fact) {
	state := t.session.State()
	on := func(at gametime.Duration) string {
		if at == t.began {
			return ""
		}
		return forecast.On(state, gametime.Clock{Start: state.Clock.Start, Elapsed: at})
	}
	var last gametime.Duration
	for len(steps) > 0 {
		at, count := steps[0].at, 1
		for count < len(steps) && steps[count].at == at {
			count++
		}
		line := engine.Fact{Kind: "plan_moment", Name: on(at), Parts: t.doings(steps[:count])}
		switch previous := len(lines) - 1; {
		case previous >= 0 && at == last+gametime.Day && slices.EqualFunc(line.Parts, lines[previous].Parts, sameFact):
			lines[previous].N++
		case len(lines) == mostLines-1 && count < len(steps):
			return append(lines, engine.Fact{Kind: "plan_rest", Name: on(at), Other: on(steps[len(steps)-1].at), Parts: t.doings(steps)})
		default:
			lines = append(lines, line)
		}
		last, steps = at, steps[count:]
	}
	return lines
}

func sameFact(a, b engine.Fact) bool { return a.Equal(&b) }

// doings counts who does what to whom: a fact for each helper, with a part for each thing that it uses, and in that for each patient.
func (t teller) doings(steps []step) (helpers []engine.Fact) {
	state := t.session.State()
	within := func(facts *[]engine.Fact, wanted engine.Fact) *engine.Fact {
		i := slices.IndexFunc(*facts, func(f engine.Fact) bool {
			return f.Kind == wanted.Kind && f.Name == wanted.Name && f.Other == wanted.Other
		})
		if i < 0 {
			i, *facts = len(*facts), append(*facts, wanted)
		}
		return &(*facts)[i]
	}
	for _, s := range steps {
		use, is := s.action.(engine.Use)
		if !is {
			within(&within(&helpers, engine.Fact{Kind: "plan_helper", Name: state.Character(s.need.who).Name}).Parts,
				engine.Fact{Kind: "plan_break"}).N++
			continue
		}
		what := engine.Fact{Kind: "plan_uses", Name: use.Name, Other: use.Choice}
		if remedy := state.Remedy(use.Name); remedy == nil {
			what.Name = state.Book.Action(use.Name).Label
		} else if remedy.IsSpell() {
			what.Kind = "plan_casts"
		}
		patient := engine.Fact{Kind: "plan_on"}
		if use.On[0] != use.Who[0] {
			patient.Name = state.Character(use.On[0]).Name
		}
		if s.need.sort == engine.Injured {
			patient.Other = s.need.name
		}
		helper := within(&helpers, engine.Fact{Kind: "plan_helper", Name: state.Character(use.Who[0]).Name})
		used := within(&helper.Parts, what)
		counted := within(&used.Parts, patient)
		if counted.N++; use.Amount != nil {
			counted.Of += use.Amount.Plus
		}
		used.N = max(used.N, counted.N)
	}
	return helpers
}
