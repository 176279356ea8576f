package recovery

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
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
	var withDice []engine.Fact
	if t.dice {
		verdict.Parts = []engine.Fact{{Kind: "average_rolls"}}
	}
	if t.dice && t.Range && t.late == 0 {
		withDice = append(withDice, spread(t.when(t.session, whole), t.now()-t.began))
	}
	t.session.UseAverages()
	commands := []string{}
	for _, action := range t.played() {
		commands = append(commands, t.command(action))
		t.session.Play(action)
	}
	t.session.Recite(commands)
	t.tell(t.run, verdict, withDice...)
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
		if a.Activity == ruleset.Rest {
			return "rest " + phrase.Typed(strings.Join(engine.Names(lists.Map(a.Who, state.Character)), ","))
		}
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

// spread says how far the dice move the end of a plan, in round figures.
func spread(when forecast.When, planned gametime.Duration) engine.Fact {
	grain := func(time gametime.Duration) gametime.Duration {
		switch {
		case time < 2*gametime.Hour:
			return gametime.Minute
		case time < 12*gametime.Hour:
			return 10 * gametime.Minute
		}
		return gametime.Hour
	}
	down := func(time gametime.Duration) gametime.Duration { return time / grain(time) * grain(time) }
	up := func(time gametime.Duration) gametime.Duration { return down(time + grain(time) - 1) }
	told := engine.Fact{Kind: "with_dice", Time: up(*when.In)}
	switch span := when.Range; {
	case when.Outcome != forecast.Happens:
		return engine.Fact{Kind: "dice_too_slow"}
	case span == nil && *when.In == planned:
		return engine.Fact{Kind: "dice_agree"}
	case span != nil && span.Latest == nil:
		told.Parts = []engine.Fact{{Kind: "dice_may_be_slow"}}
	case span != nil:
		told.Parts = []engine.Fact{{Kind: "nine_in_ten", Time: down(span.Soonest), Total: up(*span.Latest)}}
	}
	return told
}

// toTheMinute rounds up any time but a few rounds.
func toTheMinute(time gametime.Duration) gametime.Duration {
	if time < gametime.Minute {
		return time
	}
	return (time + gametime.Minute - 1) / gametime.Minute * gametime.Minute
}

// on reads "day 4, 06:00", for a time since the campaign's start. It drops the seconds, as the clock on the pages does.
func (t teller) on(at gametime.Duration) string {
	state := t.session.State()
	return forecast.On(state, gametime.Clock{Start: state.Clock.Start, Elapsed: at - (state.Clock.Start+at)%gametime.Minute})
}

func (t teller) tell(r *run, verdict engine.Fact, withDice ...engine.Fact) {
	state := t.session.State()
	verdict.Time, verdict.Name, verdict.N = toTheMinute(r.now()-t.began), t.on(r.now()), int64(len(r.steps))
	switch {
	case len(r.dangers) > 0 && r.now() == t.began && !t.RestOnly:
		verdict.Other = "stuck"
	case r.late > 0 && t.Within > 0 && r.now() >= t.ends:
		verdict.Other = "short"
	case len(r.left) > 0:
		verdict.Other = "partly"
	case t.Target != nil:
		verdict.Other = "target"
	case len(state.Party()) > len(state.Present()):
		verdict.Other = "here"
	}
	if t.RestOnly && verdict.Other == "partly" {
		verdict.Other = "rested"
	}
	if r.dead > 0 {
		verdict.State = engine.Dead
	}
	for _, note := range slices.Concat(t.lines(r.steps), []engine.Fact{verdict}, withDice, t.againstResting(r), t.loose(r)) {
		t.session.Tell(note)
	}
}

// LeavesSomething reports whether a note is the verdict of a plan that cannot cure everything.
func LeavesSomething(note engine.Note) bool {
	return note.Kind == "will_recover" && note.Other == "partly"
}

// againstResting says what the healing saves, or why there is none.
func (t teller) againstResting(r *run) (notes []engine.Fact) {
	state, resting := r.State(), t.resting
	endsAsWell := resting.late == 0 && resting.missing == r.missing && resting.dead == r.dead && resting.drained == r.drained
	if len(r.steps) > 0 && !t.RestOnly && endsAsWell && resting.end() > r.now() {
		notes = append(notes, engine.Fact{Kind: "resting_alone", Time: toTheMinute(resting.end() - t.began)})
	}
	for _, pays := range t.withheld {
		if c := state.Character(pays.who); c.Pool(pays.name).Taken() == 0 {
			notes = append(notes, engine.Fact{
				Kind: "kept_by_watch", Name: c.Name, Other: state.Book.LabelOf(pays.name), Text: state.Book.LabelOf(t.goal.health),
			})
		}
	}
	if len(notes)+len(r.steps)+len(r.dangers) > 0 || r.now() == t.began || r.late > 0 || !t.canHelp() {
		return notes
	} else if t.keptDoses {
		return []engine.Fact{{Kind: "only_doses"}}
	}
	return []engine.Fact{{Kind: "only_rest"}}
}

// mostLines keeps a plan short enough to read aloud. What comes after them is added up.
const mostLines = 8

const fewHours = 6 * gametime.Hour

// lines has one fact for each moment, or for each run of them at which the same is done every day or every few hours.
func (t teller) lines(steps []step) (lines []engine.Fact) {
	on := func(at gametime.Duration) string {
		if at == t.began {
			return ""
		}
		return t.on(at)
	}
	var last gametime.Duration
	for len(steps) > 0 {
		at, count := steps[0].at, 1
		for count < len(steps) && steps[count].at == at {
			count++
		}
		line := engine.Fact{Kind: "plan_moment", Name: on(at), Parts: t.doings(steps[:count])}
		previous, gap := len(lines)-1, at-last
		repeats := previous >= 0 && slices.EqualFunc(line.Parts, lines[previous].Parts, sameFact)
		switch {
		case repeats && gap == gametime.Day && lines[previous].Time == 0:
			lines[previous].N++
		case repeats && gap <= fewHours && (lines[previous].N == 0 || lines[previous].Time == gap):
			lines[previous].N, lines[previous].Time, lines[previous].Other = lines[previous].N+1, gap, line.Name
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
				engine.Fact{Kind: "plan_break", Name: s.need.name}).N++
			continue
		}
		what := engine.Fact{Kind: "plan_uses", Name: use.Name, Other: use.Choice}
		if remedy := state.Remedy(use.Name); remedy == nil {
			action := state.Book.Action(use.Name)
			if what.Name = action.Label; action.Target == ruleset.OnSelf {
				what.Kind = "plan_uses_own"
			}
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
	isBreak := func(f engine.Fact) bool { return f.Kind == "plan_break" }
	for i := range helpers {
		helpers[i].Parts = append(slices.DeleteFunc(slices.Clone(helpers[i].Parts), isBreak), lists.Filter(helpers[i].Parts, isBreak)...)
	}
	return helpers
}
