package ruletext

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// conditions tells in one sentence all those that are only a name.
func (v *factSheet) conditions() {
	var names []string
	var facts []fact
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
	v.tell(conditionsSection, topic{}, "The GM can mark you ", phrase.Join(names, "or"), ruleset.Note{})
	v.told = append(v.told, facts...)
}

var combining = map[ruleset.Combine]string{
	ruleset.AddUp: "its numbers add up", ruleset.KeepHigher: "of two, the higher or longer is kept",
	ruleset.StayApart: "each one runs by itself",
}

func (v writer) traits(c *ruleset.Condition) string {
	penalty := either(c.Penalty.String() == c.ID, "its number", v.formula(c.Penalty))
	return strings.Join(lists.NonZero(
		maybe("the penalty"+scopeOf(c.AppliesTo)+" is %s", penalty),
		strings.Join(lists.Map(c.Changes, v.adjustment), "; "),
		onlyIf(c.KeepsCurrent, "what you have left stays, as far as it fits"),
		combining[c.Combine],
		onlyIf(c.While != nil,
			"you have it exactly "+cmp.Or(strings.Replace(strings.TrimSpace(v.when(c.While)), "if", "while", 1), "as the options say")),
		onlyIf(c.KnocksOut, "you are unconscious while it lasts"),
		onlyIf(c.Incapacitates, "you cannot act while it lasts"),
		onlyIf(c.HoldsDeath, "it pauses the countdown to death"),
		onlyIf(c.EndsAtDeath, "it ends if you die"),
		maybe("it wears off by 1 for each %s spent %s", v.span(c.WearsOff), doing(c.WearsOffDuring)),
		onlyIf(c.EndsAfterFight != nil && !v.Never(c.EndsAfterFight),
			"it ends when time passes outside a fight"+maybe(",%s", v.when(c.EndsAfterFight))),
		maybe("it lasts only while %s", doing(c.LastsWhile)),
		onlyIf(c.HoldsClock, "time then goes only by rounds"),
		onlyIf(c.OffWatch, "no plan puts you on watch"),
	), "; ")
}

func (v writer) adjustment(change ruleset.Adjustment) string {
	target := v.name(change.Target)
	if change.By == nil {
		return "your " + target + " include " + phrase.Join(ruleset.Kinds(change.Words), "and")
	} else if change.Multiplies {
		return target + " is multiplied by " + v.measure(change.By, "")
	}
	by, lead := change.By.Settle(v.Known()), ""
	if test, then, otherwise, branches := by.Branches(); branches && v.settled(otherwise) == "0" {
		by, lead = then, "if "+v.test(test)+", "
	}
	if loss, falls := by.Negated(); falls {
		return lead + target + " falls by " + v.settled(loss)
	}
	return lead + target + " changes by " + either(lead == "", v.measure(change.By, ""), v.settled(by))
}

func scopeOf(scope ruleset.Scope) string { return maybe(" on %s", string(scope)) }
