package campaign

import (
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// admit gives the asking player's character, or nil for the GM. It looks at the
// verb before any argument, so that a refusal can give nothing away.
func admit(state *engine.State, request Request) (*engine.Character, error) {
	if request.IsGM() {
		return nil, nil
	}
	player, err := PlayerOf(state, request.Player)
	if err == nil && !request.Line.Verb.Players {
		err = command.OnlyGM(request.Line.Verb.Name)
	}
	return player, err
}

// PlayerOf finds the party member that an invitation is bound to.
func PlayerOf(state *engine.State, id engine.ID) (*engine.Character, error) {
	if c := state.Character(id); c != nil && !c.Monster {
		return c, nil
	}
	return nil, usererror.New(usererror.Forbidden, "your character is no longer in the party: ask the GM for a new link")
}
