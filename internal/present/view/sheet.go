package view

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Sheet is what the GM's forms for one character need.
type Sheet struct {
	Card
	Uses   Uses
	Fields StatForm
	// Everyone includes this character.
	Everyone          []Member
	Kinds, Weaknesses []string
	HasTurn           bool
}

// Sheet takes an id as a form sends it.
func (t Table) Sheet(id string) (Sheet, error) {
	state := t.state
	found, err := t.Find(id)
	if err != nil {
		return Sheet{}, err
	}
	c := state.Character(found.ID)
	standing, err := state.Standing(c)
	if err != nil {
		return Sheet{}, err
	}
	sheet := Sheet{
		Fields: statFormOf(state.Book, c), Everyone: each(state.Characters, memberOf), Kinds: state.Kinds(),
		Weaknesses: standing.Weaknesses,
		HasTurn:    state.Fight != nil && slices.ContainsFunc(state.Fight.Order, func(turn engine.Turn) bool { return turn.Who == c.ID }),
	}
	if sheet.Card, err = t.cardSource(c).Card(FullForecast); err != nil {
		return Sheet{}, err
	}
	others := slices.DeleteFunc(slices.Clone(state.Characters), func(other *engine.Character) bool { return other == c })
	sheet.Uses, err = usesOf(state, c, sheet.Offers, others)
	return sheet, err
}

// Ailments are its injuries and lost limbs.
func (s Sheet) Ailments() []Remark {
	return slices.DeleteFunc(s.Remarks(), func(remark Remark) bool { return !remark.Treatable() })
}

// Boostable lists what a boost can raise.
func (s Sheet) Boostable() []ruleset.Naming {
	var all []ruleset.Naming
	for _, pool := range s.Gauges {
		all = append(all, ruleset.Naming{ID: pool.Name, Label: pool.Label})
	}
	for _, stat := range s.Book.Stats {
		if stat.Type.Numeric() && s.Book.Uses(stat.ID) {
			all = append(all, stat.Naming)
		}
	}
	return all
}

// Markable leaves out the ruleset's bookkeeping.
func (s Sheet) Markable() []*ruleset.Condition {
	return slices.DeleteFunc(slices.Clone(s.Book.Conditions), func(c *ruleset.Condition) bool { return c.Quiet })
}

// Criticals is true of rules that treat a critical hit apart.
func (s Sheet) Criticals() bool { return s.Book.Reads(ruleset.NameCritical) }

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
	return AddForm{t.state.Numbering().Another(Stem(c.Name)), c.Monster, c.Hidden, statFormOf(t.state.Book, c)}, nil
}
