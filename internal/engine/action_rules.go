package engine

import (
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// Adopt changes the rules, or their options, from now on.
type Adopt struct {
	Book *rules.Book
	// Notes say what differs; players may read them.
	Notes []string
}

func (a Adopt) play(g *game) error {
	err := g.each(g.everyone(), func(s *sheet) error {
		had := s.Pools
		s.book = a.Book
		s.reshape("the new rules")
		// A lost pool is the plainer cause, even where a stat is lacking too.
		err := s.err
		s.err = nil
		for _, pool := range had {
			if a.Book.Pool(pool.Name) == nil {
				return refuse("%s would lose %s, which %s does not have: first set %s %s=none",
					s.Name, g.Book.Pool(pool.Name).Label, a.Book.ID, phrase.Typed(s.Name), pool.Name)
			}
			if s.Pool(pool.Name) == nil {
				return refuse("%s would lose %s under %s: first set %s %s=%d",
					s.Name, g.Book.Pool(pool.Name).Label, a.Book.ID, phrase.Typed(s.Name), pool.Name, pool.Max)
			}
		}
		if err == nil {
			s.settle(happening{})
		}
		return err
	})
	g.Book, g.notes = a.Book, append(g.notes, a.Notes...)
	return err
}
