package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// Condition is anything that is on a character for a while. It may have at most one of the ends.
type Condition struct {
	// ID tells it from the character's other conditions, past and present. It is 0 until the command that gave it is over.
	ID   ConditionID `json:"id,omitempty"`
	Sort Sort        `json:"sort"`
	// Name is a declared condition's id, or else the GM's word for it. Stun and unnamed bleeding have none.
	Name string `json:"name,omitempty"`
	// Number is a mark's own or an owed roll's, 0 if it has none, or the points a round that bleed, are held or are healed by a remedy.
	Number int64 `json:"number,omitempty"`
	// Penalty is in place of the ruleset's. A bonus is negative.
	Penalty int64    `json:"penalty,omitempty"`
	Effects []Effect `json:"effects,omitempty"`
	// Off is true of a boost that is switched off, such as an item that is not being worn.
	Off bool `json:"off,omitempty"`

	// Ends is a time since the campaign's start.
	Ends gametime.Duration `json:"ends,omitempty"`
	// From is the character in whose turn that time began, where the rules count from the turn.
	From ID `json:"from,omitempty"`
	// Rounds count down at rounds' ends, but for those that are Spared the next one.
	Rounds int64 `json:"rounds,omitempty"`
	Spared int64 `json:"spared,omitempty"`
	// Turns count down as the bearer's turns end. Counting is true once one has begun since it was given.
	// Of an owed roll, it means that only a turn's end settles it.
	Turns    int64 `json:"turns,omitempty"`
	Counting bool  `json:"counting,omitempty"`
	// Until is the character whose next turn ends it: as that begins or, if UntilEnd, as it ends. Counting is then true once it has begun.
	Until    ID   `json:"until,omitempty"`
	UntilEnd bool `json:"until_end,omitempty"`
	// Worn is the time that has counted towards the next point that wears off.
	Worn gametime.Duration `json:"worn,omitempty"`

	// Fades is when an injury's penalty next shrinks towards what it Leaves.
	Fades  gametime.Duration `json:"fades,omitempty"`
	Leaves int64             `json:"leaves,omitempty"`
	// Slowest is the least pace since the last fading, once one has been Paced. Earned is the part of a step that is left over.
	Slowest exact.Number `json:"slowest,omitzero"`
	Paced   bool         `json:"paced,omitempty"`
	Earned  exact.Number `json:"earned,omitzero"`

	// Began is when an injury was given. Every is the time between its fadings, if that is not the ruleset's.
	Began gametime.Duration `json:"began,omitempty"`
	Every gametime.Duration `json:"every,omitempty"`
	Head  bool              `json:"head,omitempty"`
	// Alone is how long an injury on the shared clock would take by itself. Rate is what all of those lose together at each fading.
	Alone gametime.Duration `json:"alone,omitempty"`
	Rate  exact.Number      `json:"rate,omitzero"`
	// About is the injury or the wound that an owed roll or first aid is for.
	About ConditionID `json:"about,omitempty"`
	// Detail names that injury, or what holds that wound. For an injury it says whether the rules set Leaves.
	Detail string `json:"detail,omitempty"`
	// Modifier is added to an owed roll.
	Modifier int64 `json:"modifier,omitempty"`
	// Kind and Weakness are those of the damage that bleeding does. An injury's Kind is its type.
	Kind     string `json:"kind,omitempty"`
	Weakness bool   `json:"weakness,omitempty"`

	// Pool is the one that a remedy heals, and Natural keeps it from weakness damage.
	Pool    string `json:"pool,omitempty"`
	Natural bool   `json:"natural,omitempty"`
}

// ConditionID is made from the number of the log entry that gave the condition. So it is not given out again, even after an undo.
type ConditionID int64

// Ref is the word by which a command names the condition.
func (id ConditionID) Ref() string { return refSign + strconv.FormatInt(int64(id), 10) }

// ConditionRef reads a word that Ref wrote, and gives 0 for any other.
func ConditionRef(word string) (id ConditionID, is bool) {
	digits, signed := strings.CutPrefix(word, refSign)
	if n, err := strconv.ParseUint(digits, 10, 39); signed && err == nil {
		id = ConditionID(n)
	}
	return id, id > 0
}

// idsInAnEntry is more conditions than a command usually gives one character.
const idsInAnEntry = 10

// NumberConditions gives an ID to each condition that has none.
func (c *Character) NumberConditions(entry int64) {
	last := ConditionID(entry * idsInAnEntry)
	for i := range c.Conditions {
		// A roll may still be owed for an injury that has gone.
		last = max(last, c.Conditions[i].ID, c.Conditions[i].About)
	}
	for i := range c.Conditions {
		if c.Conditions[i].ID == 0 {
			last++
			c.Conditions[i].ID = last
		}
	}
}

// wound is what a bleeding wound takes in each round.
func (c *Condition) wound() Wound { return Wound{c.Kind, c.Weakness, c.Number} }

// Sort is the verb that gives a condition, and so the words in which it is told.
type Sort string

