package engine

import "github.com/recoup-rpg/recoup/internal/rules/ruleset"

// PenaltyFigures are a character's penalties, added up. Where some apply only to actions and others only to casting,
// no roll takes the Total, and so people are shown the other two.
type PenaltyFigures struct {
	Total, Actions, Casting int64
	// Split is true if the Total alone would mislead.
	Split bool
}

// FiguresOf adds up a character's penalties. The figure for casting means nothing to someone who has no pool to cast from.
func FiguresOf(book *ruleset.Book, c *Character, penalties []Penalty) PenaltyFigures {
	parts := Standing{Penalties: penalties}
	figures := PenaltyFigures{Total: parts.Penalty(), Actions: parts.PenaltyOn(ruleset.Actions), Casting: parts.PenaltyOn(ruleset.Casting)}
	casts := book.Spending != nil && c.Pool(book.Spending.Pool) != nil
	figures.Split = figures.Actions != figures.Total || (casts && figures.Casting != figures.Total)
	return figures
}

func (s *sheet) penaltyFigures() PenaltyFigures { return FiguresOf(s.book, s.Character, s.penalties()) }

func (c *Change) setPenalty(from, to PenaltyFigures) {
	c.Penalty = shift(from.Total, to.Total)
	if (from.Split || to.Split) && (from.Actions != to.Actions || from.Casting != to.Casting) {
		c.ActionPenalty, c.CastingPenalty = &Shift[int64]{from.Actions, to.Actions}, &Shift[int64]{from.Casting, to.Casting}
	}
}
