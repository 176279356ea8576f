package dispatch

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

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
	visible := make([]*engine.Character, len(seen.Characters))
	for i, c := range seen.Characters {
		visible[i] = &engine.Character{Name: c.Name, Monster: c.Monster}
	}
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
