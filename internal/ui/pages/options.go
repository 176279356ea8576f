package pages

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// optionField is one of a ruleset's options, for the template "option".
type optionField struct {
	view.Field
	// Key is the field's id, which tells it from the same option of another ruleset on the page.
	Key string
	// Usual is the ruleset's default.
	Usual string
}

// optionFields has the values that the book is played at.
func optionFields(book *ruleset.Book, owner string) (fields []optionField) {
	for i, option := range book.Options {
		f := view.FieldOf(option.Field, book.Settings[i].Value)
		if f.Why = option.Why; option.Min != nil || option.Max != nil || len(option.Values) > 0 {
			f.Why = strings.TrimSpace(f.Why + " It can be " + ruletext.Allowed(option.Field) + ".")
		}
		fields = append(fields, optionField{f, "option-" + owner + "-" + option.ID, option.Usual()})
	}
	return fields
}
