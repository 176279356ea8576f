package engine

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Adopt changes the rules, or their options, from now on.
type Adopt struct {
	Book *ruleset.Book
	// Notes say what differs; players may read them.
	Notes []string
}

func (a Adopt) play(g *game) {
	g.each(g.everyone(), func(s *sheet) {
		s.book = a.Book
		s.adoptCounters()
		had := s.Pools
		// A lost pool is the plainer cause, even where a stat is lacking too.
		err := try(func() { s.reshape(Fact{Kind: "new_rules"}) })
		for _, pool := range had {
			// An option that switches a pool off for everyone is meant to take it away.
			if now := a.Book.Pool(pool.Name); pool.Back != "" || (now != nil && !a.Book.MayHold(now.When)) {
				continue
			}
			// So is one that only the old rules worked out, for those whom it applied to.
			if old := g.Book.Pool(pool.Name); old == nil || (pool.EnteredMax == nil && (old.Optional || pool.Max == 0)) {
				continue
			}
			lost, set := s.Name+" would lose "+g.Book.Pool(pool.Name).Label, "set "+phrase.Typed(s.Name)+" "+pool.Name+"="
			if a.Book.Pool(pool.Name) == nil {
				fix := usererror.Fix{Label: "Take them away, then go on", First: set + ruleset.None}
				fail(onlyAfter(lost+", which "+a.Book.Name+" does not have", fix))
			}
			if s.Pool(pool.Name) == nil {
				fix := usererror.Fix{Label: "Keep the maximum, then go on", First: fmt.Sprint(set, pool.Max)}
				fail(onlyAfter(lost+" under "+a.Book.Name, fix))
			}
		}
		check(err)
		s.settle(happening{})
	})
	g.notes = append(g.notes, Verbatim(a.Notes...)...)
	for _, remedy := range g.Remedies {
		if action := a.Book.ActionCalled(remedy.Name); action != nil && g.Book.ActionCalled(remedy.Name) == nil {
			g.note(Fact{Kind: KindRemedyStays, Name: remedy.Name, Other: action.Label})
		}
	}
	g.Book = a.Book
}

// adoptCounters makes each counter into the pool that the rules now have by its name, if they have one.
func (s *sheet) adoptCounters() {
	for i := range s.Pools {
		if counter := &s.Pools[i]; counter.Back != "" {
			if written, _ := s.book.PoolOrStat(counter.Name); written != nil && written.Optional && s.Pool(written.ID) == nil {
				counter.Name, counter.Back = written.ID, ""
			}
		}
	}
}
