package ruleset

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Stretch is time spent in some activities that, once long enough, does something: a rest, or a drain.
type Stretch struct {
	Naming
	// During is as written; Runs has the declared activities too.
	During, Runs []Activity
	Length       *Span
	// Sleep is how much of it must be spent asleep, which is while Asleep holds if that is given.
	Sleep  *Span
	Asleep *formula.Formula
	// When must hold throughout, and BeginsWhen for it to begin.
	When, BeginsWhen *formula.Formula
	// Refusal says in words what those two need.
	Refusal string
	// Tolerates is the time in other activities, in all, that interrupts it. LongestBreak is the most at one go
	// that does not start it again. With neither, any such time does.
	Tolerates, LongestBreak *Span
	// InterruptedBy is events, and SpendingFrom the pools whose spending interrupts it too.
	InterruptedBy []Event
	SpendingFrom  []string
	// Adds is what an interruption adds to its length. With none, an interruption starts it again.
	Adds *Span
	// Gap is the least time from one's end to the next one's end or, if GapToStart, to its start.
	Gap        *Span
	GapToStart bool
	// Repeats lets one stretch count again and again.
	Repeats bool
	Do      []*Step
	// Drain is a stretch that other activities only pause, and whose completion is no news.
	Drain bool
	// Raises marks the stretch of a trigger on OnEvery. Its count starts again whenever When fails.
	Raises bool
	Note
}

func (c *compiler) readDrain(t *table) *Stretch {
	t.require("pool", "during", "amount", "per")
	during := c.readActivities(t, "during")
	return &Stretch{
		Naming: readNaming(t), During: during, Runs: c.including(during), Repeats: true, Drain: true, Note: t.note(),
		Length: c.presentSpan(t, "per", plain), When: c.present(t, "when", plain),
		Do: []*Step{{Verb: DoSpend, Amount: c.present(t, "amount", vocabulary{dice: true}), Pools: someOf(t, "pool", IDs(c.Pools))}},
	}
}

func (c *compiler) readRest(t *table) *Stretch {
	t.require("during", "length")
	rest := &Stretch{
		Naming: readNaming(t), During: c.readActivities(t, "during"), Length: c.presentSpan(t, "length", plain),
		Sleep: c.presentSpan(t, "sleep", plain), Asleep: c.present(t, "asleep", plain),
		When: c.present(t, "when", plain), BeginsWhen: c.present(t, "begins_when", plain),
		Tolerates: c.presentSpan(t, "tolerates", plain), LongestBreak: c.presentSpan(t, "longest_break", plain),
		Adds: c.presentSpan(t, "interruption_adds", plain),
		Gap:  c.presentSpan(t, "gap", plain), GapToStart: oneOf(t, "gap_until", []string{"start", "end"}) == "start",
		Refusal: t.text("refusal"), Repeats: t.flag("repeats"), Do: c.readSteps(t, plain), Note: t.note(),
	}
	rest.Runs = c.restful(rest.During, c.readActivities(t, "except"))
	interruptions := lists.Strings([]Event{OnDamage, OnDropping, OnInitiative, OnSpending, OnFightEnd})
	for _, word := range someOf(t, "interrupted_by", slices.Concat(interruptions, IDs(c.Pools))) {
		if slices.Contains(interruptions, word) {
			rest.InterruptedBy = append(rest.InterruptedBy, Event(word))
		} else {
			rest.SpendingFrom = append(rest.SpendingFrom, word)
		}
	}
	return rest
}

func (r *Ruleset) Rest(id string) *Stretch { return find(r.Rests, id) }

// Formulas lists those that decide when it is complete.
func (s *Stretch) Formulas() []*formula.Formula {
	return lists.NonZero(s.When, s.BeginsWhen, s.Asleep, s.Length.formula(), s.Sleep.formula(),
		s.Tolerates.formula(), s.LongestBreak.formula(), s.Adds.formula(), s.Gap.formula())
}

// StepsAfter lists a rest's own steps, and those of the triggers that follow it.
func (r *Ruleset) StepsAfter(rest *Stretch) []*Step {
	steps := slices.Clone(rest.Do)
	for _, trigger := range r.Triggers {
		if slices.Contains(trigger.On, OnRest) && (len(trigger.Subjects) == 0 || slices.Contains(trigger.Subjects, rest.ID)) {
			steps = append(steps, trigger.Do...)
		}
	}
	return steps
}
