package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// ID stays with a character through a change of name.
type ID string

// Vitality is what the rules call a character's state.
type Vitality string

const (
	OK          Vitality = "ok"
	Unconscious Vitality = "unconscious"
	Dying       Vitality = "dying"
	Dead        Vitality = "dead"
	Destroyed   Vitality = "destroyed"
)

func (v Vitality) Alive() bool { return v != Dead && v != Destroyed }

type Character struct {
	ID      ID     `json:"id"`
	Name    string `json:"name"`
	Monster bool   `json:"monster,omitempty"`
	Hidden  bool   `json:"hidden,omitempty"`
	// Stats are those given. Any that the present ruleset lacks wait for one that has them.
	Stats      []rules.Setting `json:"stats,omitempty"`
	Pools      []Pool          `json:"pools"`
	Conditions []string        `json:"conditions,omitempty"`

	Activity rules.Activity `json:"activity"`
	// Lapses marks an activity that was given with a duration.
	Lapses      bool     `json:"lapses,omitempty"`
	State       Vitality `json:"state"`
	DyingRounds int64    `json:"dying_rounds,omitempty"`
	Tallies     []Tally  `json:"tallies,omitempty"`

	Boosts   []Boost  `json:"boosts,omitempty"`
	Bleeding int64    `json:"bleeding,omitempty"`
	Stuns    []Stun   `json:"stuns,omitempty"`
	Injuries []Injury `json:"injuries,omitempty"`
	Limbs    []Limb   `json:"limbs,omitempty"`
	// Rolls counts the commands that have rolled dice for this character.
	Rolls int64 `json:"rolls,omitempty"`
}

// Tally is how far a character has got with one recovery rule.
type Tally struct {
	Rule string `json:"rule"`
	// Pool, During and Per are the rule's shape, by which a tally outlives a change of rules.
	Pool   string            `json:"pool"`
	During []rules.Activity  `json:"during"`
	Per    gametime.Duration `json:"per"`

	Count gametime.Duration `json:"count,omitempty"`
	// Offered is what the pool's other rules have offered during a top-up's period.
	Offered       exact.Number `json:"offered,omitzero"`
	PaymentsToday int64        `json:"payments_today,omitempty"`
	PointsToday   exact.Number `json:"points_today,omitzero"`
}

func (t *Tally) usedToday() bool { return t.PaymentsToday > 0 || !t.PointsToday.IsZero() }

type Boost struct {
	Name    string   `json:"name"`
	Effects []Effect `json:"effects"`
	// Ends is a time since the campaign's start, or 0 for a boost that lasts until removed.
	Ends gametime.Duration `json:"ends,omitempty"`
}

// Effect adds to, or multiplies, a pool's maximum or a stat.
type Effect struct {
	Target     string       `json:"target"`
	By         exact.Number `json:"by"`
	Multiplies bool         `json:"multiplies,omitempty"`
}

// Stun is the rounds left at one penalty. A character's stuns are kept worst first.
type Stun struct {
	Penalty int64 `json:"penalty"`
	Rounds  int64 `json:"rounds"`
}

type Injury struct {
	Name    string `json:"name"`
	Penalty int64  `json:"penalty"`
	Days    int64  `json:"days"`
	// Fades is when the penalty next shrinks.
	Fades gametime.Duration `json:"fades"`
}

// Limb is one that was lost. Regrows is 0 if it will not.
type Limb struct {
	Name    string            `json:"name"`
	Regrows gametime.Duration `json:"regrows,omitempty"`
}

// Effective is the activity that rules see.
func (c *Character) Effective() rules.Activity {
	if c.State == OK {
		return c.Activity
	}
	return rules.Activity(c.State)
}

// Pool gives nil for a pool that the character lacks.
func (c *Character) Pool(name string) *Pool {
	if i := c.poolIndex(name); i >= 0 {
		return &c.Pools[i]
	}
	return nil
}

func (c *Character) poolIndex(name string) int {
	return slices.IndexFunc(c.Pools, func(p Pool) bool { return p.Name == name })
}

// Stat gives the value that was given, without defaults or boosts.
func (c *Character) Stat(name string) (string, bool) {
	for _, stat := range c.Stats {
		if stat.Name == name {
			return stat.Value, true
		}
	}
	return "", false
}

func (c *Character) clone() *Character {
	copied := new(Character)
	copied.copyFrom(c)
	return copied
}

// copyFrom shares nothing that play changes, and reuses the room that c has.
func (c *Character) copyFrom(from *Character) {
	old := *c
	*c = *from
	c.Stats, c.Conditions = append(old.Stats[:0], from.Stats...), append(old.Conditions[:0], from.Conditions...)
	c.Tallies, c.Boosts = append(old.Tallies[:0], from.Tallies...), append(old.Boosts[:0], from.Boosts...)
	c.Stuns, c.Injuries = append(old.Stuns[:0], from.Stuns...), append(old.Injuries[:0], from.Injuries...)
	c.Limbs, c.Pools = append(old.Limbs[:0], from.Limbs...), slices.Grow(old.Pools[:0], len(from.Pools))[:len(from.Pools)]
	for i, pool := range from.Pools {
		pool.Wounds = append(c.Pools[i].Wounds[:0], pool.Wounds...)
		c.Pools[i] = pool
	}
}
