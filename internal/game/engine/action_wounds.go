package engine

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Bleed opens a wound, or adds to the one of that name, which may be "".
type Bleed struct {
	Who  []ID
	Rate dice.Amount
	Name string
	// Kind is that of the blow. It decides what can heal the hits that are lost, and meets no resistance.
	Kind string
}

func (a Bleed) play(g *game) {
	a.Kind = must(g.KindCalled(a.Kind))
	if a.Name != "" {
		a.Name = cleanLabel("a wound", a.Name)
		if _, err := dice.Parse(a.Name); err == nil {
			failf(usererror.Invalid, "%s reads as an amount: give the wound a name such as leg", usererror.Quote(a.Name))
		}
	}
	g.each(a.Who, func(s *sheet) {
		s.needHits()
		check(s.needLife("bleed"))
		s.bleed(a.Name, a.Kind, s.roll(a.Rate))
	})
}

// Stanch takes away Rate of the bleeding, or the Wound of that name, or else all of it.
type Stanch struct {
	Who   []ID
	Rate  *dice.Amount
	Wound *string
}

func (a Stanch) play(g *game) {
	if a.Wound != nil {
		g.holders(a.Who, "bleeding wound", *a.Wound, []Sort{Bleeding}, func(s *sheet, i int) {
			closed := s.Conditions[i]
			s.drop(i)
			if _, byID := ConditionRef(*a.Wound); !byID {
				sameName := func(c Condition) bool { return c.Sort == Bleeding && c.Name == closed.Name }
				s.Conditions = slices.DeleteFunc(s.Conditions, sameName)
			}
			s.tellStanched()
		})
		return
	}
	g.each(a.Who, func(s *sheet) {
		s.stanch(s.rollOr(a.Rate, allOf))
	})
}

// Reopen starts again the bleeding that first aid holds: one wound's, or all if Wound is "".
type Reopen struct {
	Who   []ID
	Wound string
}

func (a Reopen) play(g *game) {
	if a.Wound != "" {
		g.holders(a.Who, "wound held by first aid", a.Wound, []Sort{Held}, func(s *sheet, i int) { s.reopen(s.Conditions[i].equal) })
		return
	}
	held := lists.Filter(a.Who, func(id ID) bool { return g.need(id).has(Held) })
	if len(held) == 0 {
		refuse("first aid holds no wound there: for new bleeding, use bleed")
	}
	g.each(held, func(s *sheet) { s.reopen(func(Condition) bool { return true }) })
}

// holders plays something for those named who have a condition of that name, and refuses if none has.
func (g *game) holders(who []ID, what, name string, sorts []Sort, play func(s *sheet, i int)) {
	if id, is := ConditionRef(name); is {
		g.holderOf(who, what, id, sorts, play)
		return
	}
	found := false
	var known []string
	g.each(who, func(s *sheet) {
		i := s.findAmong(sorts, name)
		known = append(known, s.NamesOf(sorts...)...)
		// For one character, a part of a name will do, if it fits only one.
		if i < 0 && len(who) == 1 {
			fitting := s.meantBy(lists.Filter(s.Conditions, func(c Condition) bool { return slices.Contains(sorts, c.Sort) }), name)
			names := slices.Compact(slices.Sorted(slices.Values(lists.Map(fitting, func(c Condition) string { return c.Name }))))
			if len(names) > 1 {
				failf(usererror.Invalid, "%s fits several: %s", usererror.Quote(name), usererror.Hint("", names))
			} else if len(names) == 1 {
				i = slices.IndexFunc(s.Conditions, fitting[0].equal)
			}
		}
		if i >= 0 {
			found = true
			play(s, i)
		}
	})
	if !found {
		fail(usererror.Unknown(what, name, known))
	}
}

// holderOf is holders for a condition that is named by its id.
func (g *game) holderOf(who []ID, what string, id ConditionID, sorts []Sort, play func(s *sheet, i int)) {
	if len(who) != 1 {
		failf(usererror.Invalid, "that condition is one character's own: choose only that character")
	}
	g.each(who, func(s *sheet) {
		i := slices.IndexFunc(s.Conditions, func(c Condition) bool { return c.ID == id && slices.Contains(sorts, c.Sort) })
		if i < 0 {
			failf(usererror.NotFound, "%s has no such %s any more: look again", s.Name, what)
		}
		play(s, i)
	})
}

