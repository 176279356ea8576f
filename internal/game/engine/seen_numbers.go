package engine

import (
	"cmp"
	"slices"
)

func (c *Character) isSeenMonster() bool { return c.Monster && !c.Hidden }

// SeenNumbers gives the numbers by which players tell monsters of one name apart. They are counted among the
// visible ones, so that no gap tells of another, and one that has been alone all along has none.
func (s *State) SeenNumbers() map[ID]int {
	type member struct {
		*Character
		number int
	}
	packs := map[string][]member{}
	for _, c := range s.Characters {
		if c.isSeenMonster() {
			stem, _, number := Numbered(c.Name)
			packs[Fold(stem)] = append(packs[Fold(stem)], member{c, number})
		}
	}
	seen := map[ID]int{}
	for _, pack := range packs {
		slices.SortStableFunc(pack, func(a, b member) int { return cmp.Compare(a.number, b.number) })
		last := slices.MaxFunc(pack, func(a, b member) int { return cmp.Compare(a.SeenAs, b.SeenAs) }).SeenAs
		for _, m := range pack {
			seen[m.ID] = m.SeenAs
			if m.SeenAs == 0 && len(pack) > 1 {
				last++
				seen[m.ID] = last
			}
		}
	}
	return seen
}

// keepSeenNumbers pins the numbers that players knew, when monsters come into view or leave it.
func (s *State) keepSeenNumbers(before *State) {
	alike := func(a, b *Character) bool { return a.ID == b.ID && a.Name == b.Name && a.Hidden == b.Hidden }
	if slices.EqualFunc(before.Characters, s.Characters, alike) {
		return
	}
	known, earlier := before.SeenNumbers(), before.ByID()
	for i, c := range s.Characters {
		number := 0
		if old := earlier[c.ID]; old != nil && alike(old, c) {
			number = known[c.ID]
		}
		if c.SeenAs != number {
			s.Characters[i] = c.clone()
			s.Characters[i].SeenAs = number
		}
	}
}
