// Package dispatch answers any line of the grammar, for the terminal, the API, scenarios and the library alike.
package dispatch

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// Reply is an answer. Marshalled, it is what --json prints.
type Reply interface {
	// Text may hold colours: see package terminal.
	Text() string
}

type Request struct {
	Line command.Line
	// Campaign is called only by commands that need one, and may be called more than once.
	Campaign func() (*campaign.Campaign, error)
	Files    files.Source
	campaign.Role
	// Home is nil where new is refused, because a campaign is open that must stay so.
	Home *Home
	// Key is as in campaign.Request.
	Key string
	// Progress, if not nil, hears how far slow work has got.
	Progress func(done, total int64)
}

// Home is where new puts a campaign.
type Home struct {
	// Path may be campaign.InMemory.
	Path string
	// Keep takes the new campaign over. A dry run does not call it.
	Keep func(*campaign.Campaign)
}

// AlreadyOpen is a Request's Campaign for one that is already open.
func AlreadyOpen(c *campaign.Campaign) func() (*campaign.Campaign, error) {
	return func() (*campaign.Campaign, error) { return c, nil }
}

type reader func(context.Context, Request) (Reply, error)

// readers answer the verbs that do not change the game. One that is not here works only in the terminal.
var readers = map[string]reader{
	"status": onState(status), "log": log, "why": why, "invite": invite, "revoke": revoke,
	"forecast": onState(answerForecast), "plan": onState(plan), "odds": onState(answerOdds),
	"compare": compareRules, "rules": answerRules,
	"bestiary":  searchBestiary,
	"encounter": list(func(s *engine.State) Reply { return encountersOf(s) }),
	"remedy":    list(func(s *engine.State) Reply { return remediesOf(s) }),
}

func Run(ctx context.Context, request Request) (Reply, error) {
	if request.Role == (campaign.Role{}) {
		return nil, campaign.ErrNoSuchToken
	}
	verb := request.Line.Verb
	switch answer := readers[verb.Name]; {
	case !request.IsGM() && !verb.Players:
		return nil, command.OnlyGM(verb.Name)
	case verb.Kind == command.Starts && request.Home != nil:
		return start(ctx, request)
	case request.Line.Changes():
		return change(ctx, request)
	case answer == nil:
		return nil, usererror.New(usererror.Forbidden, "%s works only in the terminal: run recoup %s there", verb.Name, verb.Name)
	default:
		return answer(ctx, request)
	}
}

// Changed is the reply to a command that changes the campaign.
type Changed struct{ view.Entry }

func (c Changed) Text() string { return terminal.Entry(c.Entry) }

func start(ctx context.Context, request Request) (Reply, error) {
	c, entry, err := campaign.Create(ctx, request.Home.Path, request.Line, request.Files)
	if err != nil {
		return nil, err
	}
	if request.Line.DryRun() {
		return Changed{entry}, c.Close()
	}
	request.Home.Keep(c)
	return Changed{entry}, nil
}

func change(ctx context.Context, request Request) (Reply, error) {
	c, err := request.Campaign()
	if err != nil {
		return nil, err
	}
	entry, err := c.Do(ctx, campaign.Request{
		Line: request.Line, Files: request.Files, Role: request.Role, Key: request.Key,
		Progress: request.Progress,
	})
	if err != nil {
		return nil, err
	}
	if !request.IsGM() {
		entry = entry.AsAnswerTo(request.Player)
	}
	return Changed{entry}, nil
}

// read answers from the state and the log as they stand at one moment, and holds up no play however long that takes.
// It refuses a player whose character has left the party.
func (r Request) read(ctx context.Context, answer func(*campaign.Reading) (Reply, error)) (reply Reply, err error) {
	c, err := r.Campaign()
	if err != nil {
		return nil, err
	}
	err = c.ReadLog(ctx, func(reading *campaign.Reading) (err error) {
		if !r.IsGM() {
			if _, err := campaign.PlayerOf(reading.State, r.Player); err != nil {
				return err
			}
		}
		reply, err = answer(reading)
		return err
	})
	return reply, err
}

func (r Request) state(ctx context.Context) (state *engine.State, err error) {
	_, err = r.read(ctx, func(reading *campaign.Reading) (Reply, error) {
		state = reading.State
		return nil, nil
	})
	return state, err
}

// onState makes a reader of an answer that needs only the state.
func onState(answer func(context.Context, Request, *engine.State) (Reply, error)) reader {
	return func(ctx context.Context, request Request) (Reply, error) {
		return request.read(ctx, func(r *campaign.Reading) (Reply, error) { return answer(ctx, request, r.State) })
	}
}

// subject finds whom a question is about. A player gets one refusal for every name but their own.
func (r Request) subject(state *engine.State, name string) (*engine.Character, error) {
	if r.IsGM() {
		return command.NewCast(state.Characters).One(name)
	}
	you := state.Character(r.Player)
	if named, _ := command.NewCast(state.Party()).Who(name); len(named) != 1 || named[0] != you {
		return nil, usererror.New(usererror.Forbidden, "you can ask only about %s: write %s %s", you.Name, r.Line.Verb.Name,
			phrase.Typed(you.Name))
	}
	return you, nil
}
