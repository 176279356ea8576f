package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Fight is the turn order. Everyone acts once in a round: the turn goes to the highest who has not.
type Fight struct {
	// Order is highest initiative first; among equals, whoever was entered first.
	Order []Turn `json:"turns"`
	// Current is "" when all that is left of the round is to end it, and while Asking.
	Current ID    `json:"current,omitempty"`
	Round   int64 `json:"round"`
	// Begun is false until a turn has ended in this round, while new initiative decides afresh.
	Begun bool `json:"begun,omitempty"`
	// Asking is true while a round waits for the table's rolls.
	Asking bool `json:"asking,omitempty"`
	// Lull is true from when time passes by the clock until the rounds go on, so that a fight which was left open tires nobody.
	Lull bool `json:"lull,omitempty"`
	// Left are those who have left the fight, with what they did in this round, so that coming back is no second turn.
	Left []Turn `json:"left,omitempty"`
}

// Turn is one place in the order, and what has become of it in this round.
type Turn struct {
	Who        ID    `json:"who"`
	Initiative int64 `json:"initiative"`
	// Fraction is what the roll came to beyond that, and breaks a tie.
	Fraction exact.Number `json:"fraction,omitzero"`
	// Acted is true once the place has passed.
	Acted bool `json:"acted,omitempty"`
	// Opened and Closed keep what happens as a turn begins and ends to once a round.
	Opened bool `json:"opened,omitempty"`
	Closed bool `json:"closed,omitempty"`
	// Owed is true while Asking, until its roll is in.
	Owed bool `json:"owed,omitempty"`
	// Fled is true of one who used this round's turn and left the fight.
	Fled bool `json:"fled,omitempty"`
}

// compare is negative if t comes first.
func (t Turn) compare(other Turn) int {
	return cmp.Or(cmp.Compare(other.Initiative, t.Initiative), other.Fraction.Cmp(t.Fraction))
}

// HasLeft tells one who left the fight from one who has not rolled yet. The fight may be nil.
func (f *Fight) HasLeft(id ID) bool {
	return f != nil && slices.ContainsFunc(f.Left, func(turn Turn) bool { return turn.Who == id })
}

func (f *Fight) index(id ID) int {
	return slices.IndexFunc(f.Order, func(turn Turn) bool { return turn.Who == id })
}

// engages reports whether a character is fighting just now. The fight may be nil.
func (f *Fight) engages(id ID) bool { return f != nil && !f.Lull && f.index(id) >= 0 }

// followFight lets the rules hear of all who have joined or left the fighting since an earlier state.
func (g *game) followFight(before *Fight) {
	if g.Book.Reads(ruleset.NameInFight) {
		g.each(g.where(func(c *Character) bool { return before.engages(c.ID) != g.Fight.engages(c.ID) }), func(*sheet) {})
	}
}

// endFightFor raises the event for those who are still in the campaign.
func (g *game) endFightFor(turns []Turn) {
	fought := func(c *Character) bool {
		return slices.ContainsFunc(turns, func(turn Turn) bool { return turn.Who == c.ID })
	}
	g.each(g.where(fought), func(s *sheet) {
		s.settleOwed(ruleset.Rolled)
		s.raise(event{on: ruleset.OnFightEnd})
	})
}

// place is where a character stands in the round.
type place int

const (
	outside place = iota
	waiting
	holding
	acted
)

func (f *Fight) placeOf(id ID) place {
	if f == nil {
		return outside
	}
	switch i := f.index(id); {
	case i < 0 && slices.ContainsFunc(f.Left, func(turn Turn) bool { return turn.Who == id && turn.Opened }):
		return acted
	case i < 0:
		return outside
	case f.Current == id:
		return holding
	case f.Order[i].Acted:
		return acted
	}
	return waiting
}

// TakesTurns reports whether the turn stops at a character.
func (s *State) TakesTurns(c *Character) bool {
	return c.State == OK || (c.State == Dying && s.Book.Dying.KeepsTurn)
}

// isWaiting reports whether a turn is still to be taken in this round.
func (s *State) isWaiting(turn Turn) bool { return !turn.Acted && s.TakesTurns(s.Character(turn.Who)) }

// passTurn gives the turn to the highest who is waiting and can take it. The places of those who cannot pass on the way.
func (g *game) passTurn() {
	for i := range g.Fight.Order {
		turn := &g.Fight.Order[i]
		if turn.Acted {
			continue
		}
		g.Fight.Current = turn.Who
		if g.openTurn(turn); g.TakesTurns(g.Character(turn.Who)) {
			return
		}
		g.closeTurn(turn)
	}
	g.Fight.Current = ""
}

// offerTurn is passTurn, unless nobody could take it: then no place passes until the GM says next.
func (g *game) offerTurn() {
	if slices.ContainsFunc(g.Fight.Order, g.isWaiting) {
		g.passTurn()
	} else {
		g.Fight.Current = ""
	}
}

// turnMatters reports whether a character's turn can change anything, so that most turns open no sheet.
func (g *game) turnMatters(id ID, on ruleset.Event) bool {
	return len(g.Book.TriggersOn(on)) > 0 ||
		slices.ContainsFunc(g.Character(id).Conditions, func(c Condition) bool { return c.Turns > 0 || c.Sort == Owed })
}

