package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// moment is what a formula reads of the present: a character as it is now, and what has just happened to it.
type moment struct {
	who *sheet
	// target is the one whom an action is used on.
	target *sheet
	event
	// roll, natural and margin are a check's.
	roll, natural, margin, firstDie int64
	// kept is an action's choice, and then the values that its steps have kept.
	kept []keptValue
	// heldByOthers is bleeding that earlier or later first aid holds, and that this action therefore cannot reopen.
	heldByOthers []ConditionID
	// dayLength, if not 0, is what each of an injury's days lasts.
	dayLength gametime.Duration
	// rolled, if not nil, stands for the next formula's dice.
	rolled *int64
	// read is what the formula being worked out has read.
	read inputs
}

type keptValue struct {
	name string
	formula.Value
}

func (s *sheet) present() *moment { return &moment{who: s} }

func (m *moment) scope() formula.Scope { return formula.Scope{Lookup: m.lookup} }

func (m *moment) lookup(name string) (formula.Value, error) {
	who := m.who
	if other, turned := strings.CutPrefix(name, ruleset.TargetPrefix); turned && m.target != nil {
		who, name, m.read.varies = m.target, other, true
	}
	means := who.book.Meaning(name)
	switch pool := means.Pool; {
	case means.Stat != nil || means.Option != nil || name == ruleset.NameMonster:
		value, err := who.values.read(name, means)
		m.read.varies = m.read.varies || value.Dice != nil
		return value, err
	// An open-ended pool's maximum moves with what it holds.
	case pool != nil && means.Part == "" && !pool.Open:
		if value, err := who.values.read(name, means); err == nil {
			return value, nil
		}
		// A pool that the character lacks holds nothing.
		return formula.Int(0), nil
	}
	switch {
	// Nobody gains a pool without new values, so there is nothing to keep track of.
	case means.Pool != nil && who.Pool(means.Pool.ID) == nil:
		return formula.Int(0), nil
	case means.Condition != nil || means.Pool != nil:
		count := who.count(means)
		m.read.note(reading{means, count})
		return formula.Int(count), nil
	case name == ruleset.NameInFight:
		m.read.note(reading{&fighting, who.count(&fighting)})
	case name == ruleset.NameState || name == ruleset.NameActivity:
		m.read.doing = true
	default:
		m.read.varies = true
	}
	if value, known := who.gauge(name); known {
		return value, nil
	}
	return m.circumstance(name), nil
}

// gauge reads what changes from moment to moment.
func (s *sheet) gauge(name string) (formula.Value, bool) {
	switch name {
	case ruleset.NameState:
		return formula.Word(string(s.State)), true
	case ruleset.NameActivity:
		return formula.Value{Text: string(s.doing), Broader: string(s.book.Base(s.doing)), WordOnly: true}, true
	case ruleset.NameBleeding:
		return formula.Int(s.Bleeding()), true
	case ruleset.NameCanAct:
		return formula.Truth(s.canAct()), true
	case ruleset.NameInFight:
		return formula.Truth(s.inFight), true
	case ruleset.NameStun:
		return formula.Int(-Standing{Penalties: s.penalties()}.PenaltyFrom(FromStun, "")), true
	case ruleset.NameInjuries:
		return formula.Int(-Standing{Penalties: s.penalties()}.PenaltyFrom(FromInjury, "")), true
	case ruleset.NameActionPenalty:
		return formula.Int(-Standing{Penalties: s.penalties()}.PenaltyOn(ruleset.Actions)), true
	case ruleset.NameCastingPenalty:
		return formula.Int(-Standing{Penalties: s.penalties()}.PenaltyOn(ruleset.Casting)), true
	}
	return formula.Value{}, false
}

// part is 0 for a pool that the character lacks.
func (p *Pool) part(name string) int64 {
	switch {
	case p == nil:
		return 0
	case name == ruleset.NameCurrent:
		return p.Current()
	case name == ruleset.NameTaken:
		return p.Taken()
	}
	return p.Max
}

func (m *moment) circumstance(name string) formula.Value {
	for _, kept := range m.kept {
		if kept.name == name {
			return kept.Value
		}
	}
	if value, known := m.ofSubject(name); known {
		return value
	}
	if kind, is := strings.CutPrefix(name, ruleset.DamagePrefix); is {
		return formula.Int(lists.Find(m.parts, func(part Wound) bool { return part.Kind == kind }).Points)
	}
	switch name {
	case ruleset.NameAmount, ruleset.NameDamage:
		return formula.Int(m.amount)
	case ruleset.NameExcess:
		return formula.Int(m.excess)
	case ruleset.NameBefore:
		return formula.Int(m.before)
	case ruleset.NameCritical:
		return formula.Truth(m.critical)
	case ruleset.NameSubdue:
		return formula.Truth(m.subdue)
	case ruleset.NameRoll:
		return formula.Int(m.roll)
	case ruleset.NameNatural:
		return formula.Int(m.natural)
	case ruleset.NameFirstDie:
		return formula.Int(m.firstDie)
	case ruleset.NameMargin:
		return formula.Int(m.margin)
	}
	// What is left is a quality, or a value whose step did not hold.
	return formula.Truth(slices.Contains(m.qualities, name))
}

