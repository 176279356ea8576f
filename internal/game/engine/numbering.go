package engine

import (
	"cmp"
	"fmt"
	"slices"
)

// Numbering gives monsters of one name their numbers, going on from the highest in use.
type Numbering struct {
	// highest goes by the Look of a name without its number.
	highest map[string]int
	taken   map[string]bool
}

// Numbering starts from the names in the campaign.
func (s *State) Numbering() Numbering {
	n := Numbering{map[string]int{}, map[string]bool{}}
	for _, c := range s.Characters {
		n.Take(c.Name)
	}
	return n
}

// Take counts a name as in use, and returns it.
func (n Numbering) Take(name string) string {
	stem, _, number := Numbered(name)
	n.highest[Look(stem)] = max(n.highest[Look(stem)], number)
	n.taken[Look(name)] = true
	return name
}

// Next takes Orc-1, or Orc-4 if there is an Orc-3.
func (n Numbering) Next(stem string) string { return n.takeAbove(stem, 0) }

// Another takes the plain name if nobody has it, with or without a number. A plain Orc counts as the first, so the next is Orc-2.
func (n Numbering) Another(name string) string {
	if !n.taken[Look(name)] && n.highest[Look(name)] == 0 {
		return n.Take(name)
	}
	return n.takeAbove(name, 1)
}

func (n Numbering) takeAbove(stem string, least int) string {
	return n.Take(fmt.Sprintf("%s-%d", stem, max(n.highest[Look(stem)], least)+1))
}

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