func (g *game) openTurn(turn *Turn) {
	first := !turn.Opened
	turn.Opened = true
	if first {
		g.endAwaiting(turn.Who, func(c *Condition) bool {
			c.Counting = c.UntilEnd
			return !c.UntilEnd
		})
	}
	if !g.turnMatters(turn.Who, ruleset.OnTurnStart) {
		return
	}
	g.each([]ID{turn.Who}, func(s *sheet) {
		if first {
			turnTaker{s}.beginTurn()
		} else if !turn.Closed {
			turnTaker{s}.countTurn()
		}
	})
}

func (g *game) closeTurn(turn *Turn) {
	first := !turn.Closed
	turn.Acted, turn.Closed = true, true
	if !first {
		return
	}
	if g.turnMatters(turn.Who, ruleset.OnTurnEnd) {
		g.each([]ID{turn.Who}, func(s *sheet) { turnTaker{s}.endTurn() })
	}
	owing := g.where(func(c *Character) bool { return c.ID != turn.Who && c.has(Owed) })
	g.each(owing, func(s *sheet) { s.settleOwed(ruleset.Rolled) })
	g.endAwaiting(turn.Who, func(c *Condition) bool { return c.UntilEnd && c.Counting })
}

// endAwaiting goes through the conditions that wait for a character's turn, and ends those that are due.
func (g *game) endAwaiting(who ID, due func(*Condition) bool) {
	awaits := func(c Condition) bool { return c.Until == who }
	bearers := g.where(func(c *Character) bool { return slices.ContainsFunc(c.Conditions, awaits) })
	g.each(bearers, func(s *sheet) { s.runOut(func(c *Condition) bool { return c.Until == who && !s.isHeld(c) && due(c) }) })
}

func (g *game) noteTurn() {
	fight := g.Fight
	told := Fact{Kind: KindNobodyStanding, N: fight.Round}
	switch c := g.Character(fight.Current); {
	case fight.Asking:
		owing := lists.Filter(fight.Order, func(turn Turn) bool { return turn.Owed })
		told.Kind, told.Names = KindInitiativeOwed, lists.Map(owing, func(turn Turn) string { return g.Character(turn.Who).Name })
	case c != nil:
		told.Kind, told.Name, told.Parts = KindTurn, c.Name, g.Under(c)
	case slices.ContainsFunc(fight.Order, func(turn Turn) bool { return g.TakesTurns(g.Character(turn.Who)) }):
		told.Kind = KindRoundPlayed
	}
	g.note(told)
}

// Under lists what bears on a character's turn.
func (s *State) Under(c *Character) (facts []Fact) {
	if c.State != OK {
		facts = append(facts, Fact{Kind: "under_state", State: c.State})
	}
	if c.StunnedFor() > 0 {
		facts = append(facts, Fact{Kind: "under_stun"})
	}
	for _, mark := range c.Having(Marked) {
		fact := Fact{Kind: "under_mark", Name: mark.Label(s.Book), N: mark.Number, Of: -mark.Penalty}
		repeated := slices.ContainsFunc(facts, func(old Fact) bool { return old.Equal(&fact) })
		if written := mark.Declared(s.Book); (written == nil || !written.Quiet) && !repeated {
			facts = append(facts, fact)
		}
	}
	if rate := c.Bleeding(); rate > 0 {
		facts = append(facts, Fact{Kind: "under_bleeding", N: rate})
	}
	if c.Task != nil {
		facts = append(facts, Fact{Kind: "under_task", Name: c.Task.Label(s.Book)})
	}
	for _, owed := range c.Having(Owed) {
		facts = append(facts, Fact{Kind: "under_owed", Name: owed.Label(s.Book)})
	}
	return facts
}

// leaveFight takes characters out of the order, and passes the turn if one of them held it.
func (g *game) leaveFight(who []ID) {
	if g.Fight == nil {
		return
	}
	fight := g.Fight
	leaving := lists.Filter(fight.Order, func(turn Turn) bool { return slices.Contains(who, turn.Who) })
	for _, id := range who {
		turn := Turn{Who: id}
		if i := fight.index(id); i >= 0 {
			turn = fight.Order[i]
			fight.Order = slices.Delete(fight.Order, i, i+1)
		}
		turn.Fled = turn.Opened && (turn.Acted || id == fight.Current)
		turn.Acted, turn.Owed = turn.Acted || turn.Fled, false
		if !fight.HasLeft(id) {
			fight.Left = append(fight.Left, turn)
		}
	}
	// A newcomer may be given the id of one who was removed.
	fight.Left = slices.DeleteFunc(fight.Left, func(turn Turn) bool { return g.Character(turn.Who) == nil })
	g.endFightFor(leaving)
	if len(fight.Order) == 0 {
		g.Fight = nil
		g.note(Fact{Kind: KindFightEmpty})
	} else if slices.Contains(who, fight.Current) {
		g.offerTurn()
		g.noteTurn()
	}
}
