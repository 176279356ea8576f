package ruleset

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Mechanisms are the parts of a game besides recovery. A nil one is switched off.
type Mechanisms struct {
	Round    *Round
	Day      *Day
	Night    *Night
	Damage   *Damage
	Spending *Spending
	Stun     *Stun
	Boosts   *Boosts
	Injuries *Injuries
	// Letters are what a blow takes before a number, as in b3.
	Letters      []Letter
	Unconscious  *Unconsciousness
	Dying        *DyingLine
	Death        *DeathLine
	Monsters     *MonsterDeaths
	Weakness     *Weakness
	Regeneration *Regeneration
	Initiative   *Initiative
	Calendar     *Calendar
	Bestiary     *Bestiary
}

type Round struct {
	Length *Span
	// FromTurn has a duration that starts during a turn end as that turn begins again, and not with the round.
	FromTurn bool
	Note
}

// Day is when daily limits start again.
type Day struct {
	Begins gametime.Duration
	Note
}

// Night is when people sleep during a stretch of a day or more.
type Night struct {
	From, To gametime.Duration
	Note
}

// Damage names the pool that blows take from, which has no floor unless it is given one.
type Damage struct {
	Pool    string
	Defense *formula.Formula
	// RollsOnce rolls a blow's dice once for all its targets.
	RollsOnce bool
	Note
}

// Spending names the pool that spend uses by default.
type Spending struct {
	Pool string
	Note
}

type Stun struct {
	Penalty       int64
	Incapacitates bool
	// Like is the condition whose immunity also keeps stun off, or "".
	Like string
	Note
}

type Boosts struct {
	// Strongest keeps like boosts of one name side by side, of which the strongest counts.
	Strongest bool
	Note
}

// Initiative is the game's own roll for the order of turns.
type Initiative struct {
	Roll *formula.Formula
	// Reroll is the option that says what a new round does: RerollAuto, RerollAsk or nothing. It may be "".
	Reroll string
	Note
}

const (
	RerollAuto = "auto"
	RerollAsk  = "ask"
)

// Bestiary names the built-in list of monsters that goes with the rules.
type Bestiary struct {
	Name string
	Note
}

type Unconsciousness struct {
	At *formula.Formula
	Note
}

// DyingLine and DeathLine do not apply to one who lacks a stat that Below reads.
// For a party member who does, AskBelow is where long commands stop and ask for the stat. It may be nil.
type DyingLine struct {
	Below, AskBelow *formula.Formula
	// Rounds is nil where the GM says when.
	Rounds      *formula.Formula
	MonstersDie bool
	// KeepsTurn stops the turn at one who is dying.
	KeepsTurn bool
	// MonstersAssumed marks MonstersDie as assumed, whatever the note says of the rest.
	MonstersAssumed bool
	Note
}

type DeathLine struct {
	Below, AskBelow *formula.Formula
	Note
}

// AskBelow gives nil unless the rules ask for the stats that decide death.
func (m *Mechanisms) AskBelow() *formula.Formula {
	switch {
	case m.Dying != nil && m.Dying.AskBelow != nil:
		return m.Dying.AskBelow
	case m.Death != nil:
		return m.Death.AskBelow
	}
	return nil
}

// MonsterDeaths makes a monster die when it falls to where another would be unconscious.
type MonsterDeaths struct {
	// KilledBy is the stat that lists the only kinds that kill it; it may be "".
	KilledBy string
	Note
}

type Weakness struct {
	Stat  string
	Dice  *formula.Formula
	Sides *formula.Formula
	Pools []string
	Note
}

// Regeneration is what comes with it besides the points, which are an ordinary rule:
// return from the dead, fatal kinds and limbs.
type Regeneration struct {
	When       *formula.Formula
	FatalKinds []string
	// LimbRegrowth is nil where limbs do not regrow.
	LimbRegrowth *Span
	Note
}

// mechanism reads a section if it is there.
func mechanism[T any](c *compiler, key string, needs []string, read func(*table) T) *T {
	t := c.top.section(key)
	if t == nil {
		return nil
	}
	t.require(needs...)
	defer t.finish()
	return new(read(t))
}

