package engine

import (
	"errors"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// ask leaves a roll owed. One that would only be dropped is not owed twice.
func (p stepPlayer) ask(number int64, m *moment) {
	action := p.book.Action(p.step.Name)
	owed := Condition{Sort: Owed, Name: action.ID, Number: number}
	// So a roll that asks for itself again is made once a round, however the time is cut up.
	owed.Counting = p.settling && action.Unanswered != ruleset.Stays
	if p.step.Modifier != nil {
		owed.Modifier = p.work(p.from.Label, p.step.Modifier, m).Whole()
	}
	if action.About != "" && m.about != nil {
		owed.About, owed.Detail = m.about.ID, m.about.Name
	}
	if i := p.Find(Owed, action.ID); i >= 0 && action.Unanswered == ruleset.Dropped {
		p.drop(i)
	} else if len(p.Having(Owed)) >= limits.OwedRolls {
		p.drop(slices.IndexFunc(p.Conditions, func(c Condition) bool { return c.Sort == Owed }))
	}
	p.put(owed)
	if p.ledger != nil {
		p.ledger.latest(p.now(), p.owing(KindOwes, &owed))
	}
}

// KindOwes is the event of a roll being asked for.
const KindOwes Kind = "owes"

// owing words a roll that is owed. Its N is what the roll must reach, if the action says.
func (s *sheet) owing(kind Kind, owed *Condition) Fact {
	told := Fact{Kind: kind, Name: owed.Label(s.book), Other: injuryCalled(s.book, owed.Detail)}
	if action := s.book.Action(owed.Name); action != nil && action.Against != nil {
		at := usable{Action: action}.answer(s, owed, Terms{})
		against, _ := at.evaluate(action.Against, nil)
		told.N = against.Whole()
	}
	return told
}

// Owing is the question that a character's owed roll puts to the table.
func (s *State) Owing(c *Character, owed Condition) (_ Fact, err error) {
	defer usererror.Catch(&err)
	return s.look(c).owing("question", &owed), nil
}

// settleOwed rolls or drops, as each action says, the owed rolls of some sorts. What those ask for in turn waits for a turn's end.
func (s *sheet) settleOwed(sorts ...ruleset.Unanswered) {
	for i := range s.Conditions {
		if owed := &s.Conditions[i]; s.isOwedAs(owed, sorts) {
			owed.Counting = false
		}
	}
	s.settling = true
	s.settleNewlyOwed(sorts...)
	s.settling = false
}

// settleNewlyOwed leaves those that wait for a turn's end. The sheet must be settling.
func (s *sheet) settleNewlyOwed(sorts ...ruleset.Unanswered) {
	for i := 0; i < len(s.Conditions); i++ {
		if !s.isOwedAs(&s.Conditions[i], sorts) || s.Conditions[i].Counting {
			continue
		}
		owed := s.Conditions[i]
		action := s.book.Action(owed.Name)
		s.ledger.forget(KindOwes, action.Label)
		s.together(func() {
			at := usable{Action: action}.answer(s, &owed, Terms{})
			if action.Unanswered == ruleset.Rolled && at.refusal() == nil && !s.lacksStatFor(action) {
				at.pay()
				at.perform()
			} else {
				s.forgetOwed(owed.equal)
			}
		})
		// Any of the conditions may have gone.
		i = -1
	}
}

func (s *sheet) isOwedAs(c *Condition, sorts []ruleset.Unanswered) bool {
	return c.Sort == Owed && s.book.Action(c.Name) != nil && slices.Contains(sorts, s.book.Action(c.Name).Unanswered)
}

// lacksStatFor keeps a roll that Recoup cannot make from blocking play.
func (s *sheet) lacksStatFor(action *ruleset.Action) bool {
	return len(s.statsLackedBy(action.Check))+len(s.statsLackedBy(action.Against)) > 0
}

// statsLackedBy names the stats that must be given before all of a formula can be read. The formula may be nil.
func (s *sheet) statsLackedBy(f *formula.Formula) (ids []string) {
	if f == nil {
		return nil
	}
	for _, name := range f.Names() {
		if s.book.Stat(name) == nil {
			continue
		}
		if _, err := s.values.lookup(name); err != nil {
			if lack, is := errors.AsType[missing](err); is {
				name = lack.ID
			}
			ids = lists.Union(ids, []string{name})
		}
	}
	return ids
}

// forgetOwed drops the oldest owed roll that matches.
func (s *sheet) forgetOwed(matches func(Condition) bool) {
	if i := slices.IndexFunc(s.Conditions, func(c Condition) bool { return c.Sort == Owed && matches(c) }); i >= 0 {
		s.drop(i)
	}
}

// forgetOwedAbout drops all that is owed for one injury.
func (s *sheet) forgetOwedAbout(id ConditionID) {
	s.Conditions = slices.DeleteFunc(s.Conditions, func(c Condition) bool {
		about := c.Sort == Owed && c.About == id && id != 0
		if about {
			s.ledger.forget(KindOwes, c.Label(s.book))
		}
		return about
	})
}

// withdrawOwed drops the rolls whose requirement no longer holds, such as a death save for one who has been healed.
func (s *sheet) withdrawOwed() {
	for i := len(s.Conditions) - 1; i >= 0; i-- {
		owed := &s.Conditions[i]
		if owed.Sort != Owed {
			continue
		}
		if action := s.book.Action(owed.Name); action != nil && action.Unanswered != "" {
			if at := (usable{Action: action}).answer(s, owed, Terms{}); s.holds(action.Label, action.When, &at.moment) {
				continue
			}
		}
		s.ledger.forget(KindOwes, owed.Label(s.book))
		s.drop(i)
	}
}

// Dismiss drops an owed roll with no answer: the oldest of that name, or all of them if the name is "".
type Dismiss struct {
	Who  []ID
	Name string
}

func (a Dismiss) play(g *game) {
	id, byID := ConditionRef(a.Name)
	meant := func(c Condition) bool {
		action := g.Book.ActionCalled(a.Name)
		return c.Sort == Owed && (a.Name == "" || (byID && c.ID == id) || (action != nil && action.ID == c.Name))
	}
	owing := lists.Filter(a.Who, func(id ID) bool { return slices.ContainsFunc(g.need(id).Conditions, meant) })
	if len(owing) == 0 {
		refuse("no such roll is owed: status shows those that are")
	}
	g.each(owing, func(s *sheet) {
		for _, owed := range lists.Filter(s.Conditions, meant) {
			s.forgetOwed(owed.equal)
			if s.tell(Fact{Kind: "dismissed", Name: owed.Label(s.book)}); a.Name != "" {
				return
			}
		}
	})
}
