package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

type Character struct {
	ID      engine.ID `json:"id,omitempty"`
	Name    string    `json:"name"`
	Monster bool      `json:"monster"`
	Hidden  bool      `json:"hidden,omitempty"`
	Away    bool      `json:"away,omitempty"`
	Spared  bool      `json:"spared,omitempty"`
	// Deals is a monster's damage, as the GM wrote it.
	Deals string `json:"deals,omitempty"`
	// Block comes only when the GM asks for the character by name.
	Block *StatBlock `json:"stat_block,omitempty"`
	// Upload tells of a sheet that its player has sent, and the GM has not answered.
	Upload string `json:"upload,omitempty"`
	// Note is for the GM alone.
	Note string `json:"note,omitempty"`
	Busy *Busy  `json:"busy,omitempty"`
	// Pursuit is a declared activity that counts as Activity.
	Pursuit ruleset.Activity `json:"pursuit,omitempty"`
	// Activity is its own, whatever its state.
	Activity ruleset.Activity `json:"activity,omitempty"`
	State    engine.Vitality  `json:"state,omitempty"`
	// Pools is by name; PoolOrder lists those names as the ruleset does.
	Pools     map[string]Pool `json:"pools,omitempty"`
	PoolOrder []string        `json:"pool_order,omitempty"`
	// Penalty is the sum of Penalties: 0 or negative.
	Penalty   int64     `json:"penalty"`
	Penalties []Penalty `json:"penalties,omitempty"`
	// ActionPenalty and CastingPenalty are the parts that touch each. Casts is true of one who has the pool for spending.
	ActionPenalty  int64 `json:"penalty_actions"`
	CastingPenalty int64 `json:"penalty_casting"`
	Casts          bool  `json:"-"`
	// Under is every condition on it, except those that the ruleset calls quiet.
	Under  []Condition `json:"under,omitempty"`
	Doses  []Dose      `json:"doses,omitempty"`
	Spells []string    `json:"spells,omitempty"`
	Rests  []Rest      `json:"rests,omitempty"`
	// Stats include defaults and boosts.
	Stats      []ruleset.Setting `json:"stats,omitempty"`
	BesideName []Figure          `json:"beside_name,omitempty"`
	Bleeding   int64             `json:"bleeding,omitempty"`
	// DiesIn is in rounds, for one who is dying under a ruleset that counts them.
	DiesIn int64 `json:"dies_in,omitempty"`
}

// Busy is an action that is under way. It does not say on whom, since that may be a secret.
type Busy struct {
	Action string            `json:"action"`
	Label  string            `json:"label"`
	Left   gametime.Duration `json:"left"`
}

type Pool struct {
	Name    string `json:"name"`
	Label   string `json:"label"`
	Current int64  `json:"current"`
	Max     int64  `json:"max"`
	Taken   int64  `json:"taken"`
	Penalty int64  `json:"penalty"`
	// Pips shows it as marks to tap. Open is a pool with no maximum but what it holds.
	Pips bool `json:"pips,omitempty"`
	Open bool `json:"open_ended,omitempty"`
	// Back is when a counter fills again: day, never, or rest.ID.
	Back string `json:"back,omitempty"`
	// Main is the pool that blows take from. ShowTaken asks for the damage taken to be shown beside it.
	Main      bool `json:"main,omitempty"`
	ShowTaken bool `json:"show_taken,omitempty"`
	// Quiet leaves it out of the list that people see.
	Quiet bool `json:"-"`
	// Wounds are hardest to heal first.
	Wounds []Wound `json:"wounds,omitempty"`
	// Carry is the fraction of a point earned so far, such as "2/3".
	Carry string `json:"carry,omitempty"`
	// Coming is the payments on their way; Stalled is why there are none.
	Coming  []Payment `json:"coming,omitempty"`
	Stalled []string  `json:"stalled,omitempty"`
	// Awaits is the id of the rest that is nearest to bringing some back, or "".
	Awaits string `json:"-"`
}

// Payment is one rule's progress towards paying.
type Payment struct {
	Rule string `json:"rule"`
	Text string `json:"text"`
	// Percent is rounded down.
	Percent int64             `json:"percent"`
	In      gametime.Duration `json:"in"`
}

type Wound struct {
	Kind     string `json:"kind,omitempty"`
	Weakness bool   `json:"weakness,omitempty"`
	Points   int64  `json:"points"`
}

// Penalty is one part of a character's total.
type Penalty struct {
	Kind  engine.PenaltyKind `json:"kind"`
	Name  string             `json:"name"`
	Value int64              `json:"value"`
	Scope ruleset.Scope      `json:"applies_to,omitempty"`
}

type Dose struct {
	Remedy string `json:"remedy"`
	Count  int64  `json:"count"`
}

// Rest is how one of the ruleset's rests stands.
type Rest struct {
	ID    string            `json:"id"`
	Label string            `json:"label"`
	Done  gametime.Duration `json:"done"`
	Needs gametime.Duration `json:"needs"`
	// Left is the sleep that would finish it, or 0 if it has not begun.
	Left gametime.Duration `json:"left,omitempty"`
	// Finished is true while the last one still bars the next.
	Finished bool   `json:"finished"`
	Missing  string `json:"missing"`
}

