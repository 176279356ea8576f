package command

var routineFlag = Flag{Name: "routine", Value: "ROUTINE", Summary: `activities that repeat from now on, such as "sleep 8h, active 16h"`}

var questionVerbs = []*Verb{
	{
		Name: "forecast", Args: "[WHO...]", Most: Unbounded, Slots: []Slot{SlotWho}, Flags: []Flag{routineFlag},
		Summary: "Say when pools will be full and penalties lift", Example: `forecast Aria --routine "sleep 8h, active 16h"`,
		Details: "With no names it is the whole party. Each wait is given as they are now, resting and asleep, with no break. " +
			"Never comes with its reason, and dice in the rules give a median and a range.",
	},
}
