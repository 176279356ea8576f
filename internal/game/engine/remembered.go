package engine

import (
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// result is what a formula came to. It holds while its readings are the same and, if it read the state or the activity,
// while the character is doing the same.
type result struct {
	of *formula.Formula
	exact.Number
	doing    ruleset.Activity
	readings readings
	// length is the time that it comes to, where the formula counts some unit of time.
	length gametime.Duration
}

// reading is the number of a condition, or a part of a pool, as a formula found it.
type reading struct {
	of    *ruleset.Meaning
	count int64
}

// readings are few enough to check sooner than the formula could be worked out. Those not used are zero.
type readings [3]reading

// inputs are what a formula read besides stats and options. It varies if that is more than a result can keep track of.
type inputs struct {
	readings      readings
	doing, varies bool
}

func (in *inputs) note(next reading) {
	for i, old := range in.readings {
		if old.of == nil || old == next {
			in.readings[i] = next
			return
		}
	}
	in.varies = true
}

// fighting stands for in_fight among readings.
var fighting ruleset.Meaning

// count reads a condition, a part of a pool, or fighting.
func (s *sheet) count(of *ruleset.Meaning) int64 {
	switch {
	case of.Condition != nil:
		return s.MarkNumber(of.Condition.ID)
	case of.Pool != nil:
		return s.Pool(of.Pool.ID).part(of.Part)
	case s.inFight:
		return 1
	}
	return 0
}

// mostResults keeps the search among remembered results quicker than working one out.
// usualResults is the room that is made at first.
const mostResults, usualResults = 48, 16

// evaluate works a formula out, and remembers the result if it can, since the length of a rest, for one, is asked for at every
// step of time.
func (m *moment) evaluate(f *formula.Formula, roll func(dice.Amount) int64) (exact.Number, error) {
	values, doing := m.who.values, m.who.doing
	if known := m.remembered(f); known != nil {
		return known.Number, nil
	}
	m.read = inputs{varies: f.HasDice()}
	n, err := f.Number(formula.Scope{Lookup: m.lookup, Roll: roll})
	// The state can be ahead of the activity that rules see, until the sheet has settled.
	if m.read.varies || err != nil || doing != m.who.Doing() {
		return n, err
	}
	if !m.read.doing {
		doing = ""
	}
	values.remember(result{of: f, Number: n, doing: doing, readings: m.read.readings})
	return n, nil
}

// remember puts a result in the place of one that is out of date, if there is one.
func (v *values) remember(next result) {
	for i := range v.results {
		if old := &v.results[i]; old.of == next.of && old.doing == next.doing {
			*old = next
			return
		}
	}
	if v.results == nil {
		v.results = make([]result, 0, usualResults)
	}
	if len(v.results) < mostResults {
		v.results = append(v.results, next)
	}
}

func (m *moment) remembered(f *formula.Formula) *result {
	who := m.who
	for i := range who.values.results {
		known := &who.values.results[i]
		if known.of == f && (known.doing == "" || (known.doing == who.doing && who.doing == who.Doing())) && known.readings.holdFor(who) {
			return known
		}
	}
	return nil
}

func (r *readings) holdFor(s *sheet) bool {
	for i := 0; i < len(r) && r[i].of != nil; i++ {
		if s.count(r[i].of) != r[i].count {
			return false
		}
	}
	return true
}