// String reads "needs 3 more hours to finish a long rest". Once the next has begun, the last one is no longer news.
func (r Rest) String() string {
	if r.Finished && r.Done == 0 {
		return "finished a " + r.Label + "; " + r.Missing
	}
	return r.Missing
}

func restOf(r engine.RestStanding) Rest {
	return Rest{r.ID, r.Label, r.Done, r.Needs, r.Left, r.Finished, sentence.Say(r.Missing)}
}

// InOrder gives the pools as the ruleset lists them, less the quiet ones and any open-ended one that is empty.
func (c Character) InOrder() []Pool {
	pools := lists.Map(c.PoolOrder, func(name string) Pool { return c.Pools[name] })
	return slices.DeleteFunc(pools, func(pool Pool) bool { return pool.Quiet || (pool.Open && pool.Current <= 0) })
}

// InFull is a character as its own player sees it.
func InFull(state *engine.State, c *engine.Character) (Character, error) {
	seen, err := characterOf(state, c, nil)
	seen.Note = ""
	for i := range seen.Under {
		seen.Under[i].ID = 0
	}
	return seen, err
}

// awaited names those whose turns end a character's conditions. Only the GM may know them.
func awaited(state *engine.State, c *engine.Character) map[engine.ID]string {
	names := map[engine.ID]string{}
	for _, held := range c.Conditions {
		if other := state.Character(held.Until); other != nil {
			names[other.ID] = other.Name
		}
	}
	return names
}

func characterOf(state *engine.State, c *engine.Character, awaited map[engine.ID]string) (Character, error) {
	standing, err := state.Standing(c)
	if err != nil {
		return Character{}, err
	}
	seen := Character{
		ID: c.ID, Name: c.Name, Monster: c.Monster, Hidden: c.Hidden, Activity: c.Activity, State: c.State,
		Pools: map[string]Pool{}, Penalty: standing.Penalty(), Stats: standing.Stats,
		Away: c.Away, Deals: c.Deals, Pursuit: c.Pursuit, Under: conditionsOf(state, c, awaited),
		Penalties:     each(standing.Penalties, func(p engine.Penalty) Penalty { return Penalty(p) }),
		ActionPenalty: standing.PenaltyOn(ruleset.Actions), CastingPenalty: standing.PenaltyOn(ruleset.Casting),
		Casts:    state.Book.Spending != nil && c.Pool(state.Book.Spending.Pool) != nil,
		Doses:    each(c.Doses, func(d engine.Dose) Dose { return Dose(d) }),
		Rests:    each(standing.Rests, restOf),
		Bleeding: c.Bleeding(), DiesIn: standing.DiesIn, Spared: c.Spared, Spells: state.SpellsOf(c),
		BesideName: besideName(state.Book, standing.Stats),
	}
	if c.Upload != nil {
		seen.Upload = c.Upload.Name + ", " + c.Upload.Summary
	}
	if seen.Note = c.Note; c.Task != nil {
		seen.Busy = &Busy{c.Task.Action, c.Task.Label(state.Book), c.Task.Ends - state.Clock.Elapsed}
	}
	for i := range c.Pools {
		pool := poolOf(state.Book, &c.Pools[i], standing.Pools[i])
		pool.Quiet = c.Monster && pool.Taken == 0 && c.Pools[i].Written(state.Book).MonstersQuiet
		pool.Penalty = standing.PenaltyFrom(engine.FromPool, pool.Name)
		seen.Pools[pool.Name], seen.PoolOrder = pool, append(seen.PoolOrder, pool.Name)
	}
	return seen, nil
}

func poolOf(book *ruleset.Book, held *engine.Pool, standing engine.PoolStanding) Pool {
	written := held.Written(book)
	pool := Pool{
		Name: held.Name, Label: written.Label, Current: held.Current(), Max: held.Max, Taken: held.Taken(),
		Back: held.Back, Pips: written.Pips, Open: written.Open, Wounds: each(held.Wounds, func(w engine.Wound) Wound { return Wound(w) }),
	}
	pool.Main = held.Name == book.Damage.Pool
	pool.ShowTaken = pool.Main && book.Labels.ShowTaken
	if !held.Carry.IsZero() {
		carry, _ := held.Carry.MarshalText()
		pool.Carry = string(carry)
	}
	for _, prospect := range standing.Prospects {
		percent := prospect.Done.Mul(exact.Int(100)).Whole()
		pool.Coming = append(pool.Coming, Payment{prospect.Rule, sentence.Say(prospect.Fact), percent, prospect.In})
	}
	for _, obstacle := range standing.Obstacles {
		if text := sentence.Say(obstacle.Fact); !slices.Contains(pool.Stalled, text) {
			pool.Stalled = append(pool.Stalled, text)
		}
		if rest, is := strings.CutPrefix(cmp.Or(held.Back, obstacle.Rule), engine.RestPrefix); is {
			pool.Awaits = rest
		}
	}
	return pool
}

// Outlook is a pool's progress towards its next payments, or why there are none.
func (pool Pool) Outlook() []string {
	coming := func(p Payment) string {
		return fmt.Sprintf("next in %s, %d%% of the way (%s)", p.In, p.Percent, p.Text)
	}
	return append(lists.Map(pool.Coming, coming), pool.Stalled...)
}
