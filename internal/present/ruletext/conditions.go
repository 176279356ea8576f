package ruletext

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// conditionFacts tells in one sentence all those that are only a name.
func (v writer) conditionFacts() (facts []fact) {
	var names []string
	for _, c := range v.Conditions {
		told := fact{conditionsSection, titled("Conditions", c.ID, c.Label), phrase.Capital(c.Label) + ": ", v.traits(c), c.Note}
		switch {
		case c.Quiet:
			told.section = ""
		case told.value == "" && c.Why == "" && !c.Assumed:
			told.section, names = "", append(names, c.Label)
		case told.value == "":
			told.lead = "The GM can mark you " + c.Label
		}
		facts = append(facts, told)
	}
	list := fact{lead: "The GM can mark you ", value: phrase.Join(names, "or")}
	if len(names) > 0 {
		list.section = conditionsSection
	}
	return append([]fact{list}, facts...)
}

var combining = map[ruleset.Combine]string{
	ruleset.AddUp: "its numbers add up", ruleset.KeepHigher: "of two, the higher or longer is kept",
	ruleset.StayApart: "each one runs by itself",
}

func (v writer) traits(c *ruleset.Condition) string {
	var parts []string
	add := func(holds bool, text string) {
		if holds {
			parts = append(parts, text)
		}
	}
	if c.Penalty != nil {
		add(true, "the penalty"+scopeOf(c.AppliesTo)+" is "+either(c.Penalty.String() == c.ID, "its number", v.formula(c.Penalty)))
	}
	for _, change := range c.Changes {
		add(true, v.adjustment(change))
	}
	add(c.KeepsCurrent, "what you have left stays, as far as it fits")
	add(c.Combine != ruleset.Replace, combining[c.Combine])
	add(len(c.LastsWhile) > 0, "it lasts only while "+doing(c.LastsWhile))
	add(c.HoldsClock, "time then goes only by rounds")
	add(c.OffWatch, "no plan puts you on watch")
	return strings.Join(parts, "; ")
}

func (v writer) adjustment(change ruleset.Adjustment) string {
	target := v.name(change.Target)
	if change.Multiplies {
		return target + " is multiplied by " + v.measure(change.By, "")
	}
	if test, then, otherwise, branches := change.By.Settle(v.scope()).Branches(); branches && v.settled(otherwise) == "0" {
		return "if " + v.test(test) + ", " + target + " changes by " + v.settled(then)
	}
	return target + " changes by " + v.measure(change.By, "")
}

func scopeOf(scope ruleset.Scope) string {
	if scope == ruleset.Everything {
		return ""
	}
	return " on " + string(scope)
}
