package campaign

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// HasPlayed reports whether a player's command with this key, or the GM's, is in the log.
func (r *Reading) HasPlayed(player engine.ID, key string) (bool, error) {
	_, found, err := r.tx.EntryFor(string(player) + "/" + key)
	return found, err
}

// Position changes with every command, undo and redo. It is for the GM alone, since it also counts secret ones.
func (r *Reading) Position() string { return fmt.Sprint(r.head.Undo, "/", r.head.Redo) }
