package engine

import "fmt"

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
