package ruleset

import (
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Mechanisms are the parts of a game besides recovery. A nil one is switched off.
type Mechanisms struct {
	Round        *Round
	Day          *Day
	Night        *Night
	Damage       *Damage
	Spending     *Spending
	Stun         *Stun
	Injuries     *Injuries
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
	Note
}

// Spending names the pool that spend uses by default.
type Spending struct {
	Pool string
	Note
}

type Stun struct {
	Penalty int64
	Note
}

type Injuries struct {
	FadeEvery gametime.Duration
	// TimeFactor multiplies the days that the GM gives.
	TimeFactor *formula.Formula
	// Pace is how many times over the time between two fadings counts: the least that it came to in that time. It may be a fraction, or 0.
	Pace *formula.Formula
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
