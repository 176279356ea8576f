package engine

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Remedy is the table's own herb, potion or spell. An amount that is nil does nothing.
type Remedy struct {
	Name string       `json:"name"`
	Heal *dice.Amount `json:"heal,omitempty"`
	Pool string       `json:"pool,omitempty"`
	// Natural healing leaves weakness damage.
	Natural bool `json:"natural,omitempty"`
	// Rounds, if not 0, puts the healing at each of so many rounds' ends.
	Rounds int64 `json:"rounds,omitempty"`
	// Stanch is hits a round, and Unstun rounds. Either may be Entirely.
	Stanch int64 `json:"stanch,omitempty"`
	Unstun int64 `json:"unstun,omitempty"`
	// Cost is paid From a pool, in place of a dose. From is "" for what is not a spell.
	Cost int64  `json:"cost,omitempty"`
	From string `json:"from,omitempty"`
	// KnownBy are those who have learned a spell. One that is not Taught is known by everyone with its pool.
	KnownBy []ID `json:"known_by,omitempty"`
	Taught  bool `json:"taught,omitempty"`
}

// Entirely is a remedy's amount that no bleeding or stun outlasts.
const Entirely = limits.Points

// Dose is how much of a remedy a character carries.
type Dose struct {
	Remedy string `json:"remedy"`
	Count  int64  `json:"count"`
}

func (r Remedy) name() string { return r.Name }

func (r Remedy) IsSpell() bool { return r.From != "" }

// Summary reads "heals 2d6 hits, stops 4 of bleeding; takes a dose".
func (r Remedy) Summary(book *ruleset.Book) string {
	label := func(id string) string {
		if pool := book.Pool(id); pool != nil {
			return pool.Label
		}
		return id
	}
	var parts []string
	if r.Heal != nil {
		text := fmt.Sprintf("heals %s %s", r.Heal, label(r.Pool))
		if r.Rounds > 0 {
			text += " a round for " + phrase.Count(r.Rounds, "round")
		}
		if r.Natural {
			text += " by natural means"
		}
		parts = append(parts, text)
	}
	if r.Stanch == Entirely {
		parts = append(parts, "stops all bleeding")
	} else if r.Stanch > 0 {
		parts = append(parts, fmt.Sprintf("stops %d a round of bleeding", r.Stanch))
	}
	if r.Unstun == Entirely {
		parts = append(parts, "ends all stun")
	} else if r.Unstun > 0 {
		parts = append(parts, "ends "+phrase.Count(r.Unstun, "round")+" of stun")
	}
	if r.IsSpell() {
		return fmt.Sprintf("%s; costs %d %s", phrase.Join(parts, "and"), r.Cost, label(r.From))
	}
	return phrase.Join(parts, "and") + "; takes a dose"
}

// Remedy finds one by what a user typed, or gives nil.
func (s *State) Remedy(name string) *Remedy {
	if i := indexNamed(s.Remedies, name, Remedy.name); i >= 0 {
		return &s.Remedies[i]
	}
	return nil
}

// Has reports whether the character knows a spell, or carries a dose of any other remedy.
func (c *Character) Has(remedy *Remedy) bool {
	switch {
	case !remedy.IsSpell():
		return c.DosesOf(remedy.Name) > 0
	case !remedy.Taught:
		return c.Pool(remedy.From) != nil
	}
	return slices.Contains(remedy.KnownBy, c.ID)
}

// AsKnownTo is one character alone, with only the remedies that it has.
func (s *State) AsKnownTo(c *Character) *State {
	known := s.Only(c)
	known.Remedies = slices.DeleteFunc(slices.Clone(s.Remedies), func(remedy Remedy) bool { return !c.Has(&remedy) })
	return known
}

// SpellsOf names the spells that a character knows.
func (s *State) SpellsOf(c *Character) (spells []string) {
	for i := range s.Remedies {
		if remedy := &s.Remedies[i]; remedy.IsSpell() && c.Has(remedy) {
			spells = append(spells, remedy.Name)
		}
	}
	return spells
}

func (c *Character) DosesOf(remedy string) int64 {
	if i := c.doseIndex(remedy); i >= 0 {
		return c.Doses[i].Count
	}
	return 0
}

func (c *Character) doseIndex(remedy string) int {
	return indexNamed(c.Doses, remedy, func(d Dose) string { return d.Remedy })
}
