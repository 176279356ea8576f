package describe

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/rules"
)

func (v writer) nameFacts() (facts []fact) {
	for _, stat := range v.stats() {
		facts = append(facts, fact{subject: v.titled("stat", stat.Naming), value: v.allowed(stat)})
	}
	for _, kind := range v.Kinds {
		facts = append(facts, fact{subject: "kind of damage " + kind.ID})
	}
	return facts
}

func (v writer) stats() []*rules.Stat {
	return slices.DeleteFunc(slices.Clone(v.Stats), func(stat *rules.Stat) bool {
		return v.audience == Players && v.Monsters != nil && v.Monsters.KilledBy == stat.ID
	})
}

func (v writer) allowed(stat *rules.Stat) string {
	text := Allowed(stat.Field)
	if stat.Default.Exists() {
		text += ", usually " + v.fallback(stat.Default)
	}
	if stat.MonsterDefault.Exists() && v.audience == GM {
		text += "; for a monster, usually " + v.fallback(stat.MonsterDefault)
	}
	return text
}

func (v writer) fallback(usual rules.Default) string {
	if usual.Formula == nil {
		return usual.Value
	}
	return v.formula(usual.Formula)
}

// Allowed reads "on or off", "0% to 100%" or "average (5%) or superior (10%)".
func Allowed(field rules.Field) string {
	switch least, most := field.Range(); {
	case field.Type == rules.TypeChoice:
		choices := slices.Clone(field.Choices)
		for i, value := range field.Values {
			choices[i] += " (" + value.Shown + ")"
		}
		return phrase.Join(choices, "or")
	case field.Type == rules.TypeSwitch:
		return "on or off"
	case field.Type == rules.TypeDuration:
		return "a length of time"
	case field.Type == rules.TypeKinds:
		return "kinds of damage"
	case field.Type == rules.TypeDice:
		return "dice"
	case field.Type == rules.TypeText:
		return "any text, for the GM to read"
	case field.Min != nil && field.Max != nil:
		return field.Show(least) + " to " + field.Show(most)
	case field.Min != nil:
		return field.Show(least) + " or more"
	case field.Max != nil:
		return "up to " + field.Show(most)
	case field.Type == rules.TypeWhole:
		return "a whole number"
	}
	return "a " + string(field.Type)
}
