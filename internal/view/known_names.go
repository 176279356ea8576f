package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/engine"
)

// Stem is "Orc" for Orc-3.
func Stem(name string) string {
	stem, _, _ := engine.Numbered(name)
	return stem
}

// KnownNames gives what players call everyone whom they can see. Monsters are numbered among the
// visible ones of their name, so that no gap, and no lone "Orc-1", tells of another.
func KnownNames(state *engine.State) map[engine.ID]string {
	type member struct {
		id              engine.ID
		stem, separator string
		number          int
	}
	known := map[engine.ID]string{}
	packs := map[string][]member{}
	for _, c := range state.Characters {
		if !c.Monster {
			known[c.ID] = c.Name
		} else if !c.Hidden {
			m := member{id: c.ID}
			m.stem, m.separator, m.number = engine.Numbered(c.Name)
			packs[engine.Fold(m.stem)] = append(packs[engine.Fold(m.stem)], m)
		}
	}
	for _, pack := range packs {
		slices.SortStableFunc(pack, func(a, b member) int { return cmp.Compare(a.number, b.number) })
		for i, m := range pack {
			if known[m.id] = m.stem; len(pack) > 1 {
				known[m.id] = fmt.Sprint(m.stem, m.separator, i+1)
			}
		}
	}
	return known
}
