package campaign

import (
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Role says who is asking. The zero Role is nobody and may do nothing, so a failed lookup grants no rights.
type Role struct {
	// Player is a player's character, or Screen. It is "" for the GM.
	Player engine.ID
	gm     bool
}

// GM may do everything.
var GM = Role{gm: true}

// AsPlayer is the role of a character's player.
func AsPlayer(character engine.ID) Role { return Role{Player: character} }

func (r Role) IsGM() bool { return r.gm }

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
