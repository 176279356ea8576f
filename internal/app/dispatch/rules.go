package dispatch

import (
	"cmp"
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func answerRules(ctx context.Context, request Request) (Reply, error) {
	line := request.Line
	if !request.IsGM() {
		return rulesForPlayer(ctx, request)
	}
	named, s := line.Named(), request.library(ctx)
	switch line.Word(0) {
	case "show":
		return s.reference(named, line)
	case "log":
		return s.tracker(named, line)
	case "diff":
		return s.diff(named)
	case "check":
		problems, err := ruleset.Check(named[0].Name, s.Find)
		return Checked{named[0].Name, append([]ruleset.Problem{}, problems...), ruleset.Warnings(named[0].Name, s.Find)}, err
	case "propose", "accept", "reject":
		return s.amended(named, line)
	case "keep":
		c, err := request.Campaign()
		if err = cmp.Or(err, s.absent); err != nil {
			return nil, err
		}
		return Kept{s.Playing.ID}, c.KeepRules(ctx)
	case "publish":
		return nil, usererror.New(usererror.Forbidden,
			"rules publish writes a folder, so it works only in the terminal: the Rules page has a zip")
	case "new":
		return nil, usererror.New(usererror.Forbidden,
			"rules new writes a file, so it works only in the terminal: run it there, or use the Editor on the Rules page")
	}
	return listRulesets()
}

// Kept is the reply to rules keep.
type Kept struct {
	Rules string `json:"rules" doc:"The id of the rules that the campaign goes on playing"`
}

func (Kept) Text() string {
	return "The campaign keeps its copy of the rules. If you change your mind, rules diff shows what is newer.\n"
}

func rulesForPlayer(ctx context.Context, request Request) (Reply, error) {
	line := request.Line
	if len(line.Args) > 1 || len(line.Args) == 1 && line.Word(0) != "show" {
		return nil, usererror.New(usererror.Forbidden, "players can read only the rules that this table plays: write rules show")
	}
	state, err := request.state(ctx)
	if err != nil {
		return nil, err
	}
	return Reference{ruletext.NewReference(state.Book, ruletext.Players), line.Has("markdown")}, nil
}

// library is where a line's rulesets are found, inside a campaign or outside one.
type library struct {
	adoption.Table
	// state and Playing are nil if there is no campaign, and absent says why.
	state  *engine.State
	absent error
}

func (r Request) library(ctx context.Context) library {
	state, err := r.state(ctx)
	if err != nil {
		return library{Table: adoption.Table{Find: r.Files.FindRules}, absent: err}
	}
	return library{Table: files.Table(state.Book, r.Files), state: state}
}

// open gives a ruleset the campaign's options, as adopt would.
func (s library) open(named command.Named) (*ruleset.Book, error) {
	if s.Playing == nil && adoption.IsOurs(named.Name) {
		return nil, s.absent
	}
	return s.Open(named.Name, named.Settings)
}

// openAsPublished leaves the table's options out of any rules but its own.
func (s library) openAsPublished(named command.Named) (*ruleset.Book, error) {
	if !adoption.IsOurs(named.Name) {
		s.Playing = nil
	}
	return s.open(named)
}

// hasNoCampaign is false for a campaign that is there but cannot be opened, whose own error says more.
func (s library) hasNoCampaign() bool {
	return s.absent != nil && usererror.From(s.absent).Code == usererror.NotFound
}

// RulesToPublish opens the rules that rules publish makes a site of. With no name, that is the campaign's house rules as
// their file now stands, or the built-in rules that it plays; either way with the table's options.
func RulesToPublish(ctx context.Context, request Request, named command.Named) (*ruleset.Book, error) {
	s := request.library(ctx)
	if s.hasNoCampaign() && adoption.IsOurs(named.Name) {
		return nil, usererror.New(usererror.NotFound,
			"there is no campaign here, so name the rules to publish, as in: rules publish site house.toml")
	}
	if named.Name == "" {
		if named.Name = adoption.Latest; s.Playing != nil && s.Playing.Text[0].Builtin {
			named.Name = ruleset.File{Name: adoption.Latest, Version: s.Playing.Text[0].Version}.Reference()
		}
	}
	book, err := s.openAsPublished(named)
	if err != nil || !adoption.IsOurs(named.Name) || book.Text[0].Builtin || book.Text[0].Path != "" {
		return book, err
	}
	// Publishing cannot store an id in a copy that only the campaign holds.
	c, err := request.Campaign()
	if err != nil {
		return nil, err
	}
	text := slices.Clone(book.Text)
	if text[0].Text, err = c.IdentifyRules(ctx, text[0]); err != nil {
		return nil, err
	}
	return text.Open(book.Settings)
}
