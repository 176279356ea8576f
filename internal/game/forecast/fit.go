package forecast

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Fit is when everyone has every pool full, and no penalty left that time could take away.
type Fit struct {
	Way   Way    `json:"way"`
	Label string `json:"label"`
	When  When   `json:"when"`
	// On is that moment by the campaign's clock, or "".
	On string `json:"on,omitempty"`
}

const forGood = "is there for good"

// fitOf gives one for each way. The dead are not waited for.
func fitOf(state *engine.State, prognoses []Prognosis) (all []Fit) {
	for _, prognosis := range prognoses {
		for i, outlook := range prognosis.Outlooks {
			if i == len(all) {
				all = append(all, Fit{Way: outlook.Way, Label: outlook.Label, When: When{Outcome: Happens, In: new(gametime.Duration)}})
			}
			if prognosis.State.Alive() {
				all[i].await(prognosis.Name, outlook)
			}
		}
	}
	for i, fit := range all {
		if fit.When.Outcome == Happens {
			then := state.Clock.After(*fit.When.In)
			if all[i].On = then.String(); state.Calendar != nil {
				all[i].On = state.DateOf(then.Day()) + ", " + then.ShortTime()
			}
		}
	}
	return all
}

// await puts the moment off until one more character is fit.
func (f *Fit) await(name string, outlook Outlook) {
	putOff := func(when When, what string) {
		if when.compare(f.When) <= 0 {
			return
		}
		f.When = when
		if when.Outcome == Never {
			f.When.Reason = fmt.Sprintf("%s's %s: %s", name, what, when.Reason)
		}
	}
	for _, pool := range outlook.Pools {
		putOff(pool.Full, pool.Label)
	}
	for _, penalty := range outlook.Penalties {
		if penalty.Lifts.Reason == forGood {
			putOff(penalty.settles, penalty.Name)
		} else {
			putOff(penalty.Lifts, penalty.Name)
		}
	}
}

// hasSettled reports whether every injury of a name is down to what it leaves.
func hasSettled(c *engine.Character, name string) bool {
	return !slices.ContainsFunc(c.Conditions, func(held engine.Condition) bool {
		return held.Sort == engine.Injured && held.Name == name && held.Penalty > held.Leaves
	})
}
