package ruletext

import (
	"cmp"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var blowWords = map[ruleset.BlowPart]string{
	ruleset.BlowType: "a damage type", ruleset.BlowBleeding: "bleeding", ruleset.BlowStun: "stun", ruleset.BlowInjury: "an injury",
	ruleset.BlowPenalty: "a temporary penalty", ruleset.BlowCondition: "conditions",
}

// labelStatements says what the table shows and offers under these rules.
func labelStatements(book *ruleset.Book) (statements []Statement) {
	var figures, parts, buttons []string
	for _, stat := range book.Stats {
		if stat.BesideName != "" {
			figures = append(figures, stat.BesideName)
		}
	}
	for _, part := range book.Labels.Blow {
		parts = append(parts, blowWords[part])
	}
	for _, button := range book.Buttons() {
		buttons = append(buttons, button.Label)
	}
	say := func(text string) { statements = append(statements, Statement{Text: text + "."}) }
	say("Damage comes off " + book.LabelOf(book.Damage.Pool) + either(book.Labels.ShowTaken, ", with the damage taken shown beside", ""))
	if len(figures) > 0 {
		say("A character's name is shown with " + phrase.Join(figures, "and"))
	}
	say("A blow can carry " + cmp.Or(phrase.Join(parts, "and"), "only its damage"))
	if len(buttons) > 0 {
		say("The usual ways to pass time are " + phrase.Join(buttons, "and"))
	}
	return statements
}
