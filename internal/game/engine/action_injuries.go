package engine

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Injure needs a Penalty of at least 1. With no Days, the injury waits for treatment.
type Injure struct {
	Who []ID
	// Name is "" for one that goes by its type.
	Name          string
	Penalty, Days int64
	// Type is as typed, or "".
	Type string
	// Head is for the rules to read. Bleeds is true of one that came with bleeding.
	Head, Bleeds bool
}

// HeadWord is a type of injury in some games, and something that any injury can be in others.
const HeadWord = "head"

func (a Injure) play(g *game) {
	injury := Condition{Sort: Injured, Penalty: a.Penalty, Head: a.Head}
	injury.setType(g.Book, a.Type)
	injury.Name = cleanLabel("an injury", cmp.Or(a.Name, strings.ToLower(a.Type), string(Injured)))
	if injury.Kind == "" && a.Bleeds {
		injury.Kind = g.Book.Injuries.BleedingType
	}
	g.each(a.Who, func(s *sheet) { s.injure(injury, a.Days) })
}

// setType leaves the type alone for "".
func (c *Condition) setType(book *ruleset.Book, word string) {
	isHead := strings.EqualFold(word, HeadWord)
	switch kind := book.InjuryTypeCalled(word); {
	case kind != nil:
		c.Kind = kind.ID
	case word == "" || isHead:
	case len(book.InjuryTypes) == 0:
		refuse("%s has no types of injury: leave the type out", book.Name)
	default:
		fail(usererror.Unknown("type of injury", word, ruleset.IDs(book.InjuryTypes)))
	}
	c.Head = c.Head || isHead
}

// InjuryType is the id of an injury's type under some rules, which may not be those that it was given under. It may be "".
func (c *Condition) InjuryType(book *ruleset.Book) string {
	if kind := book.InjuryTypeCalled(c.Kind); kind != nil {
		return kind.ID
	}
	return book.Injuries.UsualType
}

// Treat sets an injury fading from now, down to what it Leaves. If that is nil, it stays as it was, unless the roll says otherwise.
type Treat struct {
	Who  []ID
	Name string
	// Days is 0 for the ruleset's recovery roll, which is made on the Terms.
	Days   int64
	Leaves *int64
	Terms
	// Type, if not "", and Head correct the injury first.
	Type string
	Head bool
}

func (a Treat) play(g *game) {
	switch roll := g.Book.Treatment(); {
	case roll == nil && (a.Days == 0 || a.Terms != Terms{}):
		fail(&usererror.Advice{
			Code: usererror.Usage, Cause: g.Book.Name + " has no recovery roll", Fields: []string{"--days"},
			Typed: "give the days with --days, and no roll", Plain: "fill in the days",
		})
	case roll != nil:
		if (usable{Action: roll}).checkTerms(g.Book, a.Terms); a.Choice != "" {
			must(roll.Choice.Value(a.Choice))
		}
	}
	g.holders(a.Who, "injury", a.Name, []Sort{Injured}, func(s *sheet, i int) {
		s.NumberConditions(s.entry)
		// Of two with one name, the one that is waiting is meant.
		fitting := s.meantBy(s.Having(Injured), a.Name)
		injury := &s.Conditions[s.indexOf(cmp.Or(lists.Find(fitting, func(c Condition) bool { return c.Untreated() }).ID,
			s.Conditions[i].ID))]
		injury.Head = injury.Head || a.Head
		injury.setType(s.book, a.Type)
		a.treat(s, injury)
	})
}

func (a Treat) treat(s *sheet, injury *Condition) {
	id := injury.ID
	if a.Leaves != nil {
		injury.Leaves, injury.Detail = *a.Leaves, ""
	} else if injury.Leaves == injury.Penalty {
		injury.Leaves = 0
	}
	if injury.Leaves > injury.Penalty {
		refuse("%s's %s is only -%d, and cannot leave -%d: give less", s.Name, injury.Name, injury.Penalty, injury.Leaves)
	}
	if a.Days > 0 {
		s.tellTreated(injury, s.treat(injury, exact.Int(a.Days), gametime.Day, false))
	} else {
		s.rollRecovery(id, a.Terms, gametime.Day)
	}
	if a.Leaves != nil {
		s.forgetOwedAbout(id)
	}
}

// rollRecovery plays the ruleset's recovery roll for one injury, with each of the days that it gives lasting dayLength.
func (s *sheet) rollRecovery(id ConditionID, terms Terms, dayLength gametime.Duration) {
	// The new roll takes the place of the last, and of any that that one asked for.
	s.forgetOwedAbout(id)
	terms.About = id.Ref()
	at := usable{Action: s.book.Treatment()}.attempt(s, s, terms)
	at.dayLength = dayLength
	check(at.refusal())
	s.together(func() {
		at.pay()
		at.finish()
	})
}
