package dispatch

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

type Status struct {
	view.Status
	inDetail bool
}

func (s Status) Text() string { return terminal.Status(s.Status, s.inDetail) }

func status(ctx context.Context, request Request) (Reply, error) {
	return request.read(ctx, func(r *campaign.Reading) (Reply, error) {
		if !request.IsGM() {
			return playerStatus(r.State, request)
		}
		seen, err := view.ForGM(r.State)
		if err != nil || len(request.Line.Args) == 0 {
			return Status{Status: seen}, err
		}
		who, err := command.NewCast(r.State.Characters).Who(request.Line.Args...)
		named := engine.IDs(who)
		seen.Characters = slices.DeleteFunc(seen.Characters, func(c view.Character) bool { return !slices.Contains(named, c.ID) })
		return Status{seen, true}, err
	})
}
