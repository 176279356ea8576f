package forecast

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Fit is when everyone has every pool full, is out of danger, and has no penalty left that time could take away.
type Fit struct {
	Way   Way    `json:"way"`
	Label string `json:"label"`
	When  When   `json:"when"`
	// On is that moment by the campaign's clock, or "".
	On string `json:"on,omitempty"`
}

// fitOf waits for the last of some outlooks of one way, fall by fall of the dice. It does not wait for the dead, or those left behind.
func fitOf(ctx context.Context, state *engine.State, who []*engine.Character, outlooks []Outlook) Fit {
	played := 1
	for _, outlook := range outlooks {
		played = max(played, len(outlook.fit))
	}
	latest := slices.Repeat([]When{{Outcome: Happens, In: new(gametime.Duration)}}, played)
	await := func(name string, waits []When) {
		for fall := range latest {
			if when := waits[fall%len(waits)]; when.compare(latest[fall]) > 0 {
				if when.Outcome == Never {
					when.Reason = name + when.Reason
				}
				latest[fall] = when
			}
		}
	}
	var early []int
	for i, c := range who {
		if c.State.Alive() && !outlooks[i].StaysBehind {
			await(c.Name, outlooks[i].fit)
			if own := Median(outlooks[i].fit); outlooks[i].Routine.Nights && !own.Now() && own.withinADay() {
				early = append(early, i)
			}
		}
	}
	// Someone who is fit within a day has other nights, and perhaps a watch, if the others take longer.
	if all := Median(latest); all.Outcome == Happens && !all.withinADay() {
		for _, i := range early {
			w := waiting{state, who[i], outlooks[i].Routine, []goal{fitGoal(state.Book)}, limits.ForecastSteps, gametime.Day}
			samples, _ := w.samples(ctx)
			await(who[i].Name, samples[0])
		}
	}
	return FitAt(state, Median(latest))
}

// FitAt puts a wait on the campaign's clock.
func FitAt(state *engine.State, when When) Fit {
	if when.Outcome != Happens {
		return Fit{When: when}
	}
	return Fit{When: when, On: On(state, state.Clock.After(*when.In))}
}

// On reads "day 4, 06:00", or has the date in place of the day.
func On(state *engine.State, clock gametime.Clock) string {
	if state.Calendar == nil {
		return clock.String()
	}
	return state.DateOf(clock.Day()) + ", " + clock.ShortTime()
}

func (w When) withinADay() bool { return w.Outcome == Happens && *w.In < gametime.Day }

func fitGoal(book *ruleset.Book) goal {
	return goal{met: func(t *engine.Trial) bool { return inTheWay(book, t) == "" }}
}

// inTheWay names the first pool or condition that keeps a character from being fit, or gives "".
func inTheWay(book *ruleset.Book, t *engine.Trial) string {
	c := t.Character()
	for i := range c.Pools {
		if c.Pools[i].Taken() > 0 && c.Pools[i].Back != engine.BackNever {
			return c.Pools[i].Name
		}
	}
	for i := range c.Conditions {
		if limb := &c.Conditions[i]; limb.Sort == engine.Maimed && limb.RunsOut() {
			return limb.Name
		}
	}
	if c.State != engine.OK || c.Bleeding() > 0 {
		return book.Damage.Pool
	}
	for _, penalty := range t.Penalties() {
		if penalty.Value < 0 && (penalty.Kind != engine.FromInjury || !hasSettled(c, penalty.Name)) {
			return penalty.Name
		}
	}
	return dangerTo(book, c)
}

// dangerTo names a condition that holds the clock, or gives "".
func dangerTo(book *ruleset.Book, c *engine.Character) string {
	for i := range c.Conditions {
		if written := c.Conditions[i].Declared(book); written != nil && written.HoldsClock {
			return written.ID
		}
	}
	return ""
}

// hasSettled reports whether every injury of a name is down to what it leaves.
func hasSettled(c *engine.Character, name string) bool {
	return !slices.ContainsFunc(c.Conditions, func(held engine.Condition) bool {
		return held.Sort == engine.Injured && held.Name == name && held.Penalty > held.Leaves
	})
}
