package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Initiative puts characters into the turn order, starting a fight if there is none. No turn begins until all its rolls are in.
type Initiative struct{ Rolls []InitiativeRoll }

// InitiativeRoll gives some characters their initiative. Dice are rolled for each of them.
type InitiativeRoll struct {
	Who []ID
	// Amount is nil for the ruleset's own roll.
	Amount *dice.Amount
	// Fraction is added to Amount, to break a tie.
	Fraction exact.Number
	// Rolled is the total of the dice as they fell at the table, or nil.
	Rolled *int64
}

// RollInitiative has Recoup make the ruleset's own roll.
func RollInitiative(who []ID) Initiative { return Initiative{[]InitiativeRoll{{Who: who}}} }

// Who lists everyone who is given a roll.
func (a Initiative) Who() (who []ID) {
	for _, roll := range a.Rolls {
		who = append(who, roll.Who...)
	}
	return who
}

func (a Initiative) play(g *game) {
	if g.Fight == nil {
		g.Fight = &Fight{Round: 1}
	}
	fight := g.Fight
	holder := fight.Current
	fight.Lull = false
	newcomers := slices.DeleteFunc(a.Who(), func(id ID) bool { return fight.index(id) >= 0 })
	a.roll(g)
	rerollsHolder := slices.Contains(a.Who(), holder)
	if fight.Begun {
		fight.keepWaiting(newcomers)
	}
	first := slices.IndexFunc(fight.Order, g.isWaiting)
	switch {
	case fight.Asking:
	case !fight.Begun && (fight.Round == 1 || holder == "" || rerollsHolder):
		g.decideAfresh(nil)
	case !fight.Begun:
		// The round's first actor may be in the middle of a turn, and would get a second one.
		g.decideAfresh(append(newcomers, fight.lateComers()...))
	case holder == "":
		g.offerTurn()
	case rerollsHolder && first >= 0 && fight.Order[first].compare(fight.Order[fight.index(holder)]) < 0:
		g.note(Fact{Kind: "delays", Name: g.Character(holder).Name})
		g.offerTurn()
	}
	g.noteOrder()
	g.noteTurn()
}

// decideAfresh gives the turn to the highest, leaving aside those who came late.
func (g *game) decideAfresh(late []ID) {
	fight := g.Fight
	for i := range fight.Order {
		turn := &fight.Order[i]
		turn.Acted = turn.Fled || slices.Contains(late, turn.Who)
	}
	g.offerTurn()
	for _, id := range late {
		if i := fight.index(id); fight.Current != "" && i > fight.index(fight.Current) {
			fight.Order[i].Acted = fight.Order[i].Fled
		}
	}
}

// keepWaiting makes those who join above the present turn wait for the next round.
func (f *Fight) keepWaiting(newcomers []ID) {
	for _, id := range newcomers {
		if i := f.index(id); f.Current == "" || i < f.index(f.Current) {
			f.Order[i].Acted = true
		}
	}
}

// lateComers are those who joined too late for this round.
func (f *Fight) lateComers() []ID {
	late := lists.Filter(f.Order, func(turn Turn) bool { return turn.Acted && !turn.Opened })
	return lists.Map(late, func(turn Turn) ID { return turn.Who })
}

func (a Initiative) roll(g *game) {
	for _, roll := range a.Rolls {
		if roll.Amount == nil && g.Book.Initiative == nil {
			failf(usererror.Usage, "%s has no initiative roll: give an amount, such as 2d10", g.Book.ID)
		}
		g.each(roll.Who, func(s *sheet) {
			g.Fight.enter(s.ID, roll.rollFor(s))
			s.standIn(g.Fight)
			s.raise(event{on: ruleset.OnInitiative})
			s.react()
		})
	}
	slices.SortStableFunc(g.Fight.Order, Turn.compare)
}

// enter puts a character last in the order, and keeps what it has done in this round.
func (f *Fight) enter(id ID, total exact.Number) {
	turn, isTheirs := Turn{Who: id}, func(old Turn) bool { return old.Who == id }
	known := slices.Concat(f.Order, f.Left)
	if i := slices.IndexFunc(known, isTheirs); i >= 0 {
		turn = known[i]
	}
	turn.Initiative, turn.Fraction, turn.Owed = total.Whole(), total.Sub(total.Floor()), false
	f.Order = append(slices.DeleteFunc(f.Order, isTheirs), turn)
	f.Left = slices.DeleteFunc(f.Left, isTheirs)
}

func (r InitiativeRoll) rollFor(s *sheet) exact.Number {
	m := &moment{who: s, rolled: r.Rolled}
	var total worked
	if r.Amount != nil {
		total = s.workAmount(*r.Amount, m)
		total.Number = total.Add(r.Fraction)
	} else {
		total = s.work("initiative", s.book.Initiative.Roll, m)
	}
	if m.rolled != nil {
		fail(errNothingRolled)
	}
	rolled := Fact{Kind: KindInitiative, Value: total.Number}
	if added := total.Sub(exact.Int(total.onTheDice())); len(total.rolls) > 0 && !added.IsZero() {
		rolled.Parts = []Fact{{Kind: "dice_and_bonus", N: total.onTheDice(), Value: added}}
	}
	s.tell(rolled)
	return total.Number
}

// InitiativeDice takes the ruleset's roll apart, into the dice that a character throws and what is added to them.
func (s *State) InitiativeDice(c *Character) (thrown dice.Amount, added exact.Number, err error) {
	defer usererror.Catch(&err)
	added, err = (&moment{who: s.look(c)}).evaluate(s.Book.Initiative.Roll, func(amount dice.Amount) int64 {
		thrown.Groups = append(thrown.Groups, amount.Groups...)
		return amount.Plus
	})
	return thrown, added, err
}

func (g *game) noteOrder() {
	g.note(Fact{Kind: KindOrder, Parts: lists.Map(g.Fight.Order, func(turn Turn) Fact {
		return Fact{Kind: "place", Name: g.Character(turn.Who).Name, Value: turn.Fraction.Add(exact.Int(turn.Initiative))}
	})})
}

// Leave takes characters out of the turn order. They stay in the campaign.
type Leave struct{ Who []ID }

func (a Leave) play(g *game) {
	if g.Fight == nil {
		fail(errNoFight)
	}
	g.each(a.Who, func(s *sheet) { s.tell(Fact{Kind: "leaves_fight"}) })
	g.leaveFight(a.Who)
}
