package ruleset

import "slices"

// Labels say which of the table's things a game has. They change what people are shown and offered, and never what a command does.
type Labels struct {
	// ShowTaken puts the damage taken beside the main pool.
	ShowTaken bool
	// Blow is what a blow can carry besides its amount.
	Blow []BlowPart
	// TimeButtons are the game's usual ways to pass time.
	TimeButtons []TimeButton
}

type BlowPart string

const (
	BlowType      BlowPart = "type"
	BlowBleeding  BlowPart = "bleeding"
	BlowStun      BlowPart = "stun"
	BlowInjury    BlowPart = "injury"
	BlowPenalty   BlowPart = "penalty"
	BlowCondition BlowPart = "condition"
)

var blowParts = []BlowPart{BlowType, BlowBleeding, BlowStun, BlowInjury, BlowPenalty, BlowCondition}

// TimeButton is the name of a command, or EachRest.
type TimeButton string

// EachRest stands for one button for each of the ruleset's rests.
const EachRest TimeButton = "rests"

var timeButtons = []TimeButton{EachRest, "rest", "sleep", "meditate", "camp", "travel"}

// DefaultLabels are those of a ruleset with no [labels].
func DefaultLabels() Labels {
	return Labels{Blow: blowParts, TimeButtons: []TimeButton{"rest", "camp", "travel"}}
}

func (l Labels) Carries(part BlowPart) bool { return slices.Contains(l.Blow, part) }

// Buttons gives the id and label of each time button. A rest's id is "rest.ID".
func (r *Ruleset) Buttons() (buttons []Naming) {
	for _, button := range r.Labels.TimeButtons {
		if button != EachRest {
			buttons = append(buttons, Naming{ID: string(button), Label: string(button)})
			continue
		}
		for _, rest := range r.Rests {
			buttons = append(buttons, Naming{ID: "rest." + rest.ID, Label: rest.Label})
		}
	}
	return buttons
}

func readLabels(t *table) Labels {
	labels := DefaultLabels()
	labels.ShowTaken = t.flag("show_taken")
	if blow := someOf(t, "blow", blowParts); t.has("blow") {
		labels.Blow = blow
	}
	if buttons := someOf(t, "time_buttons", timeButtons); t.has("time_buttons") {
		labels.TimeButtons = buttons
	}
	// A why is allowed here, as under any heading.
	t.note()
	return labels
}