const (
	Marked   Sort = "mark"
	Stunned  Sort = "stun"
	Bleeding Sort = "bleeding"
	Injured  Sort = "injury"
	Maimed   Sort = "limb"
	Boosted  Sort = "boost"
	// Healing is a remedy that goes on healing.
	Healing Sort = "mending"
	// Held is bleeding that first aid has stopped, and that can start again.
	Held Sort = "held"
	// Owed is a roll that the rules have asked for. Its Name is the action's id.
	Owed Sort = "owed"
)

// Effect adds to, or multiplies, a pool's maximum or a stat.
type Effect struct {
	Target     string       `json:"target"`
	By         exact.Number `json:"by"`
	Multiplies bool         `json:"multiplies,omitempty"`
	// Words are added to a stat that is a list, in place of By.
	Words string `json:"words,omitempty"`
}

// change is how far it is from doing nothing, and below zero if it lowers.
func (e Effect) change() exact.Number {
	if e.Multiplies {
		return e.By.Sub(exact.Int(1))
	}
	return e.By
}

func (e Effect) String() string {
	switch {
	case e.Words != "":
		return e.Target + " " + e.Words
	case e.Multiplies:
		return e.Target + " x" + e.By.String()
	case e.By.Sign() < 0:
		return e.Target + " " + e.By.String()
	}
	return e.Target + " +" + e.By.String()
}

// End is when a condition that is about to be given will stop. The zero End is never.
type End struct {
	For      gametime.Duration
	Turns    int64
	Until    ID
	UntilEnd bool
}

func (c Condition) ending(end End, now gametime.Duration) Condition {
	c.Turns, c.Until, c.UntilEnd = end.Turns, end.Until, end.UntilEnd
	if end.For > 0 {
		c.Ends = now + end.For
	}
	return c
}

// byRounds reports whether every round does something to it.
func (c *Condition) byRounds() bool {
	return c.Sort == Bleeding || c.Rounds > 0 || c.Turns > 0 || c.Until != "" || c.Counting
}

// RunsOut reports whether it will end, or ease, by itself.
func (c *Condition) RunsOut() bool { return c.Ends > 0 || c.Rounds > 0 || c.Turns > 0 || c.Until != "" }

// Untreated reports whether it is an injury that waits for treatment.
func (c *Condition) Untreated() bool { return c.Sort == Injured && c.Ends == 0 && c.Penalty > c.Leaves }

// Summary reads "hits +5, pp x1.5".
func (c Condition) Summary() string { return strings.Join(lists.Map(c.Effects, Effect.String), ", ") }

// Having gives a copy of the character's conditions of one sort, oldest first.
func (c *Character) Having(sort Sort) (found []Condition) {
	for i := range c.Conditions {
		if c.Conditions[i].Sort == sort {
			found = append(found, c.Conditions[i])
		}
	}
	return found
}

// Bleeding is the hits lost in each round.
func (c *Character) Bleeding() (rate int64) {
	for i := range c.Conditions {
		if c.Conditions[i].Sort == Bleeding {
			rate += c.Conditions[i].Number
		}
	}
	return rate
}

// StunnedFor is the rounds of stun left, at all penalties.
func (c *Character) StunnedFor() (rounds int64) {
	for i := range c.Conditions {
		if c.Conditions[i].Sort == Stunned {
			rounds += c.Conditions[i].Rounds
		}
	}
	return rounds
}

// MarkNumber is what formulas read of a mark: its number, 1 if it has none, and 0 if it is absent.
func (c *Character) MarkNumber(name string) (number int64) {
	for i := range c.Conditions {
		if held := &c.Conditions[i]; held.Sort == Marked && held.Name == name {
			number += max(held.Number, 1)
		}
	}
	return number
}

// Find gives the place of the first condition of a sort whose name was typed, or -1.
func (c *Character) Find(sort Sort, name string) int {
	return slices.IndexFunc(c.Conditions, func(held Condition) bool {
		return held.Sort == sort && (held.Name == name || Fold(held.Name) == Fold(name))
	})
}

// indexOf gives the place of the condition with an id, or -1.
func (c *Character) indexOf(id ConditionID) int {
	return slices.IndexFunc(c.Conditions, func(held Condition) bool { return held.ID == id && id != 0 })
}

func (c *Character) has(sort Sort) bool {
	for i := range c.Conditions {
		if c.Conditions[i].Sort == sort {
			return true
		}
	}
	return false
}

// worstStun gives the place of the stun with the worst penalty among those that count, or -1.
func (c *Character) worstStun(counts func(*Condition) bool) int {
	worst := -1
	for i := range c.Conditions {
		if held := &c.Conditions[i]; held.Sort == Stunned && counts(held) && (worst < 0 || held.Penalty > c.Conditions[worst].Penalty) {
			worst = i
		}
	}
	return worst
}

func anyCondition(*Condition) bool { return true }

// NamesOf names the conditions of some sorts, oldest first.
func (c *Character) NamesOf(sorts ...Sort) (all []string) {
	for _, held := range c.Conditions {
		if slices.Contains(sorts, held.Sort) && held.Name != "" {
			all = append(all, held.Name)
		}
	}
	return all
}
