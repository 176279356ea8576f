package ruletext

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func (v *factSheet) names() {
	for _, stat := range inPlay(v.writer, v.Stats) {
		v.mention(titled("Stats", stat.ID, stat.Label), v.allowed(stat))
	}
}

func (v writer) allowed(stat *ruleset.Stat) string {
	usual := func(format string, d ruleset.Default) string {
		return maybe(format, cmp.Or(v.formula(d.Formula), d.Value))
	}
	forMonsters := onlyIf(!v.ForPlayers, usual("; for a monster, usually %s", stat.MonsterDefault))
	return Allowed(stat.Field) + usual(", usually %s", stat.Default) + forMonsters
}

var typeWords = map[ruleset.FieldType]string{
	ruleset.TypeSwitch: "on or off", ruleset.TypeDuration: "a length of time", ruleset.TypeKinds: "kinds of damage",
	ruleset.TypeDice: "dice", ruleset.TypeText: "any text, for the GM to read",
	ruleset.TypeWhole: "a whole number", ruleset.TypeNumber: "a number", ruleset.TypeShare: "a share",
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
	case !field.Type.Numeric():
	case field.Min != nil && field.Max != nil:
		return field.Show(least) + " to " + field.Show(most)
	case field.Min != nil:
		return field.Show(least) + " or more"
	case field.Max != nil:
		return "up to " + field.Show(most)
	}
	return typeWords[field.Type]
}
