package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Catalogue is the campaign's own foes, and then those of the ruleset's that they do not replace.
// It reads one of the ruleset's only when that one is asked for.
type Catalogue struct {
	book    *ruleset.Book
	own     []Foe
	listed  []builtin.Listing
	byLooks map[string]int
}

func (s *State) Catalogue() *Catalogue {
	c := &Catalogue{book: s.Book, own: s.Bestiary.Kept().Foes, listed: builtin.Monsters(s.Book)}
	if len(c.own) > 0 && len(c.listed) > 0 {
		own := map[string]bool{}
		for _, foe := range c.own {
			own[Fold(foe.Name)] = true
		}
		c.listed = lists.Filter(c.listed, func(listing builtin.Listing) bool { return !own[Fold(listing.Name)] })
	}
	return c
}

func (c *Catalogue) Len() int { return len(c.own) + len(c.listed) }

func (c *Catalogue) Names() []string {
	return append(lists.Map(c.own, Foe.name), lists.Map(c.listed, func(listing builtin.Listing) string { return listing.Name })...)
}

// At reads the foe at a place in Names, and tells whether it is one of the campaign's own.
func (c *Catalogue) At(i int) (foe Foe, own bool) {
	if i < len(c.own) {
		return c.own[i], true
	}
	monster := c.listed[i-len(c.own)].Read()
	foe = Foe{
		Name: monster.Name, Type: monster.Type, Challenge: monster.Challenge, HitRoll: monster.HitRoll, Origin: monster.Name,
		Counters: lists.Map(monster.Counters, func(c builtin.Counter) Counter { return Counter{Name: c.Name, Max: c.Max, Back: c.Back} }),
	}
	foe.Settings, foe.LeftOut = monster.Under(c.book)
	return foe, false
}

// Called finds one by what a user typed.
func (c *Catalogue) Called(name string) (Foe, error) {
	names := c.Names()
	found, err := Called("foe", names, name, func(name string) string { return name })
	if err != nil {
		return Foe{}, err
	}
	foe, _ := c.At(slices.Index(names, found))
	return foe, nil
}

// Like gives the first whose name looks the same, or the zero Foe.
func (c *Catalogue) Like(name string) (foe Foe) {
	if c.byLooks == nil {
		c.byLooks = map[string]int{}
		for i, name := range slices.Backward(c.Names()) {
			c.byLooks[Look(name)] = i
		}
	}
	if i, known := c.byLooks[Look(name)]; known {
		foe, _ = c.At(i)
	}
	return foe
}

// Original reads the ruleset's monster that an Origin names.
func (s *State) Original(origin string) (monster builtin.Monster, known bool) {
	listing := lists.Find(builtin.Monsters(s.Book), func(listing builtin.Listing) bool { return listing.Name == origin })
	if listing.Name == "" {
		return monster, false
	}
	return listing.Read(), true
}
