package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Remedy is the table's own herb, potion or spell. An amount that is nil does nothing.
type Remedy struct {
	Name string       `json:"name"`
	Heal *dice.Amount `json:"heal,omitempty"`
	Pool string       `json:"pool,omitempty"`
	// MorePools get as much as Pool does.
	MorePools []string `json:"more_pools,omitempty"`
	// Natural healing leaves weakness damage.
	Natural bool `json:"natural,omitempty"`
	// Rounds, if not 0, puts the healing at each of so many rounds' ends.
	Rounds int64 `json:"rounds,omitempty"`
	// Stanch is hits a round, and Unstun rounds. Either may be Entirely.
	Stanch int64 `json:"stanch,omitempty"`
	Unstun int64 `json:"unstun,omitempty"`
	// Treats are the types of injury that it treats, or just AnyInjury. UpTo, if not 0, is the worst penalty.
	Treats []string `json:"treats,omitempty"`
	UpTo   int64    `json:"up_to,omitempty"`
	// Days, if not nil, is in place of the recovery roll, and Care is that roll's choice. DayLength, if not 0, is what each day lasts.
	Days      *int64            `json:"days,omitempty"`
	Care      string            `json:"care,omitempty"`
	DayLength gametime.Duration `json:"day_length,omitempty"`
	// Lowers take numbers off conditions.
	Lowers []Lowering `json:"lowers,omitempty"`
	// Mark is a condition that it gives, and Raises a boost. Both last For so long, or until they are taken off.
	Mark   string            `json:"mark,omitempty"`
	Raises []Effect          `json:"raises,omitempty"`
	For    gametime.Duration `json:"for,omitempty"`
	// Cost is paid From a pool, in place of a dose. From is "" for what is not a spell.
	Cost int64  `json:"cost,omitempty"`
	From string `json:"from,omitempty"`
	// KnownBy are those who have learned a spell. One that is not Taught is known by everyone with its pool.
	KnownBy []ID `json:"known_by,omitempty"`
	Taught  bool `json:"taught,omitempty"`
}

// Lowering takes By, which may be Entirely, off a condition.
type Lowering struct {
	Condition string `json:"condition"`
	By        int64  `json:"by"`
}

// AnyInjury stands for every type.
const AnyInjury = "any"

// Pools are all that it heals.
func (r *Remedy) Pools() []string { return append([]string{r.Pool}, r.MorePools...) }

// CanTreat reports whether an injury is of a type and a size that it is for, and has something left to fade.
func (r *Remedy) CanTreat(book *ruleset.Book, injury Condition) bool {
	fits := func(word string) bool {
		kind := book.InjuryTypeCalled(word)
		return word == AnyInjury || (word == HeadWord && injury.Head) || (kind != nil && kind.ID == injury.InjuryType(book))
	}
	return injury.Sort == Injured && injury.Penalty > injury.Leaves && slices.ContainsFunc(r.Treats, fits) &&
		(r.UpTo == 0 || injury.Penalty <= r.UpTo)
}

func (r *Remedy) rollsRecovery() bool { return len(r.Treats) > 0 && r.Days == nil }

// reach reads "bone or muscle injuries of up to -20".
func (r *Remedy) reach() string {
	text := strings.TrimSpace(phrase.Join(lists.Without(r.Treats, AnyInjury), "or") + " injuries")
	if r.UpTo > 0 {
		text += fmt.Sprintf(" of up to -%d", r.UpTo)
	}
	return text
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
		heals := Fact{Kind: "heals", Other: r.Heal.String(), Name: phrase.Join(lists.Map(r.Pools(), book.LabelOf), "and"), N: r.Rounds}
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
	label := func(name string) string { return (&Condition{Sort: Marked, Name: name}).Label(book) }
	for _, lowers := range r.Lowers {
		summary.Parts = append(summary.Parts, Fact{Kind: "lowers", Name: label(lowers.Condition), N: lowers.By % Entirely})
	}
	if len(r.Treats) > 0 {
		treats := Fact{Kind: "treats", Name: r.reach(), Time: r.DayLength, Other: r.Care}
		if r.Days != nil {
			treats.Kind, treats.Time = "treats_in", gametime.Duration(*r.Days)*cmp.Or(r.DayLength, gametime.Day)
		}
		summary.Parts = append(summary.Parts, treats)
	}
	if r.Mark != "" {
		summary.Parts = append(summary.Parts, Fact{Kind: "gives_mark", Name: label(r.Mark), Time: r.For})
	}
	if len(r.Raises) > 0 {
		summary.Parts = append(summary.Parts, Fact{Kind: "gives_boost", Other: Condition{Effects: r.Raises}.Summary(), Time: r.For})
	}
	return summary
}

