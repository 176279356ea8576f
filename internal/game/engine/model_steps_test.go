package engine_test

import (
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

type modelEvent struct {
	on      ruleset.Event
	subject string
	known   facts
}

func (m *model) happen(on ruleset.Event, subject string, known facts) {
	for _, rest := range m.rests {
		spent := on == ruleset.OnSpending && slices.Contains(rest.SpendingFrom, subject)
		if rest.tally.Count > 0 && (spent || slices.Contains(rest.InterruptedBy, on)) {
			m.interrupt(rest)
		}
	}
	if len(m.book.Triggers) > 0 {
		m.waiting = append(m.waiting, modelEvent{on, subject, known})
	}
}

func (m *model) together(play func()) {
	m.busy++
	play()
	m.busy--
	m.playTriggers()
}

func (m *model) playTriggers() {
	if m.busy > 0 {
		return
	}
	m.busy++
	for i := 0; i < len(m.waiting); i++ {
		e := m.waiting[i]
		for _, trigger := range m.book.Triggers {
			if m.State.Alive() && slices.Contains(trigger.On, e.on) {
				m.playTrigger(trigger, e)
			}
		}
	}
	m.waiting, m.busy = m.waiting[:0], 0
}

func (m *model) playTrigger(trigger *ruleset.Trigger, e modelEvent) {
	if line := trigger.Reaches; line > 0 && (e.known["before"] >= line || e.known["amount"] < line) {
		return
	}
	if !m.concerns(e.subject, trigger.Subjects, trigger.KindsStat) || !m.holds(trigger.When, e.known) {
		return
	}
	m.playSteps(trigger.Do, e.known)
	if use := trigger.Use; use != nil && m.State.Alive() && (m.State == engine.OK || use.WhileDown) {
		m.use(use)
	}
}

func (m *model) concerns(subject string, listed []string, stat string) bool {
	if stat != "" {
		value, _ := m.lookup(stat)
		return slices.Contains(ruleset.Kinds(value.Text), subject)
	}
	return len(listed) == 0 || slices.Contains(listed, subject)
}

func (m *model) use(action *ruleset.Action) {
	known := facts{}
	if action.Cost != nil && action.Cost.Reads("amount") || action.When != nil && action.When.Reads("amount") {
		known["amount"] = m.work(action.Amount, nil).Whole()
	}
	if !m.holds(action.When, known) {
		return
	}
	if action.Cost != nil {
		pool, cost := m.poolIndex(action.CostPool), m.work(action.Cost, known).Whole()
		if cost > m.spendable(pool) {
			return
		}
		m.spend(pool, cost)
	}
	if _, early := known["amount"]; action.Amount != nil && !early {
		known["amount"] = m.work(action.Amount, nil).Whole()
	}
	if action.Check != nil {
		m.natural = 0
		known["roll"] = m.work(action.Check, known).Whole()
		known["natural"], known["margin"] = m.natural, known["roll"]-m.work(action.Against, known).Whole()
	}
	steps := action.Do
	if i := slices.IndexFunc(action.Outcomes, func(o *ruleset.CheckResult) bool { return m.holds(o.When, known) }); i >= 0 {
		steps = slices.Concat(steps, action.Outcomes[i].Do)
	}
	m.playSteps(steps, known)
}

func (m *model) playSteps(steps []*ruleset.Step, known facts) {
	for _, step := range steps {
		if !m.State.Alive() || !m.holds(step.When, known) {
			continue
		}
		for _, name := range step.Pools {
			if pool := m.poolIndex(name); pool >= 0 {
				m.movePoints(step, pool, known)
			}
		}
		switch step.Verb {
		case ruleset.DoKill:
			m.lose(0, "", max(m.hits(), 0))
			m.become(engine.Dead)
			m.readState(byOtherMeans)
		case ruleset.DoMark:
			m.markBy(step, known)
		case ruleset.DoUnmark:
			m.unmarkBy(step, known)
		}
	}
}

// amount throws the step's dice, so it is asked only where there is something to do.
func (m *model) amount(step *ruleset.Step, known facts, otherwise int64) int64 {
	if step.Amount == nil {
		return max(otherwise, 0)
	}
	return max(m.work(step.Amount, known).Whole(), 0)
}

func (m *model) movePoints(step *ruleset.Step, pool int, known facts) {
	switch held := &m.Pools[pool]; {
	case step.Verb == ruleset.DoHeal && (held.Taken() > 0 || m.writtenPool(pool).Open):
		if points := m.amount(step, known, held.Taken()); points > 0 {
			m.heal(pool, points, step.Natural)
		}
	case step.Verb == ruleset.DoSpend && m.spendable(pool) > 0:
		m.spend(pool, min(m.amount(step, known, held.Current()), m.spendable(pool)))
	case step.Verb == ruleset.DoDamage:
		if points := m.amount(step, known, held.Current()); points > 0 {
			m.strike(pool, step.Kind, points)
		}
	}
}

func (m *model) markBy(step *ruleset.Step, known facts) {
	number := m.amount(step, known, 0)
	switch {
	case number == 0 && step.Amount != nil:
	case step.Condition == "bleeding":
		m.bleed(number)
		m.followBleeding()
	case step.Condition == "stun":
		m.stun(number)
	default:
		mark := engine.Condition{Sort: engine.Marked, Name: step.Condition, Number: number}
		switch {
		case step.Until == ruleset.NewDay:
			mark.Ends = m.clock.Elapsed + 1 + (noon-m.clock.TimeOfDay()-1+gametime.Day)%gametime.Day
		case step.For != nil:
			mark.Ends = m.clock.Elapsed + max(m.length(step.For, known), 1)
		case step.Turns != nil:
			mark.Turns = max(m.work(step.Turns, known).Whole(), 1)
		}
		m.mark(mark)
	}
}

func (m *model) unmarkBy(step *ruleset.Step, known facts) {
	switch name := step.Condition; {
	case name == "bleeding" && m.Bleeding() > 0:
		m.stanch(m.amount(step, known, math.MaxInt64))
		m.followBleeding()
	case name == "stun" && m.StunnedFor() > 0:
		m.unstun(m.amount(step, known, math.MaxInt64))
	case m.MarkNumber(name) > 0:
		if number := m.amount(step, known, math.MaxInt64); number > 0 {
			m.unmark(name, number)
		}
	}
}
