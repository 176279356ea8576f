package pages

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/scenario"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

//go:embed samples
var samples embed.FS

// gameOffer is a game as the first page offers it.
type gameOffer struct {
	builtin.Game
	Editions, Drafts []editionOffer
	// Sample is nil if the game has none.
	Sample *sample
}

func (g gameOffer) All() []editionOffer { return slices.Concat(g.Editions, g.Drafts) }

type editionOffer struct {
	*ruleset.Book
	// Options start at what the ruleset suggests.
	Options []optionField
}

// sample is a party with some play behind it. Its file starts with a comment that describes it, and then a "new" line.
type sample struct {
	Name, Summary string
	// book is the edition that it was written for, and flags are those of its "new" line.
	book  *ruleset.Book
	flags []string
	play  command.Scenario
}

var gameOffers = sync.OnceValues(func() ([]gameOffer, error) {
	games, err := builtin.Games()
	if err != nil {
		return nil, err
	}
	all, err := readSamples()
	if err != nil {
		return nil, err
	}
	offer := func(book *ruleset.Book) editionOffer {
		suggested, fault := book.With(book.Suggested())
		if err = errors.Join(err, fault); fault != nil {
			suggested = book
		}
		return editionOffer{book, optionFields(suggested, book.ID)}
	}
	offers := lists.Map(games, func(game builtin.Game) gameOffer {
		own := lists.Find(all, func(s *sample) bool { return s.book.Game() == game.Name })
		return gameOffer{game, lists.Map(game.Editions, offer), lists.Map(game.Drafts, offer), own}
	})
	return offers, err
})

func readSamples() (all []*sample, err error) {
	names, _ := fs.Glob(samples, "samples/*.scenario")
	for _, name := range names {
		text, _ := samples.ReadFile(name)
		s := &sample{Name: strings.TrimSuffix(path.Base(name), ".scenario")}
		if s.play, err = command.ReadScenario(s.Name, text); err != nil {
			return nil, err
		}
		opening := slices.IndexFunc(s.play.Steps, func(step command.Step) bool { return !step.IsComment() })
		words, err := command.Words(s.play.Steps[opening].Text)
		if err != nil {
			return nil, err
		}
		if s.book, err = ruleset.Load(words[1], nil, builtin.Find); err != nil {
			return nil, err
		}
		s.Summary, s.flags = strings.TrimLeft(s.play.Steps[0].Text, "# "), words[2:]
		s.play.Steps = s.play.Steps[opening+1:]
		all = append(all, s)
	}
	return all, nil
}

func sampleCalled(name string) (*sample, error) {
	games, err := gameOffers()
	all := lists.NonZero(lists.Map(games, func(game gameOffer) *sample { return game.Sample })...)
	if found := lists.Find(all, func(s *sample) bool { return s.Name == name }); found != nil || err != nil {
		return found, err
	}
	return nil, usererror.Unknown("sample", name, lists.Map(all, func(s *sample) string { return s.Name }))
}

// usualRules are the words that name its own edition, with the options that the edition suggests.
func (s *sample) usualRules() []string {
	return append([]string{s.book.ID}, lists.Map(s.book.Suggested(), ruleset.Setting.String)...)
}

// playUnder takes the words that name an edition and its options.
func (s *sample) playUnder(ctx context.Context, runner *scenario.Runner, rules []string) error {
	line, err := command.ParseWords(slices.Concat([]string{"new"}, rules, s.flags))
	if err == nil {
		_, err = runner.Play(ctx, line, files.Upload{})
	}
	if err != nil {
		return err
	}
	if runner.Run(ctx, s.play, files.Upload{}) != nil {
		return usererror.New(usererror.Refused, "the sample's story does not work out under these rules: "+
			"choose %s with its usual options, or bring your own party",
			s.book.Name)
	}
	return nil
}
