package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// event is something that has happened to a character, and waits for its triggers.
type event struct {
	on ruleset.Event
	// subject is the kind, pool, activity, rest or condition that it is about.
	subject string
	// amount is the points, or a mark's new number; before is the hits, or its old one.
	amount, before, excess int64
	critical, subdue       bool
	// qualities are a blow's, and parts what each of its types took.
	qualities []string
	parts     []Wound
	// about is the injury or the wound as it was, or nil.
	about *Condition
	// depth counts the triggers that led to it.
	depth int
}

// triggerQueue holds one character's events until their triggers can be played.
type triggerQueue struct {
	events []event
	held   bool
	// depth is 1 while the triggers of a first event are played, 2 for an event that those raised, and so on. Otherwise it is 0.
	depth int
}

// raise queues an event. Its triggers are played in order once the thing that caused it is over.
func (s *sheet) raise(e event) {
	if e.on == ruleset.OnDamage {
		s.breakOffTask()
	}
	if len(s.Rests) > 0 {
		s.interruptRests(e)
	}
	if len(s.book.TriggersOn(e.on)) > 0 {
		e.depth = s.triggers.depth
		s.triggers.events = append(s.triggers.events, e)
	}
}

// together holds the triggers back until all of something has been played.
func (s *sheet) together(play func()) {
	was := s.triggers.held
	s.triggers.held = true
	play()
	s.triggers.held = was
	s.react()
}

// react plays the triggers of the events that are waiting, and of those that this adds, unless they are being held back.
func (s *sheet) react() {
	q := &s.triggers
	if q.held || (len(q.events) == 0 && len(s.book.Following()) == 0 && !s.has(Owed)) {
		return
	}
	q.held = true
	s.followTests()
	for i := 0; i < len(q.events); i++ {
		e := q.events[i]
		q.depth = e.depth + 1
		for _, trigger := range s.book.TriggersOn(e.on) {
			if m := (&moment{who: s, event: e}); s.setsOff(trigger, m) {
				s.fire(trigger, m)
				s.followTests()
			}
		}
	}
	s.withdrawOwed()
	*q = triggerQueue{events: q.events[:0]}
}

func (s *sheet) setsOff(trigger *ruleset.Trigger, m *moment) bool {
	reached := trigger.Reaches == 0 || (m.before < trigger.Reaches && m.amount >= trigger.Reaches)
	concerns := s.values.among(m.subject, trigger.Subjects, trigger.KindsStat)
	if m.on == ruleset.OnEvery {
		concerns = m.subject == trigger.ID
	} else if len(m.parts) > 1 {
		concerns = slices.ContainsFunc(m.parts, func(part Wound) bool {
			return part.Points > 0 && s.values.among(part.Kind, trigger.Subjects, trigger.KindsStat)
		})
	}
	return s.State.Alive() && reached && concerns && s.holds(trigger.Label, trigger.When, m)
}

// among is true of everything where neither a list nor a stat narrows it.
func (v *values) among(subject string, listed []string, stat string) bool {
	if stat != "" {
		return slices.Contains(v.kinds(stat), subject)
	}
	return len(listed) == 0 || slices.Contains(listed, subject)
}

func (s *sheet) fire(trigger *ruleset.Trigger, m *moment) {
	switch {
	case s.triggers.depth > limits.TriggerDepth:
		s.failOnLoop(limits.TriggerDepth, "in a row", trigger.ID, trigger.At)
	case s.triggers.depth > 1 && len(s.triggers.events) > limits.TriggerEvents:
		s.failOnLoop(limits.TriggerEvents, "in all", trigger.ID, trigger.At)
	case s.triggers.depth > 1:
		s.charge(1)
	}
	s.playSteps(trigger.Do, m, source{collection: "trigger", Naming: &trigger.Naming, Note: &trigger.Note})
	if s.wouldUse(trigger.Use) {
		at := usable{Action: trigger.Use}.attempt(s, s, Terms{})
		at.pay()
		at.perform()
	}
}

// wouldUse asks the requirement first, since it fails in most rounds and a refusal takes long to word.
func (s *sheet) wouldUse(action *ruleset.Action) bool {
	if action == nil {
		return false
	}
	at := usable{Action: action}.attempt(s, s, Terms{})
	return s.holds(action.Label, action.When, &at.moment) && at.refusal() == nil
}

func (s *sheet) failOnLoop(limit int, how, last string, at ruleset.Position) {
	failf(usererror.BadRules, "for %s, the triggers set one another off over %d times %s, as far as %s (%s line %d): "+
		"give one of them a when that ends it", s.Name, limit, how, last, at.File, at.Line)
}

// triggersLive reports whether the next round could set off a trigger that does something.
func (s *sheet) triggersLive() bool {
	if len(s.book.Triggers) == 0 || !s.State.Alive() {
		return false
	}
	m := s.present()
	for _, trigger := range s.book.RoundTriggers() {
		if !s.holds(trigger.Label, trigger.When, m) {
			continue
		}
		acts := func(step *ruleset.Step) bool {
			return s.book.Rolls(step.When) || (s.hasWork(step) && s.holds(trigger.Label, step.When, m) && !s.movesNothing(step, m))
		}
		if s.wouldUse(trigger.Use) || slices.ContainsFunc(trigger.Do, acts) {
			return true
		}
	}
	return false
}

// movesNothing is true of a step whose points depend on stats alone, and come to none, such as fast healing for someone without it.
func (s *sheet) movesNothing(step *ruleset.Step, m *moment) bool {
	if len(step.Pools) == 0 || step.Amount == nil || s.book.Rolls(step.Amount) {
		return false
	}
	varies := func(name string) bool { return s.book.Stat(name) == nil && s.book.Option(name) == nil }
	return !slices.ContainsFunc(step.Amount.Names(), varies) && s.work("", step.Amount, m).Whole() <= 0
}
