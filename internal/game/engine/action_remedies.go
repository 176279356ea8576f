package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Prescribe adds a remedy, or replaces the one of that name.
type Prescribe struct{ Remedy Remedy }

func (a Prescribe) play(g *game) {
	if g.prescribe(a.Remedy) {
		g.note(Fact{Kind: "spell_unknown"})
	}
}

// PrescribeAll is Prescribe for a list from a file. Its Notes are told last.
type PrescribeAll struct {
	Remedies []Remedy
	Notes    []string
}

func (a PrescribeAll) play(g *game) {
	var unknown int64
	for _, remedy := range a.Remedies {
		if g.prescribe(remedy) {
			unknown++
		}
	}
	if unknown > 0 {
		g.note(Fact{Kind: "spells_unknown", N: unknown})
	}
	g.notes = append(g.notes, Verbatim(a.Notes...)...)
}

// prescribe reports whether the remedy is a spell that nobody knows.
func (g *game) prescribe(remedy Remedy) (unknown bool) {
	remedy.Name = cleanLabel("a remedy", remedy.Name)
	i := indexNamed(g.Remedies, remedy.Name, Remedy.name)
	remedy.Taught = remedy.IsSpell()
	if i >= 0 && remedy.IsSpell() && g.Remedies[i].IsSpell() {
		remedy.KnownBy, remedy.Taught = g.Remedies[i].KnownBy, g.Remedies[i].Taught
	}
	g.note(Fact{Kind: "remedy_made", Name: remedy.Name, Parts: []Fact{remedy.Summary(g.Book)}})
	switch {
	case i >= 0:
		g.note(Fact{Kind: "remedy_replaced", Name: g.Remedies[i].Name, Parts: []Fact{g.Remedies[i].Summary(g.Book)}})
		g.Remedies = slices.Replace(slices.Clone(g.Remedies), i, i+1, remedy)
	case len(g.Remedies) >= limits.Remedies:
		failf(usererror.TooLarge, "that is too many remedies: the limit is %d, so remove some first", limits.Remedies)
	default:
		g.Remedies = append(slices.Clone(g.Remedies), remedy)
	}
	if action := g.Book.ActionCalled(remedy.Name); action != nil {
		g.note(Fact{Kind: "remedy_overrides", Name: action.Label})
	}
	if remedy.IsSpell() {
		g.takeDoses(remedy.Name)
	}
	return remedy.Taught && len(remedy.KnownBy) == 0
}

func (g *game) remedyCalled(name string) Remedy {
	return must(Called("remedy", g.Remedies, name, Remedy.name))
}

// Withdraw removes a remedy, with every dose of it.
type Withdraw struct{ Name string }

func (a Withdraw) play(g *game) {
	name := g.remedyCalled(a.Name).Name
	g.Remedies = lists.Filter(g.Remedies, func(remedy Remedy) bool { return remedy.Name != name })
	g.note(Fact{Kind: "remedy_removed", Name: name})
	g.takeDoses(name)
}

func (g *game) takeDoses(name string) {
	holders := g.where(func(c *Character) bool { return c.DosesOf(name) > 0 })
	g.each(holders, func(s *sheet) { s.addDoses(name, -s.DosesOf(name)) })
}

// Give teaches a spell, or hands out doses of any other remedy.
type Give struct {
	Who    []ID
	Remedy string
	// Count is nil for a spell or for one dose. Below zero it takes doses back.
	Count *dice.Amount
	// None takes the spell, or every dose, away.
	None bool
}

func (a Give) play(g *game) {
	remedy := g.remedyCalled(a.Remedy)
	if remedy.IsSpell() {
		a.teach(g, remedy)
		return
	}
	g.each(a.Who, func(s *sheet) {
		count := int64(1)
		if a.None {
			count = -s.DosesOf(remedy.Name)
		} else if a.Count != nil {
			count = s.rollSigned(*a.Count)
		}
		s.addDoses(remedy.Name, count)
	})
}

func (a Give) teach(g *game, spell Remedy) {
	if a.Count != nil {
		refuse("%s is a spell, and has no doses: leave the number out to teach it", spell.Name)
	}
	knows := func(c *Character) bool {
		if slices.Contains(a.Who, c.ID) {
			return !a.None
		}
		return c.Has(&spell)
	}
	// A spell that everyone knows stays so, until someone forgets it.
	if spell.Taught || a.None {
		g.Remedies = slices.Clone(g.Remedies)
		i := indexNamed(g.Remedies, spell.Name, Remedy.name)
		g.Remedies[i].KnownBy, g.Remedies[i].Taught = g.where(knows), true
	}
	g.each(a.Who, func(s *sheet) {
		if a.None {
			s.tell(Fact{Kind: "forgets", Name: spell.Name})
		} else {
			s.tell(Fact{Kind: "knows", Name: spell.Name})
			must(s.poolCalled(spell.From))
		}
	})
}

// forgetSpells keeps a newcomer who is given the id of one who was removed from knowing that one's spells.
func (g *game) forgetSpells(id ID) {
	g.Remedies = slices.Clone(g.Remedies)
	for i, spell := range g.Remedies {
		g.Remedies[i].KnownBy = lists.Without(spell.KnownBy, id)
	}
}

func (s *sheet) addDoses(remedy string, count int64) {
	held := s.DosesOf(remedy)
	switch {
	case held+count < 0:
		refuse("%s has only %s of %s", s.Name, phrase.Count(held, "dose"), remedy)
	case held+count > limits.Amount:
		failf(usererror.TooLarge, "%s would have too many doses: the limit is %d", s.Name, limits.Amount)
	case held == 0:
		s.Doses = append(s.Doses, Dose{remedy, count})
	default:
		s.Doses[s.doseIndex(remedy)].Count += count
	}
	s.Doses = slices.DeleteFunc(s.Doses, func(d Dose) bool { return d.Count == 0 })
	s.tell(Fact{Kind: kindDoses, Name: remedy, N: held + count})
}
