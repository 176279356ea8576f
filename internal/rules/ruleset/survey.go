package ruleset

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Reads reports whether any formula that may be played under these options reads a name, the character's own or a target's.
func (b *Book) Reads(name string) bool {
	return slices.ContainsFunc(b.readers[name], func(id string) bool {
		rule := b.Rule(id)
		return id == "" || rule != nil && b.MayHold(rule.When)
	})
}

// noteReaders lists, for each name, the ids of the recovery rules that read it, and "" for any other formula that does.
func (c *compiler) noteReaders() {
	c.readers = map[string][]string{}
	for _, p := range c.pending {
		id := p.table.key
		if p.table.title != "[rule."+id+"]" {
			id = ""
		}
		for _, name := range p.Names() {
			name = strings.TrimPrefix(name, TargetPrefix)
			c.readers[name] = append(c.readers[name], id)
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
	return steps
}
