package campaign

import "github.com/recoup-rpg/recoup/internal/game/engine"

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

// Check refuses the zero Role.
func (r Role) Check() error {
	if r == (Role{}) {
		return ErrNoSuchToken
	}
	return nil
}
