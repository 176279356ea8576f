package ruletext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const (
	conditionsSection = "Conditions"
	restsSection      = "Rests"
	actionsSection    = "Actions"
	triggersSection   = "What follows by itself"
)

// actingFacts tells of all that has steps.
func (v writer) actingFacts() (facts []fact) {
	for _, pursuit := range v.Pursuits {
		value := "counts as " + pursuit.CountsAs.Doing()
		if pursuit.Idle {
			value += ", but nothing comes back during it"
		}
		lead := "Time " + ruleset.Activity(pursuit.ID).Doing() + " "
		facts = append(facts, fact{timeSection, titled("Pursuits", pursuit.ID, pursuit.Label), lead, value, pursuit.Note})
	}
	for _, resistance := range v.Resistances {
		if when, possible := v.condition(resistance.When); possible {
			value := "a blow" + v.ofKinds(resistance.Kinds, resistance.KindsStat) + " becomes " + v.formula(resistance.Becomes) + when
			subject, lead := titled("Resistances", resistance.ID, resistance.Label), phrase.Capital(resistance.Label)+": "
			facts = append(facts, fact{harmSection, subject, lead, value, resistance.Note})
		}
	}
	facts = slices.Concat(facts, v.conditionFacts(), v.restFacts())
	for _, action := range v.Actions {
		if _, possible := v.condition(action.When); possible {
			lead := labelled(action.Naming) + ": "
			facts = append(facts, fact{actionsSection, titled("Actions", action.ID, action.Label), lead, v.action(action), action.Note})
		}
	}
	for _, trigger := range v.Triggers {
		if when, possible := v.condition(trigger.When); possible {
			subject, lead := titled("Triggers", trigger.ID, trigger.Label), phrase.Capital(trigger.Label)+": "
			facts = append(facts, fact{triggersSection, subject, lead, v.trigger(trigger, when), trigger.Note})
		}
	}
	return facts
}

func withArticle(noun string) string {
	return either(strings.IndexAny(noun, "aeiou") == 0, "an ", "a ") + noun
}

// sentences leaves the first without its capital and the last without its stop, as a fact's value is.
func sentences(parts []string) string {
	parts = slices.Clone(parts)
	for i := 1; i < len(parts); i++ {
		parts[i] = phrase.Capital(parts[i])
	}
	return strings.Join(parts, ". ")
}

func (v writer) ofKinds(kinds []string, stat string) string {
	switch {
	case stat != "":
		return " of a kind among your " + v.name(stat)
	case len(kinds) > 0:
		return " of " + phrase.Join(kinds, "or")
	}
	return ""
}

var targets = map[ruleset.Target]string{ruleset.OnOther: " on someone else", ruleset.OnAnyone: " on anyone"}

func (v writer) action(a *ruleset.Action) string {
	on := you
	if a.Target != ruleset.OnSelf {
		on = they
	}
	parts := v.terms(a)
	if len(a.Do) > 0 {
		parts = append(parts, v.steps(a.Do, on)...)
	}
	for i, outcome := range a.Outcomes {
		when, possible := v.condition(outcome.When)
		if !possible {
			continue
		}
		lead := strings.TrimSpace(either(i > 0, "otherwise", "") + when)
		steps := strings.Join(v.steps(outcome.Do, on), "; ")
		parts = append(parts, strings.TrimPrefix(lead+", ", ", ")+steps+" ("+outcome.Label+")")
	}
	if a.Completes != "" {
		parts = append(parts, on.subject+" finish "+withArticle(v.Rest(a.Completes).Label)+" at once")
	}
	return sentences(parts)
}

// terms are all that comes before an action's steps.
func (v writer) terms(a *ruleset.Action) []string {
	when, _ := v.condition(a.When)
	who := either(a.Players, "you can use it", "the GM plays it for you") + targets[a.Target]
	parts := []string{who + either(a.WhileDown, ", even while you are down", "") + either(when == "", "", ",") + when}
	if a.Takes != nil {
		parts = append(parts, "it takes "+v.span(a.Takes))
	}
	if a.Cost != nil {
		parts = append(parts, "it costs "+v.formula(a.Cost)+" of your "+v.pool(a.CostPool))
	}
	if a.Amount != nil {
		parts = append(parts, "the amount is "+v.formula(a.Amount)+", unless another is given")
	} else if a.AsksAmount {
		parts = append(parts, "say the amount")
	}
	if a.Check != nil && a.Against != nil {
		parts = append(parts, "roll "+v.formula(a.Check)+" against "+v.formula(a.Against))
	} else if a.Check != nil {
		parts = append(parts, "roll "+v.formula(a.Check))
	}
	return parts
}

func (v writer) trigger(t *ruleset.Trigger, when string) string {
	var events, parts []string
	for _, event := range t.On {
		events = append(events, v.event(t, event))
	}
	if len(t.Do) > 0 {
		parts = v.steps(t.Do, you)
	}
	if t.Use != nil {
		parts = append(parts, "you use "+t.Use.Label+" if you can")
	}
	for i := 1; i < len(parts); i++ {
		parts[i] = either(strings.HasPrefix(parts[i], "if "), "then, ", "then ") + parts[i]
	}
	parts[0] = "when " + phrase.Join(events, "or") + either(when == "", "", ",") + when + ", " + parts[0]
	return sentences(parts)
}

var plainEvents = map[ruleset.Event]string{
	ruleset.OnDropping: "you drop", ruleset.OnHealing: "you are healed", ruleset.OnInitiative: "you roll initiative",
	ruleset.OnTurnStart: "your turn begins", ruleset.OnTurnEnd: "your turn ends", ruleset.OnRoundEnd: "a round ends",
}

func (v writer) event(t *ruleset.Trigger, event ruleset.Event) string {
	subjects := func(none string, word func(string) string) string {
		var words []string
		for _, subject := range t.Subjects {
			words = append(words, word(subject))
		}
		return cmp.Or(phrase.Join(words, "or"), none)
	}
	switch event {
	case ruleset.OnDamage:
		return "you take " + strings.TrimSpace(phrase.Join(t.Subjects, "or")+" damage") + v.ofKinds(nil, t.KindsStat)
	case ruleset.OnSpending:
		return "you spend " + subjects("anything", v.pool)
	case ruleset.OnActivity:
		return "you start being " + subjects("doing something else", func(id string) string { return ruleset.Activity(id).Doing() })
	case ruleset.OnRest:
		return "you finish " + subjects("a rest", func(id string) string { return withArticle(v.Rest(id).Label) })
	case ruleset.OnUnmarked:
		return subjects("", v.mark) + " is taken off"
	case ruleset.OnRunningOut:
		return subjects("", v.mark) + " runs out"
	case ruleset.OnMarked:
		if t.Reaches > 0 {
			return fmt.Sprintf("you reach %[2]d in %[1]s", subjects("", v.mark), t.Reaches)
		}
		return "you are marked " + subjects("", v.mark)
	}
	return plainEvents[event]
}
