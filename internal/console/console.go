// Package console answers any line of the grammar, for the terminal, the API, scenarios and the library alike.
package console

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/view"
)

// Reply is an answer. Marshalled, it is what --json prints.
type Reply interface {
	// Text may hold colours: see package report.
	Text() string
}

type Request struct {
	Line command.Line
	// Campaign is called only by commands that need one, and may be called more than once.
	Campaign func() (*campaign.Campaign, error)
	Files    files.Source
	// Player and Key are as in campaign.Request.
	Player engine.ID
	Key    string
	// Progress, if not nil, hears how far slow work has got.
	Progress func(done, total int64)
}

// Given is a Request's Campaign for one that is already open.
func Given(c *campaign.Campaign) func() (*campaign.Campaign, error) {
	return func() (*campaign.Campaign, error) { return c, nil }
}

// reader answers a verb that does not change the game.
type reader struct {
	answer func(context.Context, Request) (Reply, error)
	// forPlayers marks one that cuts its answer to what a player may see.
	forPlayers bool
}

// readerOf gives the zero reader for a verb that only the terminal can answer.
func readerOf(verb string) reader {
	switch verb {
	case "status":
		return reader{answer: status, forPlayers: true}
	case "log":
		return reader{answer: log, forPlayers: true}
	case "why":
		return reader{answer: why, forPlayers: true}
	case "invite":
		return reader{answer: invite}
	case "revoke":
		return reader{answer: revoke}
	case "forecast":
		return reader{answer: forecast, forPlayers: true}
	case "plan":
		return reader{answer: plan}
	case "odds":
		return reader{answer: odds}
	case "compare":
		return reader{answer: compareRules}

	case "rules":
		return reader{answer: answerRules, forPlayers: true}
	}
	return reader{}
}

func Run(ctx context.Context, request Request) (Reply, error) {
	verb := request.Line.Verb
	if verb.Changes {
		return change(ctx, request)
	}
	switch reader := readerOf(verb.Name); {
	case request.Player != "" && !reader.forPlayers:
		return nil, campaign.OnlyGM(verb.Name)
	case reader.answer == nil:
		return nil, refusal.New(refusal.Forbidden, "%s works only in the terminal: run recoup %s there", verb.Name, verb.Name)
	default:
		return reader.answer(ctx, request)
	}
}

// Changed is the reply to a command that changes the campaign.
type Changed struct{ view.Entry }

func (c Changed) Text() string { return report.Entry(c.Entry) }

func change(ctx context.Context, request Request) (Reply, error) {
	c, err := request.Campaign()
	if err != nil {
		return nil, err
	}
	entry, err := c.Do(ctx, campaign.Request{Line: request.Line, Files: request.Files, Player: request.Player, Key: request.Key})
	if err != nil {
		return nil, err
	}
	if request.Player != "" {
		entry = entry.ForPlayer(request.Player, true)
	}
	return Changed{entry}, nil
}

// read answers from the campaign as it stands at one moment.
func (r Request) read(ctx context.Context, answer func(*campaign.Reading) (Reply, error)) (reply Reply, err error) {
	c, err := r.Campaign()
	if err != nil {
		return nil, err
	}
	err = c.Read(ctx, func(reading *campaign.Reading) (err error) {
		reply, err = answer(reading)
		return err
	})
	return reply, err
}
