package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// index answers at once what the engine asks of a ruleset at every moment.
type index struct {
	names     map[string]*Meaning
	triggers  map[Event][]*Trigger
	stretches []*Stretch
	// watched are the pools whose every point may start or stop something as time passes.
	watched    []string
	kindsStats []string
	diceStats  bool
	immunities []*Stat
	// taken are the pools that a rest, a drain or a trigger may take from; stops is true if one may stanch or kill.
	taken []string
	stops bool
	// following are the conditions that hold while a test does.
	following []*Condition
	wearing   bool
	// fells is false where time alone can bring no step that might take someone off their feet.
	fells bool
	// daily is true if a step that nobody chooses gives a condition until the new day.
	daily bool
	// byRounds are the triggers of a turn's start, of its end, and of a round's end.
	byRounds []*Trigger
}

// Meaning is what a name in a formula stands for. For a name that the ruleset does not declare, every field is empty.
type Meaning struct {
	Condition *Condition
	Stat      *Stat
	Option    *Option
	Pool      *Pool
	// Part is "current" in hits.current, and "" in plain hits.
	Part string
	// Place is its index among the ruleset's stats, options or pools.
	Place int
}

func meanings(r *Ruleset) map[string]*Meaning {
	names := map[string]*Meaning{}
	for i, option := range r.Options {
		names[option.ID] = &Meaning{Option: option, Place: i}
	}
	for i, stat := range r.Stats {
		names[stat.ID] = &Meaning{Stat: stat, Place: i}
	}
	for i, pool := range r.Pools {
		names[pool.ID] = &Meaning{Pool: pool, Place: i}
		for _, part := range []string{NameCurrent, NameMax, NameTaken} {
			names[pool.ID+"."+part] = &Meaning{Pool: pool, Part: part}
		}
	}
	for _, condition := range r.Conditions {
		names[condition.ID] = &Meaning{Condition: condition}
	}
	return names
}

var undeclared Meaning

// Meaning never gives nil.
func (x *index) Meaning(name string) *Meaning { return cmp.Or(x.names[name], &undeclared) }

func newIndex(r *Ruleset) *index {
	x := &index{names: meanings(r), triggers: map[Event][]*Trigger{}, stretches: slices.Concat(r.Rests, r.Drains)}
	for _, condition := range r.Conditions {
		// A maximum that rises alone leaves the pool short.
		if condition.KeepsCurrent {
			x.taken = append(x.taken, IDs(r.Pools)...)
		}
	}
	for _, trigger := range r.Triggers {
		x.stretches = append(x.stretches, lists.NonZero(trigger.Every)...)
	}
	x.diceStats = slices.ContainsFunc(r.Stats, func(stat *Stat) bool { return stat.Type == TypeDice })
	x.immunities = lists.Filter(r.Stats, func(stat *Stat) bool { return stat.Type == TypeImmunities })
	timely := []*formula.Formula{r.Injuries.Pace}
	for _, stretch := range x.stretches {
		timely = append(timely, stretch.Formulas()...)
	}
	for _, condition := range r.Conditions {
		if condition.While != nil {
			x.following = append(x.following, condition)
		}
		x.wearing = x.wearing || condition.WearsOff != nil
		timely = append(timely, condition.While, condition.EndsAfterFight, condition.WearsOff.formula())
	}
	for _, action := range r.Actions {
		// A roll is no longer owed once its requirement fails.
		if action.Unanswered == Stays {
			timely = append(timely, action.When)
		}
	}
	for _, resistance := range r.Resistances {
		x.kindsStats = append(x.kindsStats, resistance.KindsStat)
	}
	for _, trigger := range r.Triggers {
		x.kindsStats = append(x.kindsStats, trigger.KindsStat)
		for _, event := range trigger.On {
			x.triggers[event] = append(x.triggers[event], trigger)
		}
		if !slices.ContainsFunc(trigger.On, Event.ByRounds) {
			continue
		}
		timely = append(timely, trigger.When)
		for _, step := range trigger.Do {
			timely = append(timely, step.When)
		}
		if trigger.Use != nil {
			timely = append(timely, trigger.Use.When, trigger.Use.Amount, trigger.Use.Cost)
			if trigger.Use.Cost != nil {
				x.watched = append(x.watched, trigger.Use.CostPool)
			}
		}
	}
	x.studyPools(r, timely)
	x.fells = x.mayFell(r)
	x.daily = slices.ContainsFunc(r.UnaskedSteps(), func(step *Step) bool { return step.Until == NewDay })
	x.byRounds = slices.Concat(x.triggers[OnTurnStart], x.triggers[OnTurnEnd], x.triggers[OnRoundEnd])
	return x
}

