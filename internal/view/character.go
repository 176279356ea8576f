package view

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/rules"
)

type Character struct {
	ID      engine.ID `json:"id,omitempty"`
	Name    string    `json:"name"`
	Monster bool      `json:"monster"`
	Hidden  bool      `json:"hidden,omitempty"`
	// Activity is its own, whatever its state.
	Activity rules.Activity  `json:"activity,omitempty"`
	State    engine.Vitality `json:"state,omitempty"`
	// Pools is by name; PoolOrder lists those names as the ruleset does.
	Pools     map[string]Pool `json:"pools,omitempty"`
	PoolOrder []string        `json:"pool_order,omitempty"`
	// Penalty is the sum of Penalties: 0 or negative.
	Penalty   int64            `json:"penalty"`
	Penalties []engine.Penalty `json:"penalties,omitempty"`
	// Stats include defaults and boosts.
	Stats      []rules.Setting `json:"stats,omitempty"`
	Conditions []string        `json:"conditions,omitempty"`
	Boosts     []Boost         `json:"boosts,omitempty"`
	Bleeding   int64           `json:"bleeding,omitempty"`
	StunRounds int64           `json:"stun_rounds,omitempty"`
	// DiesIn is in rounds, for one who is dying under a ruleset that counts them.
	DiesIn    int64    `json:"dies_in,omitempty"`
	Injuries  []Injury `json:"injuries,omitempty"`
	LimbsLost []Limb   `json:"limbs_lost,omitempty"`
}

type Pool struct {
	Name    string `json:"name"`
	Label   string `json:"label"`
	Current int64  `json:"current"`
	Max     int64  `json:"max"`
	Taken   int64  `json:"taken"`
	Penalty int64  `json:"penalty"`
	// Wounds are hardest to heal first.
	Wounds []engine.Wound `json:"wounds,omitempty"`
	// Carry is the fraction of a point earned so far, such as "2/3".
	Carry string `json:"carry,omitempty"`
	// Coming is the payments on their way; Stalled is why there are none.
	Coming  []Payment `json:"coming,omitempty"`
	Stalled []string  `json:"stalled,omitempty"`
}

// Payment is one rule's progress towards paying.
type Payment struct {
	Rule string `json:"rule"`
	Text string `json:"text"`
	// Percent is rounded down.
	Percent int64             `json:"percent"`
	In      gametime.Duration `json:"in"`
}

type Boost struct {
	Name    string `json:"name"`
	Effects string `json:"effects"`
	// Left is 0 for a boost that lasts until removed.
	Left gametime.Duration `json:"left,omitempty"`
}

type Injury struct {
	Name     string `json:"name"`
	Penalty  int64  `json:"penalty"`
	DaysLeft int64  `json:"days_left"`
}

type Limb struct {
	Name string `json:"name"`
	// RegrowsIn is 0 for one that will not.
	RegrowsIn gametime.Duration `json:"regrows_in,omitempty"`
}

// InOrder gives the pools as the ruleset lists them.
func (c Character) InOrder() []Pool {
	pools := make([]Pool, len(c.PoolOrder))
	for i, name := range c.PoolOrder {
		pools[i] = c.Pools[name]
	}
	return pools
}

// InFull is a character as its GM or its own player sees it.
func InFull(state *engine.State, c *engine.Character) (Character, error) {
	standing, err := state.Standing(c)
	if err != nil {
		return Character{}, err
	}
	seen := Character{
		ID: c.ID, Name: c.Name, Monster: c.Monster, Hidden: c.Hidden, Activity: c.Activity, State: c.State,
		Pools: map[string]Pool{}, Penalty: standing.Penalty(), Penalties: standing.Penalties, Stats: standing.Stats,
		Conditions: c.Conditions, Bleeding: c.Bleeding, StunRounds: c.StunnedFor(), DiesIn: standing.DiesIn,
	}
	for i := range c.Pools {
		pool := poolOf(state.Book, &c.Pools[i], standing.Pools[i])
		pool.Penalty = standing.PenaltyFrom(engine.FromPool, pool.Name)
		seen.Pools[pool.Name], seen.PoolOrder = pool, append(seen.PoolOrder, pool.Name)
	}
	left := func(due gametime.Duration) gametime.Duration { return max(due-state.Clock.Elapsed, 0) }
	for _, boost := range c.Boosts {
		seen.Boosts = append(seen.Boosts, Boost{boost.Name, boost.Summary(), left(boost.Ends)})
	}
	for _, injury := range c.Injuries {
		seen.Injuries = append(seen.Injuries, Injury{injury.Name, -injury.Penalty, injury.Days})
	}
	for _, limb := range c.Limbs {
		seen.LimbsLost = append(seen.LimbsLost, Limb{limb.Name, left(limb.Regrows)})
	}
	return seen, nil
}

func poolOf(book *rules.Book, held *engine.Pool, standing engine.PoolStanding) Pool {
	pool := Pool{Name: held.Name, Label: book.Pool(held.Name).Label, Current: held.Current(), Max: held.Max, Taken: held.Taken(), Wounds: held.Wounds}
	if !held.Carry.IsZero() {
		carry, _ := held.Carry.MarshalText()
		pool.Carry = string(carry)
	}
	for _, prospect := range standing.Prospects {
		pool.Coming = append(pool.Coming, Payment{prospect.Rule, prospect.Text, prospect.Done.Mul(exact.Int(100)).Whole(), prospect.In})
	}
	for _, obstacle := range standing.Obstacles {
		if !slices.Contains(pool.Stalled, obstacle.Text) {
			pool.Stalled = append(pool.Stalled, obstacle.Text)
		}
	}
	return pool
}
