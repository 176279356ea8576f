package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Mark gives a condition. One that the ruleset does not declare needs an End or a Penalty, so that a typo is caught.
type Mark struct {
	Who       []ID
	Condition string
	// Number is nil for none.
	Number *dice.Amount
	// Penalty is negative for a bonus.
	Penalty int64
	End     End
	// Apart keeps a name that is not declared from replacing another.
	Apart bool
	// WithBlow passes over those who are immune, where a mark that nobody can take is otherwise refused.
	WithBlow bool
}

func (a Mark) play(g *game) {
	name := g.markCalled(a.Condition, a.Penalty != 0 || a.End != End{})
	combine := ruleset.Replace
	if a.Apart {
		combine = ruleset.StayApart
	} else if near := usererror.Nearest(name, ruleset.IDs(g.Book.Conditions)); near != "" && near != name {
		g.note(Fact{Kind: "own_condition", Name: name, Other: g.Book.Condition(near).Label})
	}
	written := g.Book.Condition(name)
	checkMarkable(written)
	if !a.WithBlow && len(a.Who) > 0 && !slices.ContainsFunc(a.Who, func(id ID) bool { return !g.sheet(id).isImmuneTo(written) }) {
		refuse("%s is immune to the condition %s: to overrule that, change its immunities with set", g.need(a.Who[0]).Name, written.Label)
	}
	g.each(a.Who, func(s *sheet) {
		s.mark(Condition{Name: name, Number: s.rollOr(a.Number, 0), Penalty: a.Penalty}.ending(a.End, s.now()), combine)
		if written != nil && written.Quiet {
			// Notes are for the GM alone.
			g.note(Fact{Kind: "quiet_marked", Name: s.Name, Other: written.Label})
		}
	})
}

func checkMarkable(written *ruleset.Condition) {
	if written != nil && written.While != nil {
		refuse("%s comes and goes by itself, as the rules say: rules show tells when", written.Label)
	}
}

func (s *State) markCalled(word string, mayBeNew bool) string {
	if written := s.Book.ConditionCalled(word); written != nil {
		return written.ID
	}
	if name := Fold(word); name == string(Stunned) || name == string(Bleeding) {
		refuse("%s has a command of its own: use stun, or bleed", name)
	}
	const orInvent = "for one of your own, say how long it lasts or what its penalty is"
	if !mayBeNew && len(s.Book.Conditions) == 0 {
		refuse("%s has no conditions: %s", s.Book.ID, orInvent)
	} else if !mayBeNew {
		failf(usererror.NotFound, "no condition %s: %s (%s)",
			usererror.Quote(word), usererror.Hint(word, ruleset.IDs(s.Book.Conditions)), orInvent)
	}
	return cleanLabel("a condition", word)
}

// Unmark takes a mark off, or some of its Number, whether or not the present rules declare it.
type Unmark struct {
	Who       []ID
	Condition string
	// Number is nil for all.
	Number *dice.Amount
}

func (a Unmark) play(g *game) {
	only, byID := ConditionRef(a.Condition)
	takeOff := func(s *sheet, i int) {
		name := s.Conditions[i].Name
		checkMarkable(s.book.Condition(name))
		s.unmark(only, name, s.rollOr(a.Number, allOf))
		if written := s.book.Condition(name); written != nil && written.Quiet {
			g.note(Fact{Kind: "quiet_lowered", Name: s.Name, Other: written.Label, N: s.MarkNumber(name)})
		}
	}
	written := g.Book.ConditionCalled(a.Condition)
	if written == nil || byID {
		g.holders(a.Who, "condition", a.Condition, []Sort{Marked}, takeOff)
		return
	}
	g.each(a.Who, func(s *sheet) {
		if i := max(s.Find(Marked, written.ID), s.Find(Marked, a.Condition)); i >= 0 {
			takeOff(s, i)
		} else if written.Quiet {
			g.note(Fact{Kind: "quiet_not_marked", Name: s.Name, Other: written.Label})
		} else {
			s.tell(Fact{Kind: "not_marked", Name: written.Label})
		}
	})
}

// Critical is a blow and all that comes with it. Whoever the blow kills is spared the rest.
type Critical struct {
	Damage
	// Besides give the rest, for those who lived.
	Besides []func(who []ID) Action
}

func (a Critical) play(g *game) {
	a.Damage.play(g)
	for _, part := range a.Besides {
		part(lists.Filter(a.Who, func(id ID) bool { return g.Character(id).State.Alive() })).play(g)
	}
}
