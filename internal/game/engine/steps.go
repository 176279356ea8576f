package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// source is the part of the ruleset that some steps belong to.
type source struct {
	collection string
	*ruleset.Naming
	*ruleset.Note
	// remedy is set if the steps are a remedy's. rolls are then the dice of its amount, and modifier is for its recovery roll.
	remedy   *Remedy
	rolls    []dice.Roll
	modifier int64
	// lasts is the time that the user of an action gave, or 0.
	lasts gametime.Duration
}

// stepsInAMoment is roughly how many of a ruleset's steps take as long to play as a moment of time does.
const stepsInAMoment = 4

// playSteps plays them in order on the moment's target, or else on its own character. The dead take no more.
func (s *sheet) playSteps(steps []*ruleset.Step, m *moment, from source) {
	s.charge(len(steps) / stepsInAMoment)
	s.unseen = true
	for _, step := range steps {
		on := s
		if m.target != nil && !step.OnUser {
			on = m.target
		}
		// A value is kept even for the dead, since a later step may fall on the other one.
		if (on.State.Alive() || step.Verb == ruleset.DoKeep) && on.stepHolds(step, from.Label, m) {
			stepPlayer{on, step, from}.playStep(m)
		}
	}
}

// stepPlayer plays one step on a sheet. The moment is not a field, since that would move every one of them to the heap.
type stepPlayer struct {
	*sheet
	step *ruleset.Step
	from source
}

// stepHolds throws any dice in a step's when even if there is nothing to do, so that all rounds roll alike.
func (s *sheet) stepHolds(step *ruleset.Step, what string, m *moment) bool {
	if s.book.Rolls(step.When) {
		return !s.work(what, step.When, m).IsZero() && s.hasWork(step)
	}
	return s.hasWork(step) && s.holds(what, step.When, m)
}

// hasWork is false for a step that could change nothing, whatever its formulas come to.
func (s *sheet) hasWork(step *ruleset.Step) bool {
	switch step.Verb {
	case ruleset.DoHeal, ruleset.DoDamage, ruleset.DoSpend:
		// A rest names dozens of pools, of which a character holds a few.
		for i := range s.Pools {
			if s.moves(step, s.movedFor(step, i)) && slices.Contains(step.Pools, s.Pools[i].Name) {
				return true
			}
		}
		return false
	case ruleset.DoReopen:
		return s.has(Held)
	case ruleset.DoUnmark:
		return s.amountOf(step.Condition) > 0
	}
	return true
}

// poolOf gives the index of the pool that a step moves when it names one, or -1.
func (s *sheet) poolOf(step *ruleset.Step, pool string) int {
	return s.movedFor(step, s.poolIndex(pool))
}

