package ruleset

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Names that formulas may read where steps run. A ruleset's own name wins over any that is not reserved.
const (
	NameState    = "state"
	NameActivity = "activity"
	NameBleeding = "bleeding"
	NameStun     = "stun"
	NameInjuries = "injuries"
	NameInFight  = "in_fight"
	NameCanAct   = "can_act"
	// The penalties are read as positive numbers.
	NameActionPenalty  = "penalty.actions"
	NameCastingPenalty = "penalty.casting"

	NameAmount  = "amount"
	NameRoll    = "roll"
	NameNatural = "natural"
	NameMargin  = "margin"
	// NameFirstDie is the first die of a check, before any open-ended roll.
	NameFirstDie = "first_die"
	NameDamage   = "damage"
	NameExcess   = "excess"
	NameBefore   = "before"
	NameCritical = "critical"
	NameSubdue   = "subdue"

	// DamagePrefix comes before a type of damage, to read that part of a blow.
	DamagePrefix = NameDamage + "."

	// These speak of the injury, or the bleeding wound, that an action or an event is about.
	NameInjuryPenalty = "injury.penalty"
	NameInjuryType    = "injury.type"
	NameInjuryHead    = "injury.head"
	NameInjuryTreated = "injury.treated"
	NameInjuryHours   = "injury.hours"
	NameWoundBleeding = "wound.bleeding"
	NameWoundHeld     = "wound.held"

	TargetPrefix = formula.TargetPrefix
)

var checkNames = []string{NameRoll, NameNatural, NameMargin, NameFirstDie}

var states = []string{"ok", "unconscious", "dying", "dead", "destroyed"}

// vocabulary is what one formula may use besides the present.
type vocabulary struct {
	extra []string
	// choice is the action's, or nil.
	choice       *Field
	about        Subject
	target, dice bool
}

func (v vocabulary) with(names ...string) vocabulary {
	v.extra = slices.Concat(v.extra, names)
	return v
}

// Subject is the part of a character that an action or an event is about.
type Subject string

const (
	AnInjury Subject = "injury"
	AWound   Subject = "wound"
)

var subjectNames = map[Subject][]string{
	AnInjury: {NameInjuryPenalty, NameInjuryType, NameInjuryHead, NameInjuryTreated, NameInjuryHours},
	AWound:   {NameWoundBleeding, NameWoundHeld},
}

// blowNames are what a resistance and a trigger on damage can read of the blow.
func (c *compiler) blowNames() []string {
	return append(IDs(c.Qualities), lists.Map(IDs(c.Kinds), func(kind string) string { return DamagePrefix + kind })...)
}

var plain vocabulary

func (c *compiler) presentNames(names vocabulary) []string {
	if c.presently == nil {
		c.presently = append(c.namesWithin(ofCharacter),
			NameState, NameActivity, NameBleeding, NameStun, NameInjuries, NameActionPenalty, NameCastingPenalty, NameInFight, NameCanAct)
		for _, pool := range c.Pools {
			c.presently = append(c.presently, pool.ID+"."+NameCurrent, pool.ID+"."+NameMax, pool.ID+"."+NameTaken)
		}
		c.ofTarget = lists.Map(c.presently, func(name string) string { return TargetPrefix + name })
	}
	if names.target {
		return slices.Concat(c.presently, names.extra, subjectNames[names.about], c.ofTarget)
	}
	return slices.Concat(c.presently, names.extra, subjectNames[names.about])
}

// whereReadable says what a name needs, if it is one that only some formulas have.
func (c *compiler) whereReadable(name string) string {
	if other, turned := strings.CutPrefix(name, TargetPrefix); turned && slices.Contains(c.presentNames(plain), other) {
		return `only an action has a target: give the action target = "anyone" or "other"`
	}
	var after []string
	for _, event := range events {
		if slices.Contains(event.names, name) {
			after = append(after, strconv.Quote(string(event.Event)))
		}
	}
	switch {
	case slices.Contains(subjectNames[AnInjury], name):
		return `it needs an injury: give the action about = "injury", or use it in a trigger on "injured"`
	case slices.Contains(subjectNames[AWound], name):
		return `it needs a bleeding wound: give the action about = "wound"`
	case slices.Contains(c.blowNames(), name):
		return `it is known only of a blow, so use it in a resistance, or in a trigger on "damage"`
	case slices.Contains(checkNames, name):
		return `it comes from an action's roll: give the action a check, as in check = "1d20"`
	case name == NameAmount:
		return "give the action an amount, or use it in a trigger on " + phrase.Join(after, "or")
	case len(after) > 0:
		return "it is known only after the event " + phrase.Join(after, "or") + ", so use it in a trigger on that alone"
	}
	return ""
}
