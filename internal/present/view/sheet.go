package view

import (
	"github.com/recoup-rpg/recoup/internal/base/lists"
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
		Weaknesses: standing.Weaknesses, HasTurn: hasTurn(state, c),
	}
	if sheet.Card, err = t.cardSource(c).Card(FullForecast); err != nil {
		return Sheet{}, err
	}
	sheet.Uses, err = usesOf(state, c, sheet.Offers, lists.Without(state.Characters, c), true)
	return sheet, err
}

// Ailments are its injuries, its lost limbs and the wounds that first aid holds.
func (s Sheet) Ailments() []Remark {
	return lists.Filter(s.Remarks(), func(r Remark) bool { return r.Treatable() || r.Reopens() })
}

// Boostable lists what a boost can raise.
func (s Sheet) Boostable() []ruleset.Naming {
	all := lists.Map(s.Gauges, func(pool Gauge) ruleset.Naming { return ruleset.Naming{ID: pool.Name, Label: pool.Label} })
	for _, stat := range s.Book.Stats {
		if stat.Type.Numeric() && s.Book.Uses(stat.ID) {
			all = append(all, stat.Naming)
		}
	}
	return all
}

// Markable leaves out the ruleset's bookkeeping.
func (s Sheet) Markable() []*ruleset.Condition {
	return lists.Filter(s.Book.Conditions, func(c *ruleset.Condition) bool { return !c.Quiet && c.While == nil })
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
	stem, _, _ := engine.Numbered(c.Name)
	return AddForm{t.state.Numbering().Another(stem), c.Monster, c.Hidden, statFormOf(t.state.Book, c)}, nil
}
