package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Damage deals a blow to each character named. Dice are rolled for each, unless the ruleset rolls them once.
type Damage struct {
	Who   []ID
	Parts []BlowPart
	// Qualities are ids of the ruleset's.
	Qualities []string
	// Saved are those of Who that take half.
	Saved []ID
	// Attack takes the character's defence off.
	Attack bool
	Subdue bool
	// Critical is for the ruleset's triggers and resistances to read.
	Critical bool
	// Contact is the total of weakness dice that were rolled at the table, or nil.
	Contact *dice.Amount
}

// BlowPart is the damage of one type in a blow.
type BlowPart struct {
	Amount dice.Amount
	Kind   string
	Halved bool
}

func (a Damage) play(g *game) {
	a.Parts = slices.Clone(a.Parts)
	for i := range a.Parts {
		part := &a.Parts[i]
		if part.Kind = must(g.KindCalled(part.Kind)); g.Book.Damage.RollsOnce && len(a.Who) > 1 {
			part.Amount = dice.Fixed(g.sheet(a.Who[0]).roll(part.Amount))
		}
	}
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
	var room [2]hit
	parts, rolled := s.rollBlow(blow, room[:0])
	cause := happening{subdue: blow.Subdue, critical: blow.Critical, qualities: blow.Qualities}
	weak := lists.Find(parts, func(part hit) bool { return part.Weakness })
	switch {
	case blow.Attack && rolled <= s.defense:
		s.tell(Fact{Kind: "attack_stopped", N: rolled, Of: s.defense, Name: weak.Kind})
		return
	case weak.Weakness:
		kind, contact := weak.Kind, blow.Contact
		cause.contact = func() { s.touchWeakness(kind, contact) }
	case blow.Contact != nil:
		s.tell(Fact{Kind: "no_contact"})
	}
	s.hurt(s.health, parts, cause)
}

// rollBlow gives what is left of each part after a save and defence, and their total before defence.
func (s *sheet) rollBlow(blow Damage, parts []hit) (_ []hit, total int64) {
	var whole int64
	for _, part := range blow.Parts {
		var how []Fact
		points := s.roll(part.Amount)
		if part.Halved {
			points, how = points/2, append(how, Fact{Kind: "halved", N: points})
		}
		// It is the whole blow that is halved, so two odd parts do not lose a point.
		if whole += points; slices.Contains(blow.Saved, s.ID) {
			points, how = whole/2-total, append(how, Fact{Kind: "saved", N: points})
		}
		wound := s.woundOf(part.Kind, points)
		parts = append(parts, hit{wound, because(Fact{Kind: KindDamage, Name: wound.Label(), Parts: how})})
		total += points
	}
	if blow.Attack && s.defense != 0 {
		s.defend(parts, total)
	}
	if blow.Subdue {
		for i := range parts {
			parts[i].explain(Fact{Kind: "to_subdue"})
		}
	}
	return parts, total
}

// defend takes defence off the kinds that are not fatal first, so that an attack does the same whichever kind is typed first.
func (s *sheet) defend(parts []hit, total int64) {
	order := make([]*hit, len(parts))
	for i := range parts {
		order[i] = &parts[i]
	}
	harm := func(part *hit) int {
		if part.Weakness || s.isFatal(part.Kind) {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(order, func(a, b *hit) int { return cmp.Or(harm(a)-harm(b), cmp.Compare(a.Kind, b.Kind)) })
	left := s.defense
	for _, part := range order {
		stopped := min(left, part.Points)
		if part.Points, left = part.Points-stopped, left-stopped; part.Points > 0 {
			part.explain(Fact{Kind: "defended", N: total, Of: s.defense})
			return
		}
	}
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
		} else if !s.canAct() {
			refuse("%s is %s, and can spend nothing until that ends", s.Name, s.hindrance(s.book))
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
