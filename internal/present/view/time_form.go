package view

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
)

// TimeForm is what the form for passing time starts with.
type TimeForm struct {
	Title string
	// Verb is the command that it plays, and Length what it needs, if the rules say.
	Verb, Length string
	Activities   []Choice
	Present      []Member
	Round        gametime.Duration
}

// TimeForm takes the id of a TimeButton, or "wait".
func (t Table) TimeForm(button string) TimeForm {
	book := t.state.Book
	form := TimeForm{
		Title: "Pass time", Verb: "wait", Present: each(t.state.Present(), memberOf), Round: book.RoundLength,
		Activities: activityChoices(book, "", ""),
	}
	for i, choice := range form.Activities {
		form.Activities[i].Line = strings.TrimSpace(choice.Line)
		if string(choice.Activity) == button {
			form.Title, form.Verb = phrase.Capital(button), button
		}
	}
	if id, isRest := strings.CutPrefix(button, "rest."); isRest && book.Rest(id) != nil {
		form.Title, form.Verb, form.Length = phrase.Capital(book.Rest(id).Label), "rest", t.restNeeds(id).String()
	}
	return form
}
