package ruletext

import (
	"cmp"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var blowWords = map[ruleset.BlowPart]string{
	ruleset.BlowType: "a damage type", ruleset.BlowBleeding: "bleeding", ruleset.BlowStun: "stun", ruleset.BlowInjury: "an injury",
	ruleset.BlowPenalty: "a temporary penalty", ruleset.BlowCondition: "conditions",
}

// labelStatements says what the table shows and offers under these rules.
func labelStatements(book *ruleset.Book) []Statement {
	figures := lists.NonZero(lists.Map(book.Stats, func(stat *ruleset.Stat) string { return stat.BesideName })...)
	parts := lists.Map(book.Labels.Blow, func(part ruleset.BlowPart) string { return blowWords[part] })
	buttons := lists.Map(book.Buttons(), func(button ruleset.Naming) string { return button.Label })
	return lists.Map(lists.NonZero(
		"Damage comes off "+book.LabelOf(book.Damage.Pool)+onlyIf(book.Labels.ShowTaken, ", with the damage taken shown beside"),
		maybe("A character's name is shown with %s", phrase.Join(figures, "and")),
		"A blow can carry "+cmp.Or(phrase.Join(parts, "and"), "only its damage"),
		maybe("The usual ways to pass time are %s", phrase.Join(buttons, "and")),
	), func(text string) Statement { return Statement{Text: text + "."} })
}
