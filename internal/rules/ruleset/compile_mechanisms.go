package ruleset

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

// mechanism reads a section if it is there.
func mechanism[T any](c *compiler, key string, needs []string, read func(*table) T) *T {
	t := c.top.section(key)
	if t == nil {
		return nil
	}
	t.require(needs...)
	return new(read(t))
}

func (c *compiler) readMechanisms() {
	for _, key := range []string{"round", "day", "damage", "stun", "injuries"} {
		if c.top.child(key) == nil {
			c.top.problems.add(c.top.keyAt,
				"every ruleset needs [%s]: add it, or extend a ruleset that has it, as in extends = \"rm2\"", key)
		}
	}
	c.readTime()
	c.readCalendar()
	c.readHarm()
	c.readStates()
	c.readLabels()
}

func (c *compiler) readTime() {
	c.Round = mechanism(c, "round", []string{"length"}, func(t *table) Round {
		return Round{c.span(t, "length", ofOptions), t.note()}
	})
	c.Day = mechanism(c, "day", []string{"begins"}, func(t *table) Day {
		return Day{t.timeOfDay("begins"), t.note()}
	})
	c.Night = mechanism(c, "night", []string{"from", "to"}, func(t *table) Night {
		night := Night{t.timeOfDay("from"), t.timeOfDay("to"), t.note()}
		if night.From == night.To {
			t.fault("to", "the night would have no length: end it at another time than it begins")
		}
		return night
	})
}

func (c *compiler) readHarm() {
	pools := IDs(c.Pools)
	c.Damage = mechanism(c, "damage", []string{"pool"}, func(t *table) Damage {
		return Damage{oneOf(t, "pool", pools), c.formula(t, "defense", ofCharacter), t.note()}
	})
	c.Spending = mechanism(c, "spending", []string{"pool"}, func(t *table) Spending {
		return Spending{oneOf(t, "pool", pools), t.note()}
	})
	c.Stun = mechanism(c, "stun", []string{"penalty"}, func(t *table) Stun {
		return Stun{t.whole("penalty"), t.note()}
	})
	c.Injuries = mechanism(c, "injuries", []string{"fade_every"}, func(t *table) Injuries {
		return Injuries{
			parsed(t, "fade_every", parseFixedLength), c.present(t, "time_factor", plain), c.present(t, "pace", plain), t.note(),
		}
	})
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
}

func (c *compiler) readStates() {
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
	return IDs(slices.DeleteFunc(slices.Clone(c.Stats), func(stat *Stat) bool { return stat.Type != TypeKinds }))
}

func parseFixedLength(text string) (gametime.Duration, error) {
	value, err := (&Field{Naming: Naming{ID: "this"}, Type: TypeDuration}).Value(text)
	return gametime.Duration(value.Number.Whole()), err
}
