package engine

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// ID stays with a character through a change of name.
type ID string

// refSign starts a word that names a character or a condition by its id.
const refSign = "@"

// Ref is the word by which a command names just this character, whatever it is called by then.
func (id ID) Ref() string { return refSign + string(id) }

// RefPattern finds the words that Ref writes.
var RefPattern = regexp.MustCompile(refSign + `[0-9a-f]{12}\b`)

// CharacterRef reads a word that Ref wrote.
func CharacterRef(word string) (id ID, is bool) {
	bare, signed := strings.CutPrefix(word, refSign)
	return ID(bare), signed && RefPattern.FindString(word) == word
}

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
	// SeenAs is the number that players have come to know it by, or 0: see SeenNumbers.
	SeenAs int `json:"seen_as,omitempty"`
	// Away is a party member who stays behind.
	Away bool `json:"away,omitempty"`
	// Deals is a monster's damage as the GM wrote it, to be read and not played.
	Deals string `json:"deals,omitempty"`
	// Origin names the ruleset's monster whose stat block it has, or is "".
	Origin string `json:"origin,omitempty"`
	// Upload is what its player has sent for the GM to accept, or nil. It is never changed in place.
	Upload *Figures `json:"upload,omitempty"`
	// Note is the GM's own, and a secret.
	Note string `json:"note,omitempty"`
	// Stats are those given. Any that the present ruleset lacks wait for one that has them.
	Stats      []ruleset.Setting `json:"stats,omitempty"`
	Pools      []Pool            `json:"pools"`
	Conditions []Condition       `json:"on,omitempty"`
	Doses      []Dose            `json:"doses,omitempty"`
	// Task is what it is busy with, or nil. It is never changed in place.
	Task *Task `json:"task,omitempty"`

	Activity ruleset.Activity `json:"activity"`
	// Pursuit is a declared activity that counts as Activity, or "".
	Pursuit ruleset.Activity `json:"pursuit,omitempty"`
	// Paused is what it was doing when a schedule ended, for as long as the next command may go on with that.
	Paused ruleset.Activity `json:"lingers,omitempty"`
	// Since is when it took up what it is doing, as a time since the campaign's start.
	Since gametime.Duration `json:"since,omitempty"`
	// Timed marks an activity that was given with a duration.
	Timed       bool     `json:"lapses,omitempty"`
	State       Vitality `json:"state"`
	DyingRounds int64    `json:"dying_rounds,omitempty"`
	Tallies     []Tally  `json:"tallies,omitempty"`

	Rests []RestTally `json:"rests,omitempty"`
	// Subdued is true of one whom the last blow put down on purpose.
	Subdued bool `json:"subdued,omitempty"`
	// Spared is true of a monster that is not to die by falling, until it has fallen and got up again.
	Spared bool `json:"spared,omitempty"`

	// Rolls counts the commands that have rolled dice for this character.
	Rolls int64 `json:"rolls,omitempty"`
}

// Tally is how far a character has got with one recovery rule.
type Tally struct {
	Rule string `json:"rule"`
	// Pool, During and Per are the rule's shape, by which a tally outlives a change of rules.
	Pool   string             `json:"pool"`
	During []ruleset.Activity `json:"during"`
	Per    gametime.Duration  `json:"per"`

	Count gametime.Duration `json:"count,omitempty"`
	// Offered is what the pool's other rules have offered during a top-up's period.
	Offered       exact.Number `json:"offered,omitzero"`
	PaymentsToday int64        `json:"payments_today,omitempty"`
	PointsToday   exact.Number `json:"points_today,omitzero"`
	// NotBefore is when the gap after the last limited payment ends, as a time since the campaign's start, or 0 once it has.
	NotBefore gametime.Duration `json:"not_before,omitempty"`
}

// usedToday reports whether the rule's limit has anything to remember.
func (t *Tally) usedToday() bool {
	return t.PaymentsToday > 0 || !t.PointsToday.IsZero() || t.NotBefore > 0
}

func (t *Tally) newDay() { t.PaymentsToday, t.PointsToday = 0, exact.Number{} }

// Own is the character's own activity, declared or not, whatever its state.
func (c *Character) Own() ruleset.Activity { return cmp.Or(c.Pursuit, c.Activity) }

// Doing is the activity that rules see: the character's own while it is conscious, and else its state.
func (c *Character) Doing() ruleset.Activity {
	if c.State == OK {
		return c.Own()
	}
	return ruleset.Activity(c.State)
}

// needsSince is false where no count runs that Since bears on. Keeping it then would have every night rewrite everyone.
func (c *Character) needsSince() bool {
	return c.State.Alive() && (c.Activity != ruleset.Active || c.Paused != "" || len(c.Tallies) > 0)
}

// Pool gives nil for a pool that the character lacks.
func (c *Character) Pool(name string) *Pool {
	if i := c.poolIndex(name); i >= 0 {
		return &c.Pools[i]
	}
	return nil
}

func (c *Character) poolIndex(name string) int {
	for i := range c.Pools {
		if c.Pools[i].Name == name {
			return i
		}
	}
	return -1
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
	c.Stats = append(old.Stats[:0], from.Stats...)
	c.Conditions = append(old.Conditions[:0], from.Conditions...)
	c.Tallies = append(old.Tallies[:0], from.Tallies...)
	c.Rests = append(old.Rests[:0], from.Rests...)
	c.Doses = append(old.Doses[:0], from.Doses...)
	c.Pools = slices.Grow(old.Pools[:0], len(from.Pools))[:len(from.Pools)]
	for i, pool := range from.Pools {
		pool.Wounds = append(c.Pools[i].Wounds[:0], pool.Wounds...)
		c.Pools[i] = pool
	}
}
