package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Damage deals a blow to each character named, with dice rolled for each.
type Damage struct {
	Who    []ID
	Amount dice.Amount
	Kind   string
	// Attack takes the character's defence off.
	Attack bool
	Subdue bool
	// Critical is for the ruleset's triggers and resistances to read.
	Critical bool
	// Contact is the total of weakness dice that were rolled at the table, or nil.
	Contact *dice.Amount
}

func (a Damage) play(g *game) {
	a.Kind = must(g.KindCalled(a.Kind))
	g.each(a.Who, func(s *sheet) { s.strike(a) })
}

// Kinds lists the ruleset's kinds of damage and those that characters add.
func (s *State) Kinds() []string {
	kinds := ruleset.IDs(s.Book.Kinds)
	for _, c := range s.Characters {
		for _, stat := range s.Book.Stats {
			if stat.Type == ruleset.TypeKinds {
				kinds = lists.Union(kinds, newValues(s.Book, c).kinds(stat.ID))
			}
		}
	}
	return kinds
}

// KindCalled refuses an unknown kind as a likely typo. No kind is ordinary damage.
func (s *State) KindCalled(word string) (string, error) {
	if word == "" {
		return "", nil
	}
	return Called("kind of damage", s.Kinds(), word, func(kind string) string { return kind })
}

func (s *sheet) needHits() {
	if s.health < 0 {
		must(s.poolCalled(s.book.Damage.Pool))
	}
}

func (p *profile) woundOf(kind string, points int64) Wound {
	return Wound{kind, slices.Contains(p.weaknesses, kind), points}
}

func (s *sheet) strike(blow Damage) {
	s.needHits()
	s.wake()
	rolled := s.roll(blow.Amount)
	wound := s.woundOf(blow.Kind, rolled)
	if blow.Attack {
		wound.Points = max(rolled-s.defense, 0)
	}
	if blow.Attack && wound.Points == 0 {
		stopped := Fact{Kind: "attack_stopped", N: rolled, Of: s.defense}
		if wound.Weakness {
			stopped.Name = blow.Kind
		}
		s.tell(stopped)
		return
	}
	cause := happening{subdue: blow.Subdue, critical: blow.Critical}
	if wound.Weakness {
		kind, contact := blow.Kind, blow.Contact
		cause.contact = func() { s.touchWeakness(kind, contact) }
	} else if blow.Contact != nil {
		s.tell(Fact{Kind: "no_contact"})
	}
	s.hurt(s.health, wound, s.describeBlow(blow, wound, rolled), cause)
}

func (s *sheet) describeBlow(blow Damage, wound Wound, rolled int64) Cause {
	why := Cause{Fact: Fact{Kind: KindDamage, Name: wound.Label()}}
	if s.ledger != nil && blow.Attack && s.defense != 0 {
		why.Parts = append(why.Parts, Fact{Kind: "defended", N: rolled, Of: s.defense})
	}
	if blow.Subdue {
		why.Parts = append(why.Parts, Fact{Kind: "to_subdue"})
	}
	return why
}

func (s *sheet) touchWeakness(kind string, contact *dice.Amount) {
	amount := s.weaknessDice
	if contact != nil {
		amount = *contact
	}
	points := s.roll(amount)
	for _, pool := range s.book.Weakness.Pools {
		if i := s.poolIndex(pool); i >= 0 {
			s.wound(i, Wound{kind, true, points}, Fact{Kind: "contact", Name: kind})
		}
	}
}

// Expose is bare contact with a weakness. Amount is nil for the weakness dice.
type Expose struct {
	Who    []ID
	Kind   string
	Amount *dice.Amount
}

func (a Expose) play(g *game) {
	kind := must(g.KindCalled(a.Kind))
	g.each(a.Who, func(s *sheet) {
		if !slices.Contains(s.weaknesses, kind) {
			advice := "deal damage of that kind instead"
			if len(s.weaknesses) > 0 {
				advice = "choose " + phrase.Join(s.weaknesses, "or") + ", or " + advice
			}
			refuse("%s has no weakness to %s: %s", s.Name, usererror.Quote(kind), advice)
		}
		s.wake()
		s.touchWeakness(kind, a.Amount)
		s.settle(happening{fatal: s.isFatal(kind)})
	})
}

// Spend uses points from Pool, or from the ruleset's own choice if that is "".
type Spend struct {
	Who    []ID
	Amount dice.Amount
	Pool   string
}

func (a Spend) play(g *game) {
	if a.Pool == "" && g.Book.Spending != nil {
		a.Pool = g.Book.Spending.Pool
	} else if a.Pool == "" {
		fail(&usererror.Advice{
			Code: usererror.Refused, Cause: g.Book.Name + " has no usual pool for spending",
			Typed: "name one with --pool", Plain: "choose one", Fields: []string{"--pool"},
		})
	}
	g.each(a.Who, func(s *sheet) {
		i := must(s.poolCalled(a.Pool))
		if s.State != OK {
			refuse("%s is %s, and can spend nothing until conscious", s.Name, s.State)
		}
		points := s.roll(a.Amount)
		check(s.affords(i, points))
		s.together(func() {
			s.wake()
			s.spend(i, points, because(Fact{Kind: KindSpent}))
		})
	})
}

// Kill is the GM's word.
type Kill struct {
	Who  []ID
	Kind string
}

func (a Kill) play(g *game) {
	kind := must(g.KindCalled(a.Kind))
	g.each(a.Who, func(s *sheet) {
		s.wake()
		s.kill(kind, Fact{Kind: "killed"})
	})
}