func (x *index) mayFell(r *Ruleset) bool {
	harms := func(step *Step) bool {
		switch step.Verb {
		case DoTell, DoKeep:
			return false
		case DoAsk:
			return r.Action(step.Name).Unanswered == Rolled
		case DoSpend:
			costsHits := func(id string) bool { return id == r.Damage.Pool || r.Pool(id).SpillsInto != "" }
			return len(x.triggers[OnSpending]) > 0 || slices.ContainsFunc(step.Pools, costsHits)
		}
		return true
	}
	timely := func(on Event) bool { return on.ByRounds() || on == OnActivity || on == OnEvery }
	return len(r.Rests)+len(x.following) > 0 ||
		slices.ContainsFunc(r.Drains, func(drain *Stretch) bool { return slices.ContainsFunc(drain.Do, harms) }) ||
		slices.ContainsFunc(r.Triggers, func(t *Trigger) bool {
			return slices.ContainsFunc(t.On, timely) && (t.Use != nil || slices.ContainsFunc(t.Do, harms))
		})
}

// TimeMayFell reports whether a rest, a drain or a trigger could take someone off their feet just as time passes.
func (x *index) TimeMayFell() bool { return x.fells }

// HourMatters reports whether a rest, a drain or a trigger can do one thing at one time of day, and another at another.
func (x *index) HourMatters() bool { return x.daily }

// RoundTriggers are those that any round may set off.
func (x *index) RoundTriggers() []*Trigger { return x.byRounds }

// Immunities are the stats that list conditions which a character cannot be given.
func (x *index) Immunities() []*Stat { return x.immunities }

// AnyWearsOff reports whether some condition loses points as time passes.
func (x *index) AnyWearsOff() bool { return x.wearing }

// Following lists the conditions that hold exactly while a test does.
func (x *index) Following() []*Condition { return x.following }

// studyPools finds those that the rules may take from unasked, and those that the timely formulas read.
func (x *index) studyPools(r *Ruleset, timely []*formula.Formula) {
	for _, step := range r.UnaskedSteps() {
		x.stops = x.stops || step.Verb == DoKill || step.Verb == DoStanch || (step.Verb == DoUnmark && step.Condition == NameBleeding)
		if step.Verb == DoDamage || step.Verb == DoSpend {
			x.taken = append(x.taken, step.Pools...)
		} else if step.Verb == DoReopen || (step.Verb == DoMark && step.Condition == NameBleeding) {
			x.taken = append(x.taken, r.Damage.Pool)
		}
	}
	read := map[string]bool{}
	for _, f := range lists.NonZero(timely...) {
		for _, name := range f.Names() {
			read[name] = true
		}
	}
	for _, pool := range r.Pools {
		if len(x.taken) > 0 && pool.Absorbs != "" {
			x.taken = append(x.taken, pool.ID)
		}
		if pool.SpillsInto != "" {
			x.taken = append(x.taken, pool.SpillsInto)
		}
		if read[pool.ID+"."+NameCurrent] || read[pool.ID+"."+NameTaken] || read[NameActionPenalty] || read[NameCastingPenalty] {
			x.watched = append(x.watched, pool.ID)
		}
	}
}

// Rolls is the ruleset's Rolls, which it need not ask where no stat holds dice.
func (b *Book) Rolls(f *formula.Formula) bool {
	return f != nil && (f.HasDice() || (b.diceStats && b.Ruleset.Rolls(f)))
}