func (s *sheet) movedFor(step *ruleset.Step, i int) int {
	if i >= 0 && step.Verb == ruleset.DoHeal && step.Amount != nil {
		return s.healedFor(i)
	}
	return i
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

func (c *Character) amountOf(condition string) int64 {
	switch condition {
	case ruleset.NameBleeding:
		return c.Bleeding()
	case ruleset.NameStun:
		return c.StunnedFor()
	}
	return c.MarkNumber(condition)
}

func (p stepPlayer) playStep(m *moment) {
	if len(p.step.Pools) > 0 {
		for _, pool := range p.step.Pools {
			if i := p.poolOf(p.step, pool); p.moves(p.step, i) {
				p.movePoints(i, m)
			}
		}
		return
	}
	number, exactly := int64(allOf), exact.Number{}
	if p.step.Amount != nil {
		exactly = p.work(p.from.Label, p.step.Amount, m).Number
		number = max(exactly.Whole(), 0)
	}
	switch {
	case p.step.Verb == ruleset.DoKeep:
		m.kept = append(slices.Clip(m.kept), keptValue{p.step.Name, formula.Value{Number: exactly}})
	case p.step.Verb == ruleset.DoAsk:
		p.ask(max(exactly.Whole(), 0), m)
	case p.step.Verb == ruleset.DoTreat:
		p.treatByStep(exactly, m)
	case p.step.Verb == ruleset.DoReopen:
		p.reopen(func(c Condition) bool {
			return m.about != nil && c.About == m.about.ID && c.Detail == p.from.Label && !slices.Contains(m.heldByOthers, c.ID)
		})
	case p.step.Verb == doRemedyTreatment:
		p.treatByRemedy(m)
	case p.step.Verb == doRemedyBoost:
		p.boost(Condition{Sort: Boosted, Name: p.from.Label, Effects: p.from.remedy.Raises}.ending(End{For: p.from.remedy.For}, p.now()))
	case p.step.Verb == doRemedyHealing:
		p.takeRemedy(max(m.amount, 0))
	case p.step.Verb == ruleset.DoKill:
		p.kill("", named(p.from.Label))
	case p.step.Verb == ruleset.DoTell:
		p.messages++
		p.passOn(strings.ReplaceAll(p.step.Text, "{}", strconv.FormatInt(number, 10)))
	case p.step.Verb == ruleset.DoLeave:
		p.leave(number, m)
	case number == 0:
	case p.step.Verb == ruleset.DoInjure:
		p.injureByStep(number)
	case p.step.Verb == ruleset.DoStanch:
		p.stanchByStep(number, m)
	case p.step.Verb == ruleset.DoUnmark:
		p.lessen(p.step.Condition, number)
	case p.step.Condition == ruleset.NameBleeding:
		p.bleed("", "", number)
	case p.step.Condition == ruleset.NameStun:
		p.stun(number, p.book.Stun.Penalty)
	default:
		p.markByStep(number, m)
	}
}

func (p stepPlayer) lessen(condition string, number int64) {
	switch condition {
	case ruleset.NameBleeding:
		p.stanch(number)
	case ruleset.NameStun:
		p.unstun(number)
	default:
		p.unmark(0, condition, number)
		// A later step may give the condition afresh, and a roll that was owed for the old one is not for that.
		p.withdrawOwed()
	}
}

func (p stepPlayer) markByStep(number int64, m *moment) {
	var end End
	switch {
	case p.step.AsksFor && p.from.lasts == 0:
		return
	case p.step.AsksFor:
		end.For = p.from.lasts
	case p.step.Until == ruleset.NewDay:
		end.For = p.clock.Until(p.book.Day.Begins)
	case p.step.Until != "":
		end.Until, end.UntilEnd = m.who.ID, p.step.Until == ruleset.TurnEnd
	case p.step.For != nil:
		end.For = max(p.length(p.from.Label, p.step.For, m), gametime.Second)
	case p.step.Turns != nil:
		end.Turns = min(max(p.work(p.from.Label, p.step.Turns, m).Whole(), 1), limits.Amount)
	}
	mark := Condition{Name: p.step.Condition}.ending(end, p.now())
	if p.step.Amount != nil {
		mark.Number = number
	}
	p.mark(mark, ruleset.Replace)
}

// movePoints rounds an amount down, and takes one below zero for nothing.
func (p stepPlayer) movePoints(i int, m *moment) {
	points := p.Pools[i].Taken()
	if p.step.Verb != ruleset.DoHeal {
		points = max(p.Pools[i].Current(), 0)
	}
	var amount worked
	if p.step.Amount != nil {
		amount = p.work(p.from.Label, p.step.Amount, m)
		points = max(amount.Whole(), 0)
	}
	if points == 0 {
		return
	}
	why := p.explainStep(amount, m)
	switch p.step.Verb {
	case ruleset.DoHeal:
		p.heal(i, points, p.step.Natural, why)
	case ruleset.DoSpend:
		p.spend(i, min(points, p.spendable(i)), why)
	default:
		p.hurt(i, []hit{{p.woundOf(p.step.Kind, points), why}}, happening{})
	}
}

func (p stepPlayer) explainStep(amount worked, m *moment) Cause {
	if p.ledger == nil {
		return Cause{}
	}
	why := Cause{
		Fact: Fact{Kind: KindNamed, Name: p.from.Label, Rolls: amount.rolls}, Rule: p.from.collection + "." + p.from.ID,
		Formula: "all", Values: "all", Source: p.from.Source, Assumed: p.from.Assumed,
	}
	if p.step.Amount != nil {
		why.Formula, why.Values = p.step.Amount.String(), p.step.Amount.WithValues(m.scope())
	}
	return why
}

// passOn puts the text of a tell step into the log, until the command has told as much as one entry may hold.
func (p stepPlayer) passOn(text string) {
	if p.ledger == nil {
		return
	}
	if p.budget.told > limits.ToldBytes {
		p.ledger.once(p.now(), Fact{Kind: "too_many_messages"})
		return
	}
	// A full list drops its last events to take a new one, so count only what it has grown by.
	before := p.ledger.eventBytes()
	p.tell(Fact{Text: text})
	p.budget.told += p.ledger.eventBytes() - before
}