// findAmong is Find for each sort in turn. It also takes an injury as NAME:PENALTY, which tells two of one name apart.
func (c *Character) findAmong(sorts []Sort, name string) int {
	for _, sort := range sorts {
		i := c.Find(sort, name)
		if i < 0 && sort == Injured {
			i = slices.IndexFunc(c.Conditions, func(held Condition) bool { return held.Sort == Injured && held.isCalledExactly(name) })
		}
		if i >= 0 {
			return i
		}
	}
	return -1
}

func (c Condition) isCalledExactly(name string) bool {
	return Fold(fmt.Sprint(c.Name, ":", c.Penalty)) == Fold(name)
}

// GiveStun adds rounds at Penalty, or at the ruleset's own if that is nil.
type GiveStun struct {
	Who     []ID
	Rounds  dice.Amount
	Penalty *int64
}

func (a GiveStun) play(g *game) {
	penalty := g.Book.Stun.Penalty
	if a.Penalty != nil {
		penalty = *a.Penalty
	}
	g.each(a.Who, func(s *sheet) { s.stun(s.roll(a.Rounds), penalty) })
}

type Maim struct {
	Who  []ID
	Limb string
	Kind string
}

func (a Maim) play(g *game) {
	name, kind := cleanLabel("a limb", a.Limb), must(g.KindCalled(a.Kind))
	g.each(a.Who, func(s *sheet) {
		s.wake()
		limb := Condition{Sort: Maimed, Name: name}
		switch {
		case s.limbRegrowth == 0:
			s.tell(Fact{Kind: "limb_lost", Name: name})
		case !s.State.Alive():
			s.tell(Fact{Kind: "limb_lost_in_death", Name: name})
		case s.stopsRegeneration(kind):
			s.tell(Fact{Kind: "limb_lost_for_good", Name: name, Other: kind})
		default:
			limb.Ends = s.now() + s.limbRegrowth
			s.tell(Fact{Kind: "limb_lost", Name: name, Time: s.limbRegrowth})
		}
		s.put(limb)
	})
}

// Cure ends stun, or the injury, lost limb or remedy at work of that name, for those named who have it.
type Cure struct {
	Who  []ID
	What string
	// By, if not 0, only lowers an injury's penalty.
	By int64
}

var cureKinds = map[Sort]Kind{Maimed: "limb_restored", Healing: "remedy_ended", Held: "wound_closed"}

func (a Cure) play(g *game) {
	if a.By > 0 {
		g.holders(a.Who, "injury", a.What, []Sort{Injured}, func(s *sheet, i int) { s.ease(i, a.By) })
		return
	}
	sorts := []Sort{Injured, Maimed, Healing, Held}
	cure := func(s *sheet, i int) {
		cured := s.Conditions[i]
		if cured.Sort == Stunned {
			s.drop(i)
			s.tellStun()
			return
		}
		if cured.Sort == Injured {
			s.ease(i, allOf)
		} else {
			s.tell(Fact{Kind: cureKinds[cured.Sort], Name: cured.Name})
			s.drop(i)
		}
		if s.Find(cured.Sort, cured.Name) >= 0 {
			s.tell(Fact{Kind: "has_another"})
		}
	}
	switch _, byID := ConditionRef(a.What); {
	case byID:
		g.holders(a.Who, "stun, injury or lost limb", a.What, append(sorts, Stunned), cure)
	case Fold(a.What) != string(Stunned):
		g.holders(a.Who, "injury or lost limb", a.What, sorts, cure)
	default:
		g.each(a.Who, func(s *sheet) {
			// An injury may be called stun too.
			if i := s.findAmong(sorts, a.What); i >= 0 && s.StunnedFor() == 0 {
				cure(s, i)
			} else {
				s.unstun(allOf)
			}
		})
	}
}
