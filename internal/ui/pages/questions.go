package pages

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func init() {
	for i, verb := range questionVerbs {
		addRoute(route{
			pattern: "GET /" + verb, template: "question.html", title: phrase.Capital(verb), place: 20 + i, forPlayers: verb == "forecast",
			show: func(v *Request) (any, error) { return showQuestion(v, verb) },
		})
	}
}

// question is what a question's form is drawn from. A player's has the verb alone.
type question struct {
	Verb  string
	state *engine.State
}

func showQuestion(v *Request, verb string) (q question, err error) {
	if q.Verb = verb; v.IsGM() {
		q.state, err = v.State()
	}
	return q, err
}

func (q question) Characters() []*engine.Character { return q.state.Characters }
func (q question) ForGM() bool                     { return q.state != nil }
func (question) MostRounds() int                   { return limits.OddsRounds }

func (q question) Party() []*engine.Character { return q.state.Present() }
func (q question) Kinds() []string            { return q.state.Kinds() }
func (q question) Health() string             { return q.state.Book.Damage.Pool }

// HealthRange is the start, end and step of a sweep around a character's maximum, at all of which it is still standing.
func (q question) HealthRange(c *engine.Character) string {
	const steps = 8
	pool := c.Pool(q.Health())
	if pool == nil {
		return ""
	}
	step := max(pool.Max/steps, 1)
	from := pool.Max - min(steps/2, max(pool.Current()-1, 0)/step)*step
	return fmt.Sprint(from, from+steps*step, step)
}

func (q question) PoolLabel(id string) string { return q.state.Book.LabelOf(id) }

// Typed is a name as a target must spell it.
func (question) Typed(name string) string { return phrase.Typed(name) }

// Sweepable lists the pools, stats and options that are numbers.
func (q question) Sweepable() (names []ruleset.Naming) {
	book := q.state.Book
	for _, pool := range book.Pools {
		names = append(names, pool.Naming)
	}
	for _, stat := range book.Stats {
		if stat.Type.Numeric() {
			names = append(names, stat.Naming)
		}
	}
	for _, option := range book.Options {
		if option.Type == ruleset.TypeWhole {
			names = append(names, option.Naming)
		}
	}
	return names
}

// Stats start from the best-described member of the party, so that most rulesets can play them as they stand.
func (q question) Stats() []field {
	model := &engine.Character{}
	for _, c := range q.Party() {
		if len(c.Stats)+len(c.Pools) > len(model.Stats)+len(model.Pools) {
			model = c
		}
	}
	form := statFormOf(q.state.Book, model)
	return append(form.Used, form.Unused...)
}

// entrant is a ruleset that can be put into a comparison.
type entrant struct {
	Word, Name string
	Fields     []field
	// Usual are the settings that go without saying, for the party and for a sweep, which inherits none.
	Usual []string
	// Entered tells that the page starts with it.
	Entered bool
}

// Entrants has the campaign's own rules first. With them the page starts with two others that have the same pools.
func (q question) Entrants() ([]entrant, error) {
	books, err := builtin.All()
	own := q.state.Book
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
		e.Fields = append(e.Fields, fieldOf(option.Field, setting.Value))
		if setting.Value == option.Usual() {
			e.Usual = append(e.Usual, option.ID+"="+setting.Value)
		}
	}
	return e
}
