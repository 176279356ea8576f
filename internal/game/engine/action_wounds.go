package engine

import (
	"fmt"
	"slices"
	"strings"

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
			s.tellBleeding()
		})
		return
	}
	g.each(a.Who, func(s *sheet) { s.stanch(s.rollOr(a.Rate, allOf)) })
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
		own, i := s.NamesOf(sorts...), s.findAmong(sorts, name)
		known = append(known, own...)
		// For one character, a start that only one name has will do.
		begun := lists.Filter(slices.Compact(own), func(held string) bool { return strings.HasPrefix(Fold(held), Fold(name)) })
		if i < 0 && name != "" && len(who) == 1 && len(begun) == 1 {
			i = s.findAmong(sorts, begun[0])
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

// Injure needs a Penalty of at least 1. With no Days, the injury waits for treatment.
type Injure struct {
	Who           []ID
	Name          string
	Penalty, Days int64
}

func (a Injure) play(g *game) {
	name := cleanLabel("an injury", a.Name)
	g.each(a.Who, func(s *sheet) {
		injury := Condition{Sort: Injured, Name: name, Penalty: a.Penalty}
		progress := Fact{Kind: "untreated", N: a.Penalty}
		if a.Days > 0 {
			progress = s.treat(&injury, a.Days)
		}
		s.put(injury)
		s.tell(Fact{Kind: "injured", Name: name, Parts: []Fact{progress}})
	})
}

// Treat sets an injury fading over Days from now, down to what it Leaves. If that is nil, it stays as it was.
type Treat struct {
	Who    []ID
	Name   string
	Days   int64
	Leaves *int64
}

func (a Treat) play(g *game) {
	g.holders(a.Who, "injury", a.Name, []Sort{Injured}, func(s *sheet, i int) {
		// Of two with one name, the one that is waiting is meant.
		found := s.Conditions[i]
		waiting := slices.IndexFunc(s.Conditions, func(c Condition) bool {
			return c.Untreated() && Fold(c.Name) == Fold(found.Name) && c.isCalledExactly(a.Name) == found.isCalledExactly(a.Name)
		})
		if _, byID := ConditionRef(a.Name); !byID {
			i = max(i, waiting)
		}
		injury := &s.Conditions[i]
		if a.Leaves != nil {
			injury.Leaves = *a.Leaves
		} else if injury.Leaves == injury.Penalty {
			injury.Leaves = 0
		}
		if injury.Leaves > injury.Penalty {
			refuse("%s's %s is only -%d, and cannot leave -%d: give less", s.Name, injury.Name, injury.Penalty, injury.Leaves)
		}
		s.tell(Fact{Kind: "treated", Name: injury.Name, Parts: []Fact{s.treat(injury, a.Days)}})
	})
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
}

var cureKinds = map[Sort]Kind{Injured: "injury_healed", Maimed: "limb_restored", Healing: "remedy_ended"}

func (a Cure) play(g *game) {
	sorts := []Sort{Injured, Maimed, Healing}
	cure := func(s *sheet, i int) {
		cured := s.Conditions[i]
		if cured.Sort == Stunned {
			s.drop(i)
			s.tellStun()
			return
		}
		s.tell(Fact{Kind: cureKinds[cured.Sort], Name: cured.Name})
		s.drop(i)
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
