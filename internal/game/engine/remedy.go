package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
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

// Summary is what it does and what it costs.
func (r Remedy) Summary(book *ruleset.Book) Fact {
	summary := Fact{Kind: "remedy", N: r.Cost, Name: book.LabelOf(r.From)}
	if r.Heal != nil {
		heals := Fact{Kind: "heals", Other: r.Heal.String(), Name: book.LabelOf(r.Pool), N: r.Rounds}
		if r.Natural {
			heals.Kind = "heals_naturally"
		}
		summary.Parts = append(summary.Parts, heals)
	}
	// An N of 0 stands for all of it.
	if r.Stanch > 0 {
		summary.Parts = append(summary.Parts, Fact{Kind: "stops_bleeding", N: r.Stanch % Entirely})
	}
	if r.Unstun > 0 {
		summary.Parts = append(summary.Parts, Fact{Kind: "ends_stun", N: r.Unstun % Entirely})
	}
	return summary
}

// doRemedyHealing is the step for a remedy's healing. Unlike a heal step it can go on for rounds, and says what went unused.
const doRemedyHealing ruleset.Verb = "remedy"

// usable gives the action that the remedy comes to. A new effect is one more step here.
func (r *Remedy) usable() usable {
	action := &ruleset.Action{Naming: ruleset.Naming{ID: r.Name, Label: r.Name}, Target: ruleset.OnAnyone, Players: true}
	if r.IsSpell() {
		action.Cost, action.CostPool = formula.Constant(r.Cost), r.From
	}
	lessen := func(condition string, by int64) {
		if by > 0 {
			action.Do = append(action.Do, &ruleset.Step{Verb: ruleset.DoUnmark, Condition: condition, Amount: formula.Constant(by)})
		}
	}
	lessen(ruleset.NameBleeding, r.Stanch)
	lessen(ruleset.NameStun, r.Unstun)
	if r.Heal != nil {
		action.Do = append(action.Do, &ruleset.Step{Verb: doRemedyHealing})
	}
	return usable{action, r}
}

func (p stepPlayer) takeRemedy(points int64) {
	remedy := p.from.remedy
	i := must(p.poolCalled(remedy.Pool))
	if remedy.Rounds == 0 {
		p.healBy(i, points, remedy.Natural, Fact{Kind: KindNamed, Name: p.from.Label, Rolls: p.from.rolls})
		return
	}
	p.put(Condition{Sort: Healing, Name: p.from.Label, Number: points, Rounds: remedy.Rounds, Pool: remedy.Pool, Natural: remedy.Natural})
	p.tell(Fact{Kind: "will_heal", Name: p.from.Label, N: points, Of: remedy.Rounds})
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
	known.Remedies = lists.Filter(s.Remedies, func(remedy Remedy) bool { return c.Has(&remedy) })
	return known
}

// SpellsOf names the spells that a character knows.
func (s *State) SpellsOf(c *Character) (spells []string) {
	for _, remedy := range s.Remedies {
		if remedy.IsSpell() && c.Has(&remedy) {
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
