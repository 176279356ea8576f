package pages

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// question is what a question's form is drawn from. A player's has the verb alone.
type question struct {
	Verb string
	view.Subjects
	book *ruleset.Book
}

func showQuestion(v *Request, table view.Table) (any, error) {
	verb := strings.TrimPrefix(v.URL.Path, "/")
	if !v.IsGM() {
		return question{Verb: verb}, nil
	}
	return question{verb, table.Subjects(), table.Book()}, nil
}

func (q question) ForGM() bool    { return q.book != nil }
func (q question) Health() string { return q.book.Damage.Pool }
func (question) MostRounds() int  { return limits.OddsRounds }

// Sweepable lists the pools, stats and options that are numbers.
func (q question) Sweepable() (names []ruleset.Naming) {
	names = lists.Map(q.book.Pools, func(pool *ruleset.Pool) ruleset.Naming { return pool.Naming })
	for _, stat := range q.book.Stats {
		if stat.Type.Numeric() {
			names = append(names, stat.Naming)
		}
	}
	for _, option := range q.book.Options {
		if option.Type == ruleset.TypeWhole {
			names = append(names, option.Naming)
		}
	}
	return names
}

// entrant is a ruleset that can be put into a comparison.
type entrant struct {
	Word, Name string
	Fields     []view.Field
	// Usual are the settings that go without saying, for the party and for a sweep, which inherits none.
	Usual []string
	// Entered tells that the page starts with it.
	Entered bool
}

// Entrants has the campaign's own rules first. With them the page starts with two others that have the same pools.
func (q question) Entrants() ([]entrant, error) {
	books, err := builtin.All()
	own := q.book
	entrants := []entrant{entrantOf(compare.Current, "Our rules: "+own.Name, own, own, true)}
	entered := 0
	for _, book := range books {
		peer := entered < 2 && book.ID != own.ID && slices.Equal(ruleset.IDs(book.Pools), ruleset.IDs(own.Pools))
		if entrants = append(entrants, entrantOf(book.ID, book.Name, book, own, peer)); peer {
			entered++
		}
	}
	return entrants, err
}

// entrantOf gives each option the value that it will be played at: the campaign's, where that fits, or else the default.
func entrantOf(word, name string, book, own *ruleset.Book, entered bool) entrant {
	e := entrant{Word: word, Name: name, Entered: entered}
	if inherited, err := book.Inherit(own, nil); err == nil {
		book = inherited
	}
	for i, option := range book.Options {
		if book.Initiative != nil && option.ID == book.Initiative.Reroll {
			continue
		}
		setting := book.Settings[i]
		e.Fields = append(e.Fields, view.FieldOf(option.Field, setting.Value))
		if setting.Value == option.Usual() {
			e.Usual = append(e.Usual, option.ID+"="+setting.Value)
		}
	}
	return e
}
