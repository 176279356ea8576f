package ruleset

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Acting lists the formulas of everything that is worked out in the present.
func (r *Ruleset) Acting() []*formula.Formula {
	var all []*formula.Formula
	var steps []*Step
	for _, condition := range r.Conditions {
		all = append(all, condition.Penalty)
		for _, change := range condition.Changes {
			all = append(all, change.By)
		}
	}
	for _, stretch := range slices.Concat(r.Rests, r.Drains) {
		all, steps = append(all, stretch.Formulas()...), append(steps, stretch.Do...)
	}
	for _, action := range r.Actions {
		all = append(all, action.When, action.Amount, action.Cost, action.Takes.formula(), action.Check, action.Against)
		steps = append(steps, action.Steps()...)
		for _, outcome := range action.Outcomes {
			all = append(all, outcome.When)
		}
	}
	for _, trigger := range r.Triggers {
		all, steps = append(all, trigger.When), append(steps, trigger.Do...)
	}
	for _, resistance := range r.Resistances {
		all = append(all, resistance.When, resistance.Becomes)
	}
	for _, step := range steps {
		all = append(all, step.Formulas()...)
	}
	return nonNil(all...)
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
