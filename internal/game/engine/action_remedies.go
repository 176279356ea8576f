package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Prescribe adds a remedy, or replaces the one of that name.
type Prescribe struct{ Remedy Remedy }

func (a Prescribe) play(g *game) (err error) {
	remedy := a.Remedy
	if remedy.Name, err = cleanLabel("a remedy", remedy.Name); err != nil {
		return err
	}
	i := indexNamed(g.Remedies, remedy.Name, Remedy.name)
	remedy.Taught = remedy.IsSpell()
	if i >= 0 && remedy.IsSpell() && g.Remedies[i].IsSpell() {
		remedy.KnownBy, remedy.Taught = g.Remedies[i].KnownBy, g.Remedies[i].Taught
	}
	switch {
	case remedy.Heal == nil && remedy.Stanch == 0 && remedy.Unstun == 0:
		return usererror.New(usererror.Invalid, "%s would do nothing: give heal, stanch or unstun", remedy.Name)
	case remedy.Heal == nil && remedy.Rounds > 0:
		return usererror.New(usererror.Invalid, "rounds says how long healing goes on: give heal too")
	case i >= 0:
		g.note(Fact{Kind: "remedy_replaced", Name: g.Remedies[i].Name, Parts: []Fact{g.Remedies[i].Summary(g.Book)}})
		g.Remedies = slices.Replace(slices.Clone(g.Remedies), i, i+1, remedy)
	case len(g.Remedies) >= limits.Remedies:
		return usererror.New(usererror.TooLarge, "that is too many remedies: the limit is %d, so remove some first", limits.Remedies)
	default:
		g.Remedies = append(slices.Clone(g.Remedies), remedy)
	}
	g.notes = slices.Insert(g.notes, 0, Note{Fact{Kind: "remedy_made", Name: remedy.Name, Parts: []Fact{remedy.Summary(g.Book)}}})
	if remedy.Taught && len(remedy.KnownBy) == 0 {
		g.note(Fact{Kind: "spell_unknown"})
	}
	if action := g.Book.ActionCalled(remedy.Name); action != nil {
		g.note(Fact{Kind: "remedy_overrides", Name: action.Label})
	}
	if remedy.IsSpell() {
		return g.takeDoses(remedy.Name)
	}
	return nil
}

// Withdraw removes a remedy, with every dose of it.
type Withdraw struct{ Name string }

func (a Withdraw) play(g *game) error {
	i := indexNamed(g.Remedies, a.Name, Remedy.name)
	if i < 0 {
		return usererror.Unknown("remedy", a.Name, names(g.Remedies, Remedy.name))
	}
	name := g.Remedies[i].Name
	g.Remedies = slices.Delete(slices.Clone(g.Remedies), i, i+1)
	g.note(Fact{Kind: "remedy_removed", Name: name})
	return g.takeDoses(name)
}

func (g *game) takeDoses(name string) error {
	holders := slices.DeleteFunc(g.everyone(), func(id ID) bool { return g.Character(id).DosesOf(name) == 0 })
	return g.each(holders, func(s *sheet) error { return s.addDoses(name, -s.DosesOf(name)) })
}

// Give teaches a spell, or hands out doses of any other remedy.
type Give struct {
	Who    []ID
	Remedy string
	// Count is nil for a spell or for one dose. Below zero it takes doses back.
	Count *dice.Amount
	// None takes the spell, or every dose, away.
	None bool
}

func (a Give) play(g *game) error {
	i := indexNamed(g.Remedies, a.Remedy, Remedy.name)
	if i < 0 {
		return usererror.Unknown("remedy", a.Remedy, names(g.Remedies, Remedy.name))
	}
	remedy := g.Remedies[i]
	if remedy.IsSpell() {
		return a.teach(g, i)
	}
	return g.each(a.Who, func(s *sheet) error {
		switch {
		case a.None:
			return s.addDoses(remedy.Name, -s.DosesOf(remedy.Name))
		case a.Count == nil:
			return s.addDoses(remedy.Name, 1)
		}
		return s.addDoses(remedy.Name, s.rollSigned(*a.Count))
	})
}

func (a Give) teach(g *game, i int) error {
	spell := g.Remedies[i]
	if a.Count != nil {
		return refuse("%s is a spell, and has no doses: leave the number out to teach it", spell.Name)
	}
	knows := func(c *Character) bool {
		if slices.Contains(a.Who, c.ID) {
			return !a.None
		}
		return c.Has(&spell)
	}
	// A spell that everyone knows stays so, until someone forgets it.
	if spell.Taught || a.None {
		g.Remedies = slices.Clone(g.Remedies)
		g.Remedies[i].KnownBy = IDs(slices.DeleteFunc(slices.Clone(g.Characters), func(c *Character) bool { return !knows(c) }))
		g.Remedies[i].Taught = true
	}
	return g.each(a.Who, func(s *sheet) error {
		if a.None {
			s.tell(Fact{Kind: "forgets", Name: spell.Name})
			return nil
		}
		s.tell(Fact{Kind: "knows", Name: spell.Name})
		_, err := s.poolCalled(spell.From)
		return err
	})
}

