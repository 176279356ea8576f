package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/dice"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

type Bleed struct {
	Who  []ID
	Rate dice.Amount
}

func (a Bleed) play(g *game) error {
	return g.each(a.Who, func(s *sheet) error {
		if err := cmp.Or(s.needHits(), s.needLife("bleed")); err != nil {
			return err
		}
		if s.Bleeding += s.roll(a.Rate); s.Bleeding > limits.Amount {
			return refusal.New(refusal.TooLarge, "%s would bleed too fast: the limit is %d a round", s.Name, limits.Amount)
		}
		s.tellBleeding()
		return nil
	})
}

// Stanch takes away Rate of the bleeding, or all of it if Rate is nil.
type Stanch struct {
	Who  []ID
	Rate *dice.Amount
}

func (a Stanch) play(g *game) error {
	return g.each(a.Who, func(s *sheet) error {
		if a.Rate == nil {
			s.Bleeding = 0
		} else {
			s.Bleeding = max(s.Bleeding-s.roll(*a.Rate), 0)
		}
		s.tellBleeding()
		return nil
	})
}

func (s *sheet) tellBleeding() {
	if s.Bleeding == 0 {
		s.tell("is not bleeding")
	} else {
		s.tell("is bleeding %d a round", s.Bleeding)
	}
}

// GiveStun adds rounds at Penalty, or at the ruleset's own if that is nil.
type GiveStun struct {
	Who     []ID
	Rounds  dice.Amount
	Penalty *int64
}

func (a GiveStun) play(g *game) error {
	penalty := g.Book.Stun.Penalty
	if a.Penalty != nil {
		penalty = *a.Penalty
	}
	return g.each(a.Who, func(s *sheet) error {
		rounds := s.roll(a.Rounds)
		i, found := slices.BinarySearchFunc(s.Stuns, penalty, func(stun Stun, penalty int64) int { return cmp.Compare(penalty, stun.Penalty) })
		switch {
		case found:
			s.Stuns[i].Rounds += rounds
		case rounds > 0:
			if err := s.roomFor(len(s.Stuns), "stuns"); err != nil {
				return err
			}
			s.Stuns = slices.Insert(s.Stuns, i, Stun{penalty, rounds})
		}
		s.tell("is stunned for %s", phrase.Count(s.StunnedFor(), "round"))
		return nil
	})
}

// StunnedFor is the rounds of stun left, at all penalties.
func (c *Character) StunnedFor() (rounds int64) {
	for _, stun := range c.Stuns {
		rounds += stun.Rounds
	}
	return rounds
}

// Injure needs a Penalty and Days of at least 1.
type Injure struct {
	Who           []ID
	Name          string
	Penalty, Days int64
}

func (a Injure) play(g *game) error {
	name, err := cleanLabel("an injury", a.Name)
	if err != nil {
		return err
	}
	return g.each(a.Who, func(s *sheet) error {
		if err := s.roomFor(len(s.Injuries), "injuries"); err != nil {
			return err
		}
		s.Injuries = append(s.Injuries, Injury{name, a.Penalty, a.Days, s.now() + s.book.Injuries.FadeEvery})
		s.tell("has the injury %s: -%d, fading over %s", name, a.Penalty, phrase.Count(a.Days, "day"))
		return nil
	})
}

type Maim struct {
	Who  []ID
	Limb string
	Kind string
}

func (a Maim) play(g *game) error {
	name, err := cleanLabel("a limb", a.Limb)
	kind, kindErr := g.KindCalled(a.Kind)
	if err := cmp.Or(err, kindErr); err != nil {
		return err
	}
	return g.each(a.Who, func(s *sheet) error {
		if err := s.roomFor(len(s.Limbs), "lost limbs"); err != nil {
			return err
		}
		s.wake()
		limb := Limb{Name: name}
		switch {
		case s.limbRegrowth == 0:
			s.tell("loses the %s", name)
		case !s.State.Alive():
			s.tell("loses the %s, which will not regrow: it was lost in death", name)
		case s.stopsRegeneration(kind):
			s.tell("loses the %s, which will not regrow: it was lost to %s", name, kind)
		default:
			limb.Regrows = s.now() + s.limbRegrowth
			s.tell("loses the %s, which will regrow in %s", name, s.limbRegrowth)
		}
		s.Limbs = append(s.Limbs, limb)
		return nil
	})
}

// Cure ends stun, or mends the injury or restores the limb of that name, for those named who have it.
type Cure struct {
	Who  []ID
	What string
}

func (a Cure) play(g *game) error {
	cured := false
	known := []string{string(FromStun)}
	err := g.each(a.Who, func(s *sheet) error {
		cured = s.cure(a.What) || cured
		known = slices.Concat(known, names(s.Injuries, Injury.name), names(s.Limbs, Limb.name))
		return nil
	})
	if err == nil && !cured {
		return refusal.Unknown("injury or lost limb", a.What, known)
	}
	return err
}

func (s *sheet) cure(what string) bool {
	injury, limb := indexNamed(s.Injuries, what, Injury.name), indexNamed(s.Limbs, what, Limb.name)
	switch isStun := Fold(what) == string(FromStun); {
	case injury >= 0 && (!isStun || len(s.Stuns) == 0):
		s.tell("is over the %s", s.Injuries[injury].Name)
		s.Injuries = slices.Delete(s.Injuries, injury, injury+1)
	case limb >= 0 && (!isStun || len(s.Stuns) == 0):
		s.tell("has the %s back", s.Limbs[limb].Name)
		s.Limbs = slices.Delete(s.Limbs, limb, limb+1)
	case isStun:
		s.tell("is not stunned")
		s.Stuns = nil
	default:
		return false
	}
	return true
}