// doRemedyHealing is the step for a remedy's healing. Unlike a heal step it can go on for rounds, and says what went unused.
// The other two do what no ruleset's step needs to.
const (
	doRemedyHealing   ruleset.Verb = "remedy healing"
	doRemedyTreatment ruleset.Verb = "remedy treatment"
	doRemedyBoost     ruleset.Verb = "remedy boost"
)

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
	for _, lowers := range r.Lowers {
		lessen(lowers.Condition, lowers.By)
	}
	if r.Mark != "" {
		mark := &ruleset.Step{Verb: ruleset.DoMark, Condition: r.Mark}
		if action.Do = append(action.Do, mark); r.For > 0 {
			mark.For = &ruleset.Span{Fixed: r.For}
		}
	}
	if len(r.Raises) > 0 {
		action.Do = append(action.Do, &ruleset.Step{Verb: doRemedyBoost})
	}
	if r.Heal != nil {
		action.Do = append(action.Do, &ruleset.Step{Verb: doRemedyHealing})
	}
	if len(r.Treats) > 0 {
		action.About, action.Do = ruleset.AnInjury, append(action.Do, &ruleset.Step{Verb: doRemedyTreatment})
	}
	return usable{action, r}
}

func (p stepPlayer) takeRemedy(points int64) {
	remedy := p.from.remedy
	pools := lists.Filter(remedy.Pools(), func(pool string) bool { return p.poolIndex(pool) >= 0 })
	if len(pools) == 0 {
		must(p.poolCalled(remedy.Pool))
	}
	for _, pool := range pools {
		if remedy.Rounds == 0 {
			why := Fact{Kind: KindNamed, Name: p.from.Label, Rolls: p.from.rolls}
			p.healBy(p.healedFor(p.poolIndex(pool)), points, remedy.Natural, why)
		} else {
			p.put(Condition{Sort: Healing, Name: p.from.Label, Number: points, Rounds: remedy.Rounds, Pool: pool, Natural: remedy.Natural})
		}
	}
	if remedy.Rounds > 0 {
		p.tell(Fact{Kind: "will_heal", Name: p.from.Label, N: points, Of: remedy.Rounds})
	}
}

// treatByRemedy has the patient make the recovery roll, unless the remedy says how long the injury takes.
func (p stepPlayer) treatByRemedy(m *moment) {
	remedy, injury := p.from.remedy, p.subject(m)
	m.dayLength = cmp.Or(remedy.DayLength, gametime.Day)
	switch roll := p.book.Treatment(); {
	case injury == nil:
	case remedy.Days != nil:
		p.forgetOwedAbout(injury.ID)
		p.treatByStep(exact.Int(*remedy.Days), m)
	case roll == nil:
		refuse("%s has no recovery roll, so %s must say how long: make it again with days=N", p.book.Name, remedy.Name)
	default:
		terms := Terms{Rolled: m.rolled, Modifier: p.from.modifier}
		if roll.Choice != nil && roll.Choice.ChoiceCalled(remedy.Care) >= 0 {
			terms.Choice = remedy.Care
		} else if !remedy.Natural {
			terms.Choice = p.book.Injuries.MagicCare
		}
		m.rolled = nil
		p.rollRecovery(injury.ID, terms, m.dayLength)
	}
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
