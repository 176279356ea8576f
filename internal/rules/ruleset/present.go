package ruleset

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
)

// Names that formulas may read where steps run. A ruleset's own name wins over any that is not reserved.
const (
	NameState    = "state"
	NameActivity = "activity"
	NameBleeding = "bleeding"
	NameStun     = "stun"
	NameInjuries = "injuries"
	// The penalties are read as positive numbers.
	NameActionPenalty  = "penalty.actions"
	NameCastingPenalty = "penalty.casting"

	NameAmount   = "amount"
	NameRoll     = "roll"
	NameNatural  = "natural"
	NameMargin   = "margin"
	NameDamage   = "damage"
	NameExcess   = "excess"
	NameBefore   = "before"
	NameCritical = "critical"
	NameSubdue   = "subdue"

	// TargetPrefix turns a name to the one whom an action is used on.
	TargetPrefix = "target."
)

var states = []string{"ok", "unconscious", "dying", "dead", "destroyed"}

// vocabulary is what one formula may use besides the present.
type vocabulary struct {
	extra        []string
	target, dice bool
}

var plain vocabulary

func (c *compiler) presentNames(names vocabulary) []string {
	own := append(c.namesWithin(ofCharacter),
		NameState, NameActivity, NameBleeding, NameStun, NameInjuries, NameActionPenalty, NameCastingPenalty)
	for _, pool := range c.Pools {
		own = append(own, pool.ID+"."+NameCurrent, pool.ID+"."+NameMax, pool.ID+"."+NameTaken)
	}
	all := slices.Concat(own, names.extra)
	if names.target {
		for _, name := range own {
			all = append(all, TargetPrefix+name)
		}
	}
	return all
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
	case name == NameRoll || name == NameNatural || name == NameMargin:
		return `it comes from an action's roll: give the action a check, as in check = "1d20"`
	case name == NameAmount:
		return "give the action an amount, or use it in a trigger on " + phrase.Join(after, "or")
	case len(after) > 0:
		return "it is known only after the event " + phrase.Join(after, "or") + ", so use it in a trigger on that alone"
	}
	return ""
}
