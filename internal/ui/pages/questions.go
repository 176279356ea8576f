package pages

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/readymade"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// question is what a question's form is drawn from. A player's has the verb alone.
type question struct {
	Verb string
	view.Subjects
	// Entrants is set for Compare.
	Entrants []entrantGroup
	book     *ruleset.Book
}

func showQuestion(v *Request, table view.Table) (any, error) {
	q := question{Verb: strings.TrimPrefix(v.URL.Path, "/")}
	if !v.IsGM() {
		return q, nil
	}
	q.Subjects, q.book = table.Subjects(), table.Book()
	var err error
	if q.Verb == "compare" {
		q.Entrants, err = v.entrants(q.book)
	}
	return q, err
}

func (q question) ForGM() bool    { return q.book != nil }
func (q question) Health() string { return q.book.Damage.Pool }
func (question) MostRounds() int  { return limits.OddsRounds }

// StartsDrained is true if the party's own wounds would make a poor example: it has none, or only a house rule to compare them under.
func (q question) StartsDrained() bool {
	return !q.Hurt || slices.ContainsFunc(q.Entrants, func(g entrantGroup) bool { return g.Title != "" && g.Entered() })
}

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
	Word, Name, Detail string
	// Options have the values that it would be played at: the campaign's, where that fits, or else the default.
	Options []optionField
	// Entered tells that the page starts with it.
	Entered bool
}

// entrantGroup is folded away under its title, if it has one.
type entrantGroup struct {
	ID, Title string
	Entrants  []entrant
}

func (g entrantGroup) Entered() bool {
	return slices.ContainsFunc(g.Entrants, func(e entrant) bool { return e.Entered })
}

// examplePeers is how many other rulesets Compare opens with.
const examplePeers = 2

// entrants enters the campaign's own rules, and the newest other editions that this party can play. Failing those, it enters a house rule.
func (v *Request) entrants(own *ruleset.Book) ([]entrantGroup, error) {
	games, err := builtin.Games()
	game, peers := builtin.GameOf(own), 0
	builtIn := func(book *ruleset.Book) entrant { return entrantOf(book.ID, book, own) }
	editions := []entrant{
		{Word: compare.Current, Name: "Our rules", Detail: own.Name, Options: recoveryOptions(own, "ours"), Entered: true},
	}
	for _, book := range game.Editions {
		peer := builtIn(book)
		if book.ID == own.ID {
			peer.Detail = "Ours again, to try other options"
		} else if peers < examplePeers && v.partyCanPlay(book.ID) {
			peer.Entered = true
			peers++
		}
		editions = append(editions, peer)
	}
	var house, others []entrant
	for _, rule := range readymade.For(own) {
		if !rule.IsIn(own.Text[0].Text) {
			first := peers+len(house) == 0
			house = append(house, entrant{Word: rule.File, Name: rule.Name, Options: readyMadeOptions(rule, own), Entered: first})
		}
	}
	for _, other := range games {
		if other.Name != game.Name {
			others = append(others, lists.Map(other.Books(), builtIn)...)
		}
	}
	return lists.Filter([]entrantGroup{
		{Entrants: editions}, {"drafts", "Drafts", lists.Map(game.Drafts, builtIn)},
		{"house", "Our rules with a house rule", house}, {"others", "Other games", others},
	}, func(g entrantGroup) bool { return len(g.Entrants) > 0 }), err
}

func (v *Request) partyCanPlay(name string) bool {
	_, err := Ask[dispatch.Changed](v, "adopt", name, "--dry-run")
	return err == nil
}

func entrantOf(word string, book, own *ruleset.Book) entrant {
	if inherited, err := book.Inherit(own, nil); err == nil {
		book = inherited
	}
	return entrant{Word: word, Name: book.Name, Options: recoveryOptions(book, word)}
}

// recoveryOptions leaves out initiative, which makes no difference to a comparison.
func recoveryOptions(book *ruleset.Book, owner string) []optionField {
	return lists.Filter(optionFields(book, owner), func(f optionField) bool {
		return book.Initiative == nil || f.ID != book.Initiative.Reroll
	})
}

// withReadyMade adds a file for each ready-made rule that a comparison names, which builds on the campaign's own rules.
func withReadyMade(given pageCommand, own *ruleset.Book) pageCommand {
	uploaded := func(name string) bool { return given.File != nil && given.File.Name == name }
	named := lists.Filter(readymade.For(own), func(r readymade.Rule) bool {
		return slices.Contains(given.Words, r.File) && !uploaded(r.File)
	})
	if len(named) == 0 {
		return given
	}
	text := slices.Clone(own.Text)
	if !text[0].Builtin {
		// The GM may be comparing a newer file of the same name.
		text[0].Name = "as played " + text[0].Name
	}
	for _, file := range text {
		if !file.Builtin && !uploaded(file.Name) {
			given.Files = append(given.Files, files.Upload{Name: file.Name, Content: []byte(file.Text)})
		}
	}
	for _, rule := range named {
		given.Files = append(given.Files, files.Upload{Name: rule.File, Content: []byte(rule.Extending(text[0].Reference()))})
	}
	return given
}