func (c *compiler) readMechanisms() {
	for _, key := range []string{"round", "day", "damage", "stun", "injuries"} {
		if c.top.child(key) == nil {
			c.top.problems.add(c.top.keyAt,
				"every ruleset needs [%s]: add it, or extend a ruleset that has it, as in extends = \"rm2\"", key)
		}
	}
	pools := IDs(c.Pools)
	c.Labels = *cmp.Or(mechanism(c, "labels", nil, readLabels), new(DefaultLabels()))
	c.Calendar = mechanism(c, "calendar", []string{"months", "days"}, readCalendar)
	c.Round = mechanism(c, "round", []string{"length"}, func(t *table) Round {
		return Round{c.span(t, "length", ofOptions), t.flag("from_turn"), t.note()}
	})
	c.Day = mechanism(c, "day", []string{"begins"}, func(t *table) Day {
		return Day{parsed(t, "begins", gametime.ParseTimeOfDay), t.note()}
	})
	c.Night = mechanism(c, "night", []string{"from", "to"}, func(t *table) Night {
		night := Night{parsed(t, "from", gametime.ParseTimeOfDay), parsed(t, "to", gametime.ParseTimeOfDay), t.note()}
		if night.From == night.To {
			t.fault("to", "the night would have no length: end it at another time than it begins")
		}
		return night
	})
	c.Damage = mechanism(c, "damage", []string{"pool"}, func(t *table) Damage {
		return Damage{oneOf(t, "pool", pools), c.formula(t, "defense", ofCharacter), t.flag("rolls_once"), t.note()}
	})
	c.Spending = mechanism(c, "spending", []string{"pool"}, func(t *table) Spending {
		return Spending{oneOf(t, "pool", pools), t.note()}
	})
	c.Stun = mechanism(c, "stun", []string{"penalty"}, func(t *table) Stun {
		return Stun{t.whole("penalty"), t.flag("incapacitates"), oneOf(t, "like", IDs(c.Conditions)), t.note()}
	})
	c.Boosts = mechanism(c, "boosts", nil, func(t *table) Boosts { return Boosts{t.flag("strongest"), t.note()} })
	c.Injuries = mechanism(c, "injuries", []string{"fade_every"}, c.readInjuries)
	c.Letters = *cmp.Or(mechanism(c, "letters", nil, c.readLetters), &usualLetters)
	c.Initiative = mechanism(c, "initiative", []string{"roll"}, func(t *table) Initiative {
		return Initiative{c.present(t, "roll", vocabulary{dice: true}), oneOf(t, "reroll", IDs(c.Options)), t.note()}
	})
	c.Bestiary = mechanism(c, "bestiary", []string{"name"}, func(t *table) Bestiary {
		return Bestiary{oneOf(t, "name", c.bestiaries), t.note()}
	})
	c.Weakness = mechanism(c, "weakness", []string{"stat", "dice", "sides", "pools"}, func(t *table) Weakness {
		return Weakness{
			oneOf(t, "stat", c.listsOfKinds()), c.formula(t, "dice", ofCharacter), c.formula(t, "sides", ofCharacter),
			someOf(t, "pools", pools), t.note(),
		}
	})
	c.Unconscious = mechanism(c, "unconscious", []string{"at"}, func(t *table) Unconsciousness {
		return Unconsciousness{c.formula(t, "at", ofCharacter), t.note()}
	})
	c.Dying = mechanism(c, "dying", []string{"below"}, func(t *table) DyingLine {
		return DyingLine{
			c.formula(t, "below", ofCharacter), c.formula(t, "ask_below", ofCharacter), c.formula(t, "rounds", ofCharacter),
			t.flag("monsters_die"), t.flag("keeps_turn"), t.flag("monsters_assumed"), t.note(),
		}
	})
	c.Death = mechanism(c, "death", []string{"below"}, func(t *table) DeathLine {
		return DeathLine{c.formula(t, "below", ofCharacter), c.formula(t, "ask_below", ofCharacter), t.note()}
	})
	c.Monsters = mechanism(c, "monsters", nil, func(t *table) MonsterDeaths {
		return MonsterDeaths{oneOf(t, "killed_by", c.listsOfKinds()), t.note()}
	})
	c.Regeneration = mechanism(c, "regeneration", []string{"when"}, func(t *table) Regeneration {
		return Regeneration{
			c.formula(t, "when", ofCharacter), someOf(t, "fatal_kinds", IDs(c.Kinds)), c.span(t, "limb_regrowth", ofCharacter), t.note(),
		}
	})
}

func (c *compiler) listsOfKinds() []string {
	return IDs(lists.Filter(c.Stats, func(stat *Stat) bool { return stat.Type == TypeKinds }))
}

func parseFixedLength(text string) (gametime.Duration, error) {
	return readLength("this", strings.ToLower(text))
}
