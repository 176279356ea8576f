package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// ofSubject reads the injury or the wound that a moment is about.
func (m *moment) ofSubject(name string) (formula.Value, bool) {
	if m.about == nil {
		return formula.Value{}, false
	}
	bearer := cmp.Or(m.target, m.who)
	switch name {
	case ruleset.NameInjuryPenalty:
		return formula.Int(m.about.Penalty), true
	case ruleset.NameInjuryType:
		return formula.Word(m.about.InjuryType(bearer.book)), true
	case ruleset.NameInjuryHead:
		return formula.Truth(m.about.Head), true
	case ruleset.NameInjuryTreated:
		return formula.Truth(!m.about.Untreated()), true
	case ruleset.NameInjuryHours:
		return formula.Value{Number: (bearer.now() - m.about.Began).Number().Div(gametime.Hour.Number())}, true
	case ruleset.NameWoundBleeding:
		return formula.Int(m.about.Number), true
	case ruleset.NameWoundHeld:
		var held int64
		for _, aid := range bearer.Having(Held) {
			if aid.About == m.about.ID {
				held += aid.Number
			}
		}
		return formula.Int(held), true
	}
	return formula.Value{}, false
}

var subjectSorts = map[ruleset.Subject]Sort{ruleset.AnInjury: Injured, ruleset.AWound: Bleeding}

// subjects gives copies of the injuries or wounds that a word could mean, or of all for "". The neediest comes first:
// the untreated, then the one that has longest to go, so that a second spell is not spent on the injury that the first has hurried on.
func (s *sheet) subjects(about ruleset.Subject, word string) []Condition {
	s.NumberConditions(s.entry)
	found := s.Having(subjectSorts[about])
	if word != "" {
		found = s.meantBy(found, word)
	}
	slices.SortStableFunc(found, func(a, b Condition) int {
		waits := func(c Condition) int64 { return formula.Truth(c.Untreated()).Number.Whole() }
		return cmp.Or(cmp.Compare(waits(b), waits(a)), cmp.Compare(b.Ends, a.Ends), cmp.Compare(b.Penalty+b.Number, a.Penalty+a.Number))
	})
	return found
}

// meantBy narrows conditions to those that a word names: by id, by their whole name, by its start, by one word of it, or by their type.
func (s *sheet) meantBy(all []Condition, word string) []Condition {
	id, byID := ConditionRef(word)
	typed, kind := Fold(word), s.book.InjuryTypeCalled(word)
	for _, fits := range []func(Condition) bool{
		func(c Condition) bool { return (byID && c.ID == id) || Fold(c.Name) == typed },
		func(c Condition) bool { return c.Sort == Injured && c.isCalledExactly(word) },
		func(c Condition) bool { return typed != "" && strings.HasPrefix(Fold(c.Name), typed) },
		func(c Condition) bool { return slices.Contains(strings.Fields(Fold(c.Name)), typed) },
		func(c Condition) bool { return c.Sort == Injured && kind != nil && c.InjuryType(s.book) == kind.ID },
	} {
		if found := lists.Filter(all, fits); len(found) > 0 {
			return found
		}
	}
	return nil
}