// worked is one working-out of a formula.
type worked struct {
	exact.Number
	rolls []dice.Roll
	// firstDie is 0 if there is none, or if it is hidden in a total from the table.
	firstDie int64
}

func (w worked) onTheDice() (total int64) {

	for _, roll := range w.rolls {
		for _, face := range roll.Faces {
			total += face
		}
	}
	return total
}

// work rolls a formula's dice, or takes the total that fell at the table for them.
func (s *sheet) work(what string, f *formula.Formula, m *moment) worked {
	shaken := cup{who: m.who, fallen: m.rolled}
	n, err := m.evaluate(f, shaken.roll)
	s.failAt(what, f, cmp.Or(err, checkSize(f, n)))
	return shaken.finish(n, m)
}

// number is for a formula with no dice.
func (s *sheet) number(what string, f *formula.Formula, m *moment) exact.Number {
	n, err := m.evaluate(f, nil)
	s.failAt(what, f, cmp.Or(err, checkSize(f, n)))
	return n
}

// holds is true of an absent formula, and false of one that reads a stat which the character lacks.
func (s *sheet) holds(what string, f *formula.Formula, m *moment) bool {
	if f == nil {
		return true
	}
	n, err := m.evaluate(f, nil)
	if err != nil && !isMissing(err) {
		s.failAt(what, f, err)
	}
	return err == nil && !n.IsZero()
}

// length gives 0 for an absent span, and for one that comes to nothing.
func (s *sheet) length(what string, span *ruleset.Span, m *moment) gametime.Duration {
	switch {
	case span == nil:
		return 0
	case span.Count == nil:
		return span.Fixed
	}
	if known := m.remembered(span.Count); known != nil && known.length > 0 {
		return known.length
	}
	count := s.work(what, span.Count, m).Number
	if unit, known := gametime.Unit(span.Unit, s.book.RoundLength); known {
		count = count.Mul(unit.Number())
	}
	length := min(max(gametime.Duration(count.Ceil().Whole()), 0), gametime.Longest)
	if known := m.remembered(span.Count); known != nil && s.fault == nil {
		known.length = length
	}
	return length
}

func (s *sheet) failAt(what string, f *formula.Formula, err error) {
	if err == nil {
		return
	}
	fault := unplayable(s.Character, what, err)
	if lack, is := errors.AsType[missing](err); is {
		// The others are named too, so that the line is not refused again for each in turn.
		ids := lists.Union([]string{lack.ID}, s.statsLackedBy(f))
		labels := phrase.Join(lists.Map(ids, s.book.LabelOf), "and")
		cause := fmt.Sprintf("%s needs %s, and it has not been given for %s", what, labels, s.Name)
		if len(ids) > 1 {
			cause = fmt.Sprintf("%s needs %s, and they have not been given for %s", what, labels, s.Name)
		}
		if fault = (&Lack{cause, ids}); s.ledger != nil && s.ledger.before != nil {
			fault = s.toSet(cause, ids...)
		}
	}
	if !s.looking {
		fail(fault)
	}
	s.fault = cmp.Or(s.fault, fault)
}

// cup holds the dice of one amount or formula.
type cup struct {
	who *sheet
	// fallen is their total as they fell at the table, or nil to roll them. It stands for all the dice that are thrown.
	fallen *int64
	thrown dice.Amount
	rolls  []dice.Roll
}

func (c *cup) roll(amount dice.Amount) int64 {
	if c.fallen == nil {
		c.rolls = append(c.rolls, c.who.throw(amount))
		return c.rolls[len(c.rolls)-1].Total
	}
	// The first dice take the whole total.
	var face int64
	if len(c.rolls) == 0 {
		face = *c.fallen
	}
	c.rolls = append(c.rolls, dice.Roll{Dice: amount.String(), Faces: []int64{face}, Total: face + amount.Plus})
	c.thrown.Groups = append(c.thrown.Groups, amount.Groups...)
	return face + amount.Plus
}

// finish uses up the moment's roll from the table, if any dice took it.
func (c *cup) finish(total exact.Number, m *moment) worked {
	done := worked{Number: total, rolls: c.rolls}
	if !c.thrown.IsFixed() {
		check(c.thrown.CheckTotal(*c.fallen))
		done.firstDie, m.rolled = c.thrown.FirstFace(*c.fallen), nil
	} else if len(c.rolls) > 0 && len(c.rolls[0].Faces) > 0 {
		done.firstDie = c.rolls[0].Faces[0]
	}
	return done
}

var errNothingRolled = usererror.New(usererror.Invalid, "no dice are rolled for that: leave the roll out")