// forgetSpells keeps a newcomer who is given the id of one who was removed from knowing that one's spells.
func (g *game) forgetSpells(id ID) {
	g.Remedies = slices.Clone(g.Remedies)
	for i, spell := range g.Remedies {
		g.Remedies[i].KnownBy = slices.DeleteFunc(slices.Clone(spell.KnownBy), func(other ID) bool { return other == id })
	}
}

func (s *sheet) addDoses(remedy string, count int64) error {
	held := s.DosesOf(remedy)
	switch {
	case held+count < 0:
		return refuse("%s has only %s of %s", s.Name, phrase.Count(held, "dose"), remedy)
	case held+count > limits.Amount:
		return usererror.New(usererror.TooLarge, "%s would have too many doses: the limit is %d", s.Name, limits.Amount)
	case held == 0:
		s.Doses = append(s.Doses, Dose{remedy, count})
	default:
		s.Doses[s.doseIndex(remedy)].Count += count
	}
	s.Doses = slices.DeleteFunc(s.Doses, func(d Dose) bool { return d.Count == 0 })
	s.tell(Fact{Kind: "doses", Name: remedy, N: held + count})
	return nil
}

// apply takes a dose, or the cost, for each one whom it is used on.
func (a Use) apply(g *game, remedy *Remedy) error {
	if a.Amount != nil && remedy.Heal == nil {
		return usererror.New(usererror.Usage, "%s heals nothing, and so takes no amount: leave it out", remedy.Name)
	}
	healing := cmp.Or(a.Amount, remedy.Heal)
	if a.Rolled != nil && a.Amount != nil && a.Amount.IsFixed() {
		return errAmountAndRoll
	}
	if a.Rolled != nil && (healing == nil || healing.IsFixed()) {
		return errNothingRolled
	}
	return a.pairs(g, func(user, target *sheet, _ bool) error {
		if err := cmp.Or(user.mayApply(remedy), target.needLife("be helped by "+remedy.Name)); err != nil {
			return err
		}
		user.tell(Fact{Kind: "uses", Name: remedy.Name, Other: user.nameOf(target)})
		// The target's player reads its name, and would learn what a hidden monster carries.
		asSeen := *remedy
		if user.Hidden && !target.Monster {
			asSeen.Name = "a remedy"
		}
		if remedy.IsSpell() {
			user.wake()
			user.spend(user.poolIndex(remedy.From), remedy.Cost, because(named(remedy.Name)))
		} else if err := user.addDoses(remedy.Name, -1); err != nil {
			return err
		}
		stanches, unstuns := remedy.Stanch > 0 && target.Bleeding() > 0, remedy.Unstun > 0 && target.StunnedFor() > 0
		if stanches {
			target.stanch(remedy.Stanch)
		}
		if unstuns {
			target.unstun(remedy.Unstun)
		}
		if healing == nil {
			if !stanches && !unstuns {
				target.tellWasted(asSeen.Name)
			}
			return nil
		}
		return target.takeRemedy(&asSeen, user.workAmount(*healing, &moment{rolled: a.Rolled}))
	})
}

func (s *sheet) mayApply(remedy *Remedy) error {
	switch {
	case s.State != OK:
		return onWhom(fmt.Sprintf("%s is %s, and cannot use %s", s.Name, s.State, remedy.Name), "have someone else use it on them")
	case !remedy.IsSpell() && s.DosesOf(remedy.Name) == 0:
		return refuse("%s has no %s left: the GM can give more", s.Name, remedy.Name)
	case !remedy.IsSpell():
		return nil
	}
	i, err := s.poolCalled(remedy.From)
	if err != nil {
		return err
	}
	return s.affords(i, remedy.Cost)
}

func (s *sheet) takeRemedy(remedy *Remedy, amount worked) error {
	i, err := s.poolCalled(remedy.Pool)
	if err != nil {
		return err
	}
	points := max(amount.Whole(), 0)
	if remedy.Rounds == 0 {
		s.healBy(i, points, remedy.Natural, Fact{Kind: KindNamed, Name: remedy.Name, Rolls: amount.rolls})
		return nil
	}
	s.put(Condition{Sort: Healing, Name: remedy.Name, Number: points, Rounds: remedy.Rounds, Pool: remedy.Pool, Natural: remedy.Natural})
	s.tell(Fact{Kind: "will_heal", Name: remedy.Name, N: points, Of: remedy.Rounds})
	return nil
}
