package dispatch

import (
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

type Rulesets struct {
	Rulesets []terminal.Listed `json:"rulesets"`
}

func (r Rulesets) Text() string { return terminal.Rulesets(r.Rulesets) }

func listRulesets() (Rulesets, error) {
	books, err := builtin.All()
	return Rulesets{lists.Map(books, func(book *ruleset.Book) terminal.Listed {
		return terminal.Listed{ID: book.ID, Name: book.Name, Summary: book.Summary, Options: ruletext.Options(book)}
	})}, err
}

type Reference struct {
	ruletext.Reference
	markdown bool
}

func (r Reference) Markdown() string { return terminal.MarkdownReference(r.Reference) }

func (r Reference) Text() string {
	if r.markdown {
		return r.Markdown()
	}
	return terminal.Reference(r.Reference)
}

func (s library) reference(named []command.Named, line command.Line) (Reply, error) {
	book, err := s.openAsPublished(append(named, command.Named{})[0])
	if err != nil {
		return nil, err
	}
	return Reference{ruletext.NewReference(book, ruletext.GM), line.Has("markdown")}, nil
}

type Tracker struct{ ruletext.Tracker }

func (t Tracker) Text() string { return terminal.Tracker(t.Tracker) }

func (s library) tracker(named []command.Named, line command.Line) (Reply, error) {
	history := ruletext.History{Played: s.Playing,
		Open: func(name string) (*ruleset.Book, error) { return s.open(command.Named{Name: name}) }}
	// What was decided since is in the latest file, not in the campaign's copy.
	wanted := append(named, command.Named{Name: adoption.Latest})[0].Name
	var err error
	if history.Book, err = history.Open(wanted); err != nil && len(named) == 0 {
		wanted = ""
		history.Book, err = history.Open(wanted)
	}
	if err != nil {
		return nil, err
	}
	history.Name = ruleset.ParseReference(wanted).Name
	tracker, err := history.Tracker(ruletext.Filter{Topic: line.Value("topic"), Status: line.Value("status"), Since: line.Value("since")})
	return Tracker{tracker}, err
}

type Diff struct{ ruletext.Diff }

func (d Diff) Text() string { return terminal.Diff(d.Diff) }

func (s library) diff(named []command.Named) (Reply, error) {
	if len(named) == 0 {
		named = []command.Named{{Name: adoption.Latest}}
	}
	if len(named) == 1 {
		if s.hasNoCampaign() {
			return nil, usererror.New(usererror.NotFound,
				"there is no campaign here to compare with: name two rulesets, as in rules diff rm2 rmss")
		}
		named = []command.Named{{}, named[0]}
	}
	from, err := s.open(named[0])
	if err != nil {
		return nil, err
	}
	to, err := s.open(named[1])
	if err != nil {
		return nil, err
	}
	return Diff{ruletext.NewDiff(from, to, s.state)}, nil
}

type Checked struct {
	File     string            `json:"file"`
	Problems []ruleset.Problem `json:"problems"`
	// Warnings do not keep it from being played.
	Warnings []ruleset.Problem `json:"warnings,omitempty"`
}

func (c Checked) Text() string { return terminal.Problems(c.File, c.Problems, c.Warnings) }

// Verdict is the error that follows a reply which tells of a failure, or nil.
func Verdict(reply Reply) error {
	if checked, is := reply.(Checked); is && len(checked.Problems) > 0 {
		return usererror.New(usererror.BadRules, "%s has %s: fix the file and check it again",
			checked.File, phrase.Count(int64(len(checked.Problems)), "problem"))
	}
	return nil
}
