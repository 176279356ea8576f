package view

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// KnownNames gives what players call everyone whom they can see.
func KnownNames(state *engine.State) map[engine.ID]string {
	known, numbers := map[engine.ID]string{}, state.SeenNumbers()
	for _, c := range state.Characters {
		if !c.Monster {
			known[c.ID] = c.Name
		} else if !c.Hidden {
			stem, separator, _ := engine.Numbered(c.Name)
			if known[c.ID] = stem; numbers[c.ID] > 0 {
				known[c.ID] = fmt.Sprint(stem, separator, numbers[c.ID])
			}
		}
	}
	return known
}
