package builtin

import (
	"slices"
	"sync"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Game is the built-in rulesets that are listed under one name.
type Game struct {
	Name, Summary string
	// Editions are the published ones, and each list has the newest first.
	Editions, Drafts []*ruleset.Book
}

// Books gives the editions, and then the drafts.
func (g Game) Books() []*ruleset.Book { return slices.Concat(g.Editions, g.Drafts) }

// Games has the game with the most editions first. Callers share the result, and must not change it.
var Games = sync.OnceValues(func() (games []Game, err error) {
	books, err := All()
	for _, book := range books {
		if len(games) == 0 || games[len(games)-1].Name != book.Game() {
			games = append(games, Game{Name: book.Game(), Summary: book.GameSummary()})
		}
		games[len(games)-1].add(book)
	}
	slices.SortStableFunc(games, func(a, b Game) int { return len(b.Editions) - len(a.Editions) })
	return games, err
})

// add puts a supplement just after the edition that it extends, and any other book before the older ones.
func (g *Game) add(book *ruleset.Book) {
	if book.IsDraft() {
		g.Drafts = slices.Insert(g.Drafts, 0, book)
		return
	}
	base := slices.IndexFunc(g.Editions, func(edition *ruleset.Book) bool { return edition.Lineage[0].File == book.Lineage[1].File })
	g.Editions = slices.Insert(g.Editions, base+1, book)
}

// GameOf gives the zero Game for rules that belong to none of the built-in ones.
func GameOf(book *ruleset.Book) Game {
	games, _ := Games()
	return lists.Find(games, func(game Game) bool {
		return slices.ContainsFunc(game.Editions, func(edition *ruleset.Book) bool { return book.BuildsOn(edition.Lineage[0].File) })
	})
}
