package view

import (
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// EditForm is a character's figures as they were given.
type EditForm struct {
	Group
	Member
	Note   string
	Fields StatForm
}

func (t Table) EditForm(id string) (EditForm, error) {
	group, err := t.Group(id)
	if err != nil {
		return EditForm{}, err
	}
	c := t.state.Character(group.Members[0].ID)
	return EditForm{group, group.Members[0], c.Note, statFormOf(t.state.Book, c)}, nil
}

// AddForm is what the form for adding a character starts with.
type AddForm struct {
	Name            string
	Monster, Hidden bool
	Fields          StatForm
}

func (t Table) AddForm(monster bool) AddForm {
	form := AddForm{Monster: monster, Fields: statFormOf(t.state.Book, &engine.Character{})}
	if !monster {
		form.Fields = form.Fields.markNeeded(t.state.Book)
	}
	return form
}

// CopyForm starts from a character whose id a form has sent.
func (t Table) CopyForm(id string) (AddForm, error) {
	found, err := t.Find(id)
	if err != nil {
		return AddForm{}, err
	}
	c := t.state.Character(found.ID)
	stem, _, _ := engine.Numbered(c.Name)
	return AddForm{t.state.Numbering().Another(stem), c.Monster, c.Hidden, statFormOf(t.state.Book, c)}, nil
}
