package ruletext

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func (v writer) nameFacts() (facts []fact) {
	for _, stat := range v.stats() {
		facts = append(facts, fact{topic: titled("Stats", stat.ID, stat.Label), value: v.allowed(stat)})
	}
	for _, kind := range v.Kinds {
		facts = append(facts, fact{topic: about("Kinds."+kind.ID, "kind of damage "+kind.ID)})
	}
	return facts
}

func (v writer) stats() []*ruleset.Stat {
	return slices.DeleteFunc(slices.Clone(v.Stats), func(stat *ruleset.Stat) bool { return v.rules().SwitchedOff(stat) })
}

func (v writer) allowed(stat *ruleset.Stat) string {
	text := Allowed(stat.Field)
	if stat.Default.Exists() {
		text += ", usually " + v.fallback(stat.Default)
	}
	if stat.MonsterDefault.Exists() && v.audience == GM {
		text += "; for a monster, usually " + v.fallback(stat.MonsterDefault)
	}
	return text
}

func (v writer) fallback(usual ruleset.Default) string {
	if usual.Formula == nil {
		return usual.Value
	}
	return v.formula(usual.Formula)
}

// Allowed reads "on or off", "0% to 100%" or "average (5%) or superior (10%)".
func Allowed(field ruleset.Field) string {
	switch least, most := field.Range(); {
	case field.Type == ruleset.TypeChoice:
		choices := slices.Clone(field.Choices)
		for i, value := range field.Values {
			choices[i] += " (" + value.Shown + ")"
		}
		return phrase.Join(choices, "or")
	case field.Type == ruleset.TypeSwitch:
		return "on or off"
	case field.Type == ruleset.TypeDuration:
		return "a length of time"
	case field.Type == ruleset.TypeKinds:
		return "kinds of damage"
	case field.Type == ruleset.TypeDice:
		return "dice"
	case field.Type == ruleset.TypeText:
		return "any text, for the GM to read"
	case field.Min != nil && field.Max != nil:
		return field.Show(least) + " to " + field.Show(most)
	case field.Min != nil:
		return field.Show(least) + " or more"
	case field.Max != nil:
		return "up to " + field.Show(most)
	case field.Type == ruleset.TypeWhole:
		return "a whole number"
	}
	return "a " + string(field.Type)
}
