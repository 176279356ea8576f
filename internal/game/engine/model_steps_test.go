package engine_test

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

type modelEvent struct {
	on      ruleset.Event
	subject string
	known   facts
	// injury is the one that was given or made worse.
	injury *engine.Condition
}

func (m *model) happen(on ruleset.Event, subject string, known facts) {
	if on == ruleset.OnDamage {
		m.breakTask()
	}
	for _, rest := range m.rests {
		spent := on == ruleset.OnSpending && slices.Contains(rest.SpendingFrom, subject)
		if rest.tally.Count > 0 && (spent || slices.Contains(rest.InterruptedBy, on)) {
			m.interrupt(rest)
		}
	}
	if len(m.book.Triggers) > 0 {
		m.waiting = append(m.waiting, modelEvent{on: on, subject: subject, known: known})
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
	m.followTests()
	for i := 0; i < len(m.waiting); i++ {
		e := m.waiting[i]
		for _, trigger := range m.book.Triggers {
			if m.State.Alive() && slices.Contains(trigger.On, e.on) {
				m.playTrigger(trigger, e)
				m.followTests()
			}
		}
	}
	m.withdrawOwed()
	m.waiting, m.busy = m.waiting[:0], 0
}

func (m *model) playTrigger(trigger *ruleset.Trigger, e modelEvent) {
	if line := trigger.Reaches; line > 0 && (e.known["before"] >= line || e.known["amount"] < line) {
		return
	}
	if (e.on == ruleset.OnEvery && e.subject != trigger.ID) || !m.concerns(e.subject, trigger.Subjects, trigger.KindsStat) {
		return
	}
	s := m.newScene(m)
	if s.known, s.about = e.known, e.injury; !m.holds(trigger.When, s) {
		return
	}
	s.play(trigger.Do)
	if trigger.Use != nil {
		m.attempt(trigger.Use, m, engine.Terms{}).playIfAllowed()
	}
}

func (m *model) concerns(subject string, listed []string, stat string) bool {
	if stat != "" {
		value, _ := m.lookup(stat)
		return slices.Contains(ruleset.Kinds(value.Text), subject)
	}
	return len(listed) == 0 || slices.Contains(listed, subject)
}

// scene is one run of steps: who plays them, on whom, and what they can read.
type scene struct {
	user, target *model
	known        facts
	// kept has an action's choice, and what steps have kept.
	kept map[string]formula.Value
	// about is the injury or the wound, as it was at the start.
	about *engine.Condition
	// label is the action's.
	label string
	// mayReopen, if not nil, picks the held bleeding that is this action's own.
	mayReopen func(engine.ConditionID) bool
	// lasts is the time that its user gave, or 0.
	lasts gametime.Duration
}

func (m *model) newScene(target *model) *scene { return &scene{user: m, target: target} }

func (s *scene) keep(name string, value formula.Value) {
	if s.kept == nil {
		s.kept = map[string]formula.Value{}
	}
	s.kept[name] = value
}

func (s *scene) read(name string) (formula.Value, bool) {
	if value, is := s.kept[name]; is {
		return value, true
	}
	if strings.HasPrefix(name, "target.") {
		value, err := s.target.lookup(name)
		return value, err == nil
	}
	if strings.HasPrefix(name, "injury.") || strings.HasPrefix(name, "wound.") {
		return s.target.readSubject(name, cmp.Or(s.about, &engine.Condition{})), true
	}
	return s.known.read(name)
}

func (s *scene) play(steps []*ruleset.Step) {
	for _, step := range steps {
		on := s.target
		if step.OnUser {
			on = s.user
		}
		if step.Verb == ruleset.DoKeep {
			var value formula.Value
			if s.user.holds(step.When, s) {
				value.Number = s.user.work(step.Amount, s)
			}
			s.keep(step.Name, value)
		} else if on.State.Alive() && s.user.holds(step.When, s) {
			on.playStep(step, s)
		}
	}
}

func (m *model) playStep(step *ruleset.Step, s *scene) {
	for _, name := range step.Pools {
		if pool := m.poolIndex(name); pool >= 0 {
			m.movePoints(step, pool, s)
		}
	}
	switch step.Verb {
	case ruleset.DoKill:
		m.lose(0, "", max(m.hits(), 0))
		m.become(engine.Dead)
		m.readState(byOtherMeans)
	case ruleset.DoMark:
		m.markBy(step, s)
	case ruleset.DoUnmark:
		m.unmarkBy(step, s)
	case ruleset.DoAsk:
		m.ask(step, s)
	case ruleset.DoInjure:
		m.injure(step, s.amount(step, 0))
	case ruleset.DoTreat:
		m.treat(s.about, s.user.work(step.Amount, s))
	case ruleset.DoLeave:
		m.leave(s.about, s.amount(step, 0))
	case ruleset.DoStanch:
		m.hold(step, s)
	case ruleset.DoReopen:
		m.reopen(s)
	}
}

// amount throws the step's dice, so it is asked only where there is something to do.
func (s *scene) amount(step *ruleset.Step, otherwise int64) int64 {
	if step.Amount == nil {
		return max(otherwise, 0)
	}
	return max(s.user.work(step.Amount, s).Whole(), 0)
}

func (m *model) movePoints(step *ruleset.Step, pool int, s *scene) {
	if step.Verb == ruleset.DoHeal && step.Amount != nil {
		pool = m.healedFor(pool)
	}
	switch held := &m.Pools[pool]; {
	case step.Verb == ruleset.DoHeal && (held.Taken() > 0 || m.writtenPool(pool).Open):
		if points := s.amount(step, held.Taken()); points > 0 {
			m.heal(pool, points, step.Natural)
		}
	case step.Verb == ruleset.DoSpend && m.spendable(pool) > 0:
		m.spend(pool, min(s.amount(step, held.Current()), m.spendable(pool)))
	case step.Verb == ruleset.DoDamage:
		if points := s.amount(step, held.Current()); points > 0 {
			m.strike(pool, step.Kind, points)
		}
	}
}

func (m *model) markBy(step *ruleset.Step, s *scene) {
	number := s.amount(step, 0)
	switch {
	case number == 0 && step.Amount != nil, step.AsksFor && s.lasts == 0:
	case step.Condition == "bleeding":
		m.bleed(number)
	case step.Condition == "stun":
		m.stun(number)
	default:
		mark := engine.Condition{Sort: engine.Marked, Name: step.Condition, Number: number}
		switch {
		case step.AsksFor:
			mark.Ends = m.clock.Elapsed + s.lasts
		case step.Until == ruleset.NewDay:
			mark.Ends = m.clock.Elapsed + 1 + (noon-m.clock.TimeOfDay()-1+gametime.Day)%gametime.Day
		case step.Until != "":
			mark.Until, mark.UntilEnd = s.user.ID, step.Until == ruleset.TurnEnd
		case step.For != nil:
			mark.Ends = m.clock.Elapsed + max(s.user.length(step.For, s), 1)
		case step.Turns != nil:
			mark.Turns = max(s.user.work(step.Turns, s).Whole(), 1)
		}
		m.mark(mark)
	}
}

func (m *model) unmarkBy(step *ruleset.Step, s *scene) {
	switch name := step.Condition; {
	case name == "bleeding" && m.Bleeding() > 0:
		m.stanch(s.amount(step, math.MaxInt64))
	case name == "stun" && m.StunnedFor() > 0:
		m.unstun(s.amount(step, math.MaxInt64))
	case m.MarkNumber(name) > 0:
		if number := s.amount(step, math.MaxInt64); number > 0 {
			m.unmark(name, number)
			m.withdrawOwed()
		}
	}
}
