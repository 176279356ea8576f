package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/rules/builtin"
)

// Foes lists the campaign's own, and then those of the ruleset's that they do not replace.
func (s *State) Foes() []Foe {
	foes := slices.Clone(s.Bestiary.Kept().Foes)
	builtin := builtin.Monsters(s.Book)
	if len(builtin) == 0 {
		return foes
	}
	own := map[string]bool{}
	for _, foe := range foes {
		own[Fold(foe.Name)] = true
	}
	for _, monster := range builtin {
		if !own[Fold(monster.Name)] {
			foes = append(foes, Foe{Name: monster.Name, Settings: monster.Settings, HitRoll: monster.HitRoll})
		}
	}
	return foes
}

// FoesByName has what Foes lists, by the Look of each name.
func (s *State) FoesByName() map[string]Foe {
	byName := map[string]Foe{}
	for _, foe := range slices.Backward(s.Foes()) {
		byName[Look(foe.Name)] = foe
	}
	return byName
}