// Condition gives nil for an id that the ruleset does not declare.
func (x *index) Condition(id string) *Condition { return x.Meaning(id).Condition }

// TriggersOn gives them in the ruleset's order.
func (x *index) TriggersOn(event Event) []*Trigger { return x.triggers[event] }

// Stretches are the rests, then the drains, and then the counts of the triggers that repeat.
func (x *index) Stretches() []*Stretch { return x.stretches }

func (x *index) Watches(pool string) bool { return slices.Contains(x.watched, pool) }

// Takes reports whether something may take from a pool with nobody choosing it.
func (x *index) Takes(pool string) bool { return slices.Contains(x.taken, pool) }

// MayStop reports whether a rest or a trigger could end a bleeding, or its bearer.
func (x *index) MayStop() bool { return x.stops }

// Reads reports whether any formula that may be played under these options reads a name, the character's own or a target's.
func (b *Book) Reads(name string) bool {
	return slices.ContainsFunc(b.readers[name], func(id string) bool {
		rule := b.Rule(id)
		return id == "" || rule != nil && b.MayHold(rule.When)
	})
}

// IsExtra is true of a bonus, such as a skill's, that nothing but actions reads and that has no minimum, default or example.
// A character does without it until one of them is used.
func (b *Book) IsExtra(stat *Stat) bool {
	return stat.Type.Numeric() && stat.Min == nil && !stat.Default.Exists() && stat.Example == "" && !b.readBesidesActions[stat.ID]
}

// noteReaders lists, for each name, the ids of the recovery rules that read it, and "" for any other formula that does.
func (c *compiler) noteReaders() {
	c.readers, c.readBesidesActions = map[string][]string{}, map[string]bool{}
	for _, p := range c.pending {
		id := p.table.key
		if p.table.title != "[rule."+id+"]" {
			id = ""
		}
		for _, name := range p.Names() {
			name = strings.TrimPrefix(name, TargetPrefix)
			c.readers[name] = append(c.readers[name], id)
			c.readBesidesActions[name] = c.readBesidesActions[name] || !strings.Contains(p.table.title, "[action.")
		}
	}
}

// Rolls reports whether a formula throws dice, its own or a stat's.
func (r *Ruleset) Rolls(f *formula.Formula) bool {
	return f != nil && (f.HasDice() || slices.ContainsFunc(f.Names(), func(name string) bool {
		stat := r.Stat(strings.TrimPrefix(name, TargetPrefix))
		return stat != nil && stat.Type == TypeDice
	}))
}

// RecoversByDice reports whether what time brings back depends on how dice fall.
func (r *Ruleset) RecoversByDice() bool {
	// Of what triggers do, only healing counts: dice for a death save or a burn are no part of recovery.
	steps := slices.DeleteFunc(r.UnaskedSteps(), func(step *Step) bool { return step.Verb != DoHeal })
	for _, stretch := range slices.Concat(r.Rests, r.Drains) {
		steps = append(steps, r.StepsAfter(stretch)...)
	}
	return slices.ContainsFunc(r.Recovery, (*Rule).RollsDice) || slices.ContainsFunc(steps, r.rollsIn)
}

func (r *Ruleset) rollsIn(step *Step) bool { return slices.ContainsFunc(step.Formulas(), r.Rolls) }

// UnaskedSteps lists those that may be played with nobody choosing them.
func (r *Ruleset) UnaskedSteps() (steps []*Step) {
	for _, stretch := range slices.Concat(r.Rests, r.Drains) {
		steps = append(steps, stretch.Do...)
	}
	for _, trigger := range r.Triggers {
		if steps = append(steps, trigger.Do...); trigger.Use != nil {
			steps = append(steps, trigger.Use.Steps()...)
		}
	}
	for _, action := range r.Actions {
		if action.Unanswered == Rolled {
			steps = append(steps, action.Steps()...)
		}
	}
	return steps
}
