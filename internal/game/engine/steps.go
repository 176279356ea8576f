package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// source is the part of the ruleset that some steps belong to.
type source struct {
	collection string
	*ruleset.Naming
	*ruleset.Note
	// remedy is set if the steps are a remedy's, and rolls are then the dice of its amount.
	remedy *Remedy
	rolls  []dice.Roll
}

// stepsInAMoment is roughly how many of a ruleset's steps take as long to play as a moment of time does.
const stepsInAMoment = 4

// playSteps plays them in order on the moment's target, or else on its own character. The dead take no more.
func (s *sheet) playSteps(steps []*ruleset.Step, m *moment, from source) {
	s.charge(len(steps) / stepsInAMoment)
	for _, step := range steps {
		on := s
		if m.target != nil && !step.OnUser {
			on = m.target
		}
		if !on.State.Alive() || !on.stepHolds(step, m, from) {
			continue
		}
		on.playStep(step, m, from)
	}
}

// stepHolds throws any dice in a step's when even if there is nothing to do, so that all rounds roll alike.
func (s *sheet) stepHolds(step *ruleset.Step, m *moment, from source) bool {
	if s.book.Rolls(step.When) {
		return !s.work(from.Label, step.When, m).IsZero() && s.hasWork(step)
	}
	return s.hasWork(step) && s.holds(from.Label, step.When, m)
}

// hasWork is false for a step that could change nothing, whatever its formulas come to.
func (s *sheet) hasWork(step *ruleset.Step) bool {
	switch step.Verb {
	case ruleset.DoHeal, ruleset.DoDamage, ruleset.DoSpend:
		return slices.ContainsFunc(step.Pools, func(pool string) bool { return s.moves(step, s.poolIndex(pool)) })
	case ruleset.DoUnmark:
		return s.amountOf(step.Condition) > 0
	}
	return true
}

func (s *sheet) moves(step *ruleset.Step, i int) bool {
	switch {
	case i < 0:
		return false
	case step.Verb == ruleset.DoHeal:
		return len(s.Pools[i].Wounds) > 0 || s.pools[i].open
	}
	return step.Verb == ruleset.DoDamage || s.spendable(i) > 0
}

func (s *sheet) amountOf(condition string) int64 {
	switch condition {
	case ruleset.NameBleeding:
		return s.Bleeding()
	case ruleset.NameStun:
		return s.StunnedFor()
	}
	return s.MarkNumber(condition)
}

func (s *sheet) playStep(step *ruleset.Step, m *moment, from source) {
	if len(step.Pools) > 0 {
		for _, pool := range step.Pools {
			if i := s.poolIndex(pool); s.moves(step, i) {
				s.movePoints(step, i, m, from)
			}
		}
		return
	}
	number := int64(allOf)
	if step.Amount != nil {
		number = max(s.work(from.Label, step.Amount, m).Whole(), 0)
	}
	switch {
	case step.Verb == doRemedyHealing:
		s.takeRemedy(max(m.amount, 0), from)
	case step.Verb == ruleset.DoKill:
		s.kill("", named(from.Label))
	case step.Verb == ruleset.DoTell:
		s.messages++
		s.passOn(strings.ReplaceAll(step.Text, "{}", strconv.FormatInt(number, 10)))
	case number == 0:
	case step.Verb == ruleset.DoUnmark:
		s.lessen(step.Condition, number)
	case step.Condition == ruleset.NameBleeding:
		s.bleed("", "", number)
	case step.Condition == ruleset.NameStun:
		s.stun(number, s.book.Stun.Penalty)
	default:
		s.markByStep(step, number, m, from)
	}
}

func (s *sheet) lessen(condition string, number int64) {
	switch condition {
	case ruleset.NameBleeding:
		s.stanch(number)
	case ruleset.NameStun:
		s.unstun(number)
	default:
		s.unmark(condition, number)
	}
}

func (s *sheet) markByStep(step *ruleset.Step, number int64, m *moment, from source) {
	var end End
	switch {
	case step.UntilNewDay:
		end.For = s.clock.Until(s.book.Day.Begins)
	case step.For != nil:
		end.For = max(s.length(from.Label, step.For, m), gametime.Second)
	case step.Turns != nil:
		end.Turns = min(max(s.work(from.Label, step.Turns, m).Whole(), 1), limits.Amount)
	}
	mark := Condition{Name: step.Condition}.ending(end, s.now())
	if step.Amount != nil {
		mark.Number = number
	}
	s.mark(mark, ruleset.Replace)
}

// movePoints rounds an amount down, and takes one below zero for nothing.
func (s *sheet) movePoints(step *ruleset.Step, i int, m *moment, from source) {
	points := s.Pools[i].Taken()
	if step.Verb != ruleset.DoHeal {
		points = max(s.Pools[i].Current(), 0)
	}
	var amount worked
	if step.Amount != nil {
		amount = s.work(from.Label, step.Amount, m)
		points = max(amount.Whole(), 0)
	}
	if points == 0 {
		return
	}
	why := s.explainStep(step, amount, m, from)
	switch step.Verb {
	case ruleset.DoHeal:
		s.heal(i, points, step.Natural, why)
	case ruleset.DoSpend:
		s.spend(i, min(points, s.spendable(i)), why)
	default:
		s.hurt(i, s.woundOf(step.Kind, points), why, happening{})
	}
}

func (s *sheet) explainStep(step *ruleset.Step, amount worked, m *moment, from source) Cause {
	if s.ledger == nil {
		return Cause{}
	}
	why := Cause{
		Fact: Fact{Kind: KindNamed, Name: from.Label, Rolls: amount.rolls}, Rule: from.collection + "." + from.ID, Formula: "all",
		Values: "all",
		Source: from.Source, Assumed: from.Assumed,
	}
	if step.Amount != nil {
		why.Formula, why.Values = step.Amount.String(), step.Amount.WithValues(m.scope())
	}
	return why
}

// passOn puts the text of a tell step into the log, until the command has told as much as one entry may hold.
func (s *sheet) passOn(text string) {
	if s.ledger == nil {
		return
	}
	if s.budget.told > limits.ToldBytes {
		if untold := (Fact{Kind: "too_many_messages"}); !s.ledger.hasTold(untold) {
			s.tell(untold)
		}
		return
	}
	// A full list drops its last events to take a new one, so count only what it has grown by.
	before := s.ledger.eventBytes()
	s.tell(Fact{Text: text})
	s.budget.told += s.ledger.eventBytes() - before
}

func (l *ledger) eventBytes() (bytes int) {
	for _, event := range l.events {
		bytes += len(event.Text)
	}
	return bytes
}

func (l *ledger) hasTold(fact Fact) bool {
	return slices.ContainsFunc(l.events, func(e Event) bool { return e.Equal(&fact) })
}
