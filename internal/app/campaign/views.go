package campaign

import (
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

func (r *Reading) Table() view.Table { return view.TableOf(r.State) }

// Seat refuses a player whose character has left the party.
func (r *Reading) Seat(player engine.ID) (view.Seat, error) {
	you, err := PlayerOf(r.State, player)
	return view.SeatOf(r.State, you), err
}
