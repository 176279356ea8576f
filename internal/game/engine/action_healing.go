package engine

import (
	"cmp"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Heal is a spell or a potion or, if Natural, first aid. An empty Pool means hits.
type Heal struct {
	Who     []ID
	Amount  dice.Amount
	Pool    string
	Natural bool
}

func (a Heal) play(g *game) {
	g.each(a.Who, func(s *sheet) {
		i := must(s.poolCalled(cmp.Or(a.Pool, s.book.Damage.Pool)))
		check(s.needLife("be healed"))
		if a.Pool == "" {
			i = s.healedFor(i)
		}
		if s.pools[i].open {
			refuse("healing does not restore %s: set them instead", s.book.LabelOf(s.Pools[i].Name))
		}
		why := Fact{Kind: KindHealed}
		if a.Natural {
			why.Kind = "first_aid"
		}
		s.healBy(i, s.roll(a.Amount), a.Natural, why)
	})
}

// healedFor gives the pool that so many points of healing go to, when they are meant for the one at i.
func (s *sheet) healedFor(i int) int {
	for buffer := range s.Pools {
		if held := &s.Pools[buffer]; s.pools[buffer].absorbs == i && held.Current() > 0 && held.Written(s.book).TakesHealing {
			return buffer
		}
	}
	return i
}

// healBy says what became of the points that the pool could not use.
func (s *sheet) healBy(i int, offered int64, natural bool, why Fact) {
	s.together(func() {
		if healed, pool := s.heal(i, offered, natural, because(why)), &s.Pools[i]; healed < offered && pool.Taken() > 0 {
			s.tell(Fact{Kind: "weakness_stays", N: pool.Taken()})
		} else if healed < offered {
			s.tell(Fact{Kind: kindHealingUnused, Name: s.book.LabelOf(pool.Name), N: offered - healed, Of: offered})
		}
	})
}

func (s *sheet) needLife(to string) error {
	switch s.State {
	case Dead:
		return onlyAfter(s.Name+" is dead, and cannot "+to, reviving(s.Name))
	case Destroyed:
		return refusal("%s is destroyed, for good, and cannot %s: only undo brings it back", s.Name, to)
	}
	return nil
}

func reviving(name string) usererror.Fix {
	return usererror.Fix{Label: "Revive " + name + ", then go on", First: "revive " + phrase.Typed(name)}
}

// Revive is the GM's word.
type Revive struct{ Who []ID }

func (a Revive) play(g *game) {
	g.each(a.Who, func(s *sheet) {
		if s.State == Destroyed {
			fail(s.needLife("be revived"))
		} else if s.State != Dead {
			refuse("%s is not dead: use heal instead", s.Name)
		}
		if hits := s.hits(); s.health >= 0 && hits < 1 {
			pool := &s.Pools[s.health]
			s.record(pool.Name, because(Fact{Kind: "revived"}).of(pool.heal(1-hits, anyKind)))
		}
		s.together(func() {
			s.become(OK, happening{})
			s.raise(event{on: ruleset.OnRevived})
			s.settle(happening{})
		})
	})
}
