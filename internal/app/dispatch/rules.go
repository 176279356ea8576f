package dispatch

import (
	"context"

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
	named := line.Named()
	switch line.Word(0) {
	case "show":
		return request.library(ctx).reference(named, line)
	case "log":
		return request.library(ctx).tracker(named, line)
	case "diff":
		return request.library(ctx).diff(named)
	case "check":
		finder := request.library(ctx).Find
		problems, err := ruleset.Check(named[0].Name, finder)
		return Checked{named[0].Name, append([]ruleset.Problem{}, problems...), ruleset.Warnings(named[0].Name, finder)}, err
	case "propose", "accept", "reject":
		return request.library(ctx).amended(named, line)
	case "keep":
		return keepRules(ctx, request)
	case "publish":
		return nil, usererror.New(usererror.Forbidden,
			"rules publish writes a folder, so it works only in the terminal: the Rules page has a zip")
	case "new":
		return nil, usererror.New(usererror.Forbidden,
			"rules new writes a file, so it works only in the terminal: run it there, or use the House rules page")
	}
	return listRulesets()
}

// Kept is the news of other rules that the GM has turned down.
type Kept struct {
	Dismissed []string `json:"dismissed"`
}

func (Kept) Text() string {
	return "The campaign keeps its copy of the rules. If you change your mind, rules diff shows what is newer.\n"
}

func keepRules(ctx context.Context, request Request) (Reply, error) {
	c, err := request.Campaign()
	if err != nil {
		return nil, err
	}
	notices, err := c.KeepRules(ctx)
	kept := Kept{[]string{}}
	for _, notice := range notices {
		kept.Dismissed = append(kept.Dismissed, notice.Text)
	}
	return kept, err
}

func rulesForPlayer(ctx context.Context, request Request) (Reply, error) {
	line := request.Line
	if line.Word(0) != "show" || len(line.Args) > 1 {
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
