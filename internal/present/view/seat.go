package view

import (
	"encoding/json"
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Seat makes the views that one player has of their own character. None of them holds a secret.
type Seat struct {
	state *engine.State
	you   *engine.Character
}

func SeatOf(state *engine.State, you *engine.Character) Seat { return Seat{state, you} }

// Card takes whose turn it is from what the player sees, since the true answer would give a hidden monster away.
func (s Seat) Card(seen PlayerStatus) CardSource {
	source := cardSourceOf(s.state, s.you)
	source.place.Turn = seen.isTurnOf(s.you.ID)
	return source
}

// Uses is what the player may use, and on which of the party.
func (s Seat) Uses() (Uses, error) {
	state, you := s.state, s.you
	offers, err := offersOf(state, you)
	if err != nil {
		return Uses{}, err
	}
	barred := func(o Offer) bool {
		remedy := state.Remedy(o.Name)
		return !o.Plays || (o.Others && you.State != engine.OK) || (remedy != nil && !you.Has(remedy))
	}
	outOfReach := func(c *engine.Character) bool { return c == you || c.Away != you.Away }
	return usesOf(state, you, slices.DeleteFunc(offers, barred), slices.DeleteFunc(state.Party(), outOfReach))
}

// Fingerprint changes with the clock, the turn order that the player sees, the rules and their own character.
// It holds the character as it is stored, so only its hash may be sent.
func (s Seat) Fingerprint(fight *SeenFight) ([]byte, error) {
	return json.Marshal([]any{s.state.Clock, fight, s.you, s.state.Book.Text, s.state.Book.Settings})
}
