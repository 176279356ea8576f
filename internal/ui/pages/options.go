package pages

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/readymade"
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
		f := optionFieldOf(option, book.Settings[i].Value, owner)
		if option.Min != nil || option.Max != nil || len(option.Values) > 0 {
			f.Why = strings.TrimSpace(f.Why + " It can be " + ruletext.Allowed(option.Field) + ".")
		}
		fields = append(fields, f)
	}
	return fields
}

func optionFieldOf(option *ruleset.Option, value, owner string) optionField {
	f := view.FieldOf(option.Field, value)
	f.Why = option.Why
	return optionField{f, "option-" + owner + "-" + option.ID, option.Usual()}
}

// readyMadeOptions has the values that a table plays, or else the defaults.
func readyMadeOptions(rule readymade.Rule, playing *ruleset.Book) []optionField {
	return lists.Map(rule.Options, func(option *ruleset.Option) optionField {
		played := lists.Find(playing.Settings, func(s ruleset.Setting) bool { return s.Name == option.ID })
		return optionFieldOf(option, cmp.Or(played.Value, option.Usual()), rule.ID)
	})
}
