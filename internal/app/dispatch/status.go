package dispatch

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

type Status struct {
	view.Status
	inDetail bool
}

func (s Status) Text() string { return terminal.Status(s.Status, s.inDetail) }

func status(_ context.Context, request Request, state *engine.State) (Reply, error) {
	if !request.IsGM() {
		return playerStatus(state, request)
	}
	seen, err := view.ForGM(state)
	if err != nil || len(request.Line.Args) == 0 {
		return Status{Status: seen}, err
	}
	who, err := command.NewCast(state.Characters).Who(request.Line.Args...)
	named := engine.IDs(who)
	seen.Characters = slices.DeleteFunc(seen.Characters, func(c view.Character) bool { return !slices.Contains(named, c.ID) })
	for i, c := range seen.Characters {
		seen.Characters[i].Block = view.StatBlockOf(state, state.Character(c.ID).Origin)
	}
	return Status{seen, true}, err
}

type PlayerStatus struct {
	view.PlayerStatus
	inDetail bool
}

func (s PlayerStatus) Text() string { return terminal.PlayerStatus(s.PlayerStatus, s.inDetail) }

func playerStatus(state *engine.State, request Request) (Reply, error) {
	players, err := view.ForPlayers(state)
	seen := players.For(request.Player)
	if err != nil || len(request.Line.Args) == 0 {
		return PlayerStatus{PlayerStatus: seen}, err
	}
	// Names resolve among stand-ins for what the player sees, so no refusal can tell of more.
	visible := lists.Map(seen.Characters, func(c view.Seen) *engine.Character {
		return &engine.Character{Name: c.Name, Monster: c.Monster}
	})
	who, err := command.NewCast(visible).Who(request.Line.Args...)
	all := seen.Characters
	seen.Characters = nil
	for i, c := range all {
		if slices.Contains(who, visible[i]) {
			seen.Characters = append(seen.Characters, c)
		}
	}
	return PlayerStatus{seen, true}, err
}
