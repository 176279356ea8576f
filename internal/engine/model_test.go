package engine_test

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// model lives through every second, as the rules are written. It shares the
// ruleset's formulas and the character's data with the engine, and no logic.
type model struct {
	engine.Character
	t     failer
	book  *rules.Book
	clock gametime.Clock
	sheet
	// carry is in units, by pool.
	carry []int64
}

// unit is the part of a point that the model counts in: every amount that the tests draw is a whole number of them.
const unit = 4096 * 243 * 3125 * 49

func (m *model) units(n exact.Number) int64 {
	whole, part := n.Floor(), n.Sub(n.Floor()).Mul(exact.Int(unit))
	if !part.IsWhole() {
		m.t.Fatalf("the model cannot count %s", n)
	}
	return whole.Whole()*unit + part.Whole()
}

func number(units int64) exact.Number { return exact.Int(units).Div(exact.Int(unit)) }

// pass plays a wait.
func (m *model) pass(time gametime.Duration, nights bool) {
	if m.Lapses && time > 0 {
		m.do(rules.Active)
	}
	waking := m.Activity
	nights = nights && (waking == rules.Active || waking == rules.Rest)
	for range time {
		if at := m.clock.TimeOfDay(); nights && (at >= 22*gametime.Hour || at < 6*gametime.Hour) {
			m.do(rules.Sleep)
		}
		m.second()
		if nights && m.clock.TimeOfDay() == 6*gametime.Hour {
			m.do(waking)
		}
	}
	if nights {
		m.do(waking)
	}
}

func (m *model) do(activity rules.Activity) {
	m.Activity, m.Lapses = activity, false
	m.readState(false, m.hits())
}

func (m *model) hits() int64 { return m.Pools[0].Current() }

func (m *model) second() {
	m.clock.Elapsed++
	doing, hits := m.Effective(), m.hits()
	for _, r := range m.rules {
		if (r.Pay == rules.Period || r.Pay == rules.TopUp) && slices.Contains(r.During, doing) {
			r.count++
		}
	}
	for _, r := range m.rules {
		if r.Pay == rules.Smooth && slices.Contains(r.During, doing) {
			m.payPoints(r, r.rate)
		}
	}
	m.readState(true, hits)
	if m.clock.Elapsed%m.book.RoundLength == 0 {
		m.endRound()
	}
	m.payPeriods()
	m.runOut()
	if m.clock.TimeOfDay() == 12*gametime.Hour {
		for _, r := range m.rules {
			r.payments, r.points = 0, 0
		}
	}
}

func (m *model) endRound() {
	hits := m.hits()
	m.take(0, m.Bleeding)
	m.readState(false, hits)
	doing, hits := m.Effective(), m.hits()
	for _, r := range m.rules {
		if r.Pay == rules.PerRound && slices.Contains(r.During, doing) {
			m.payPoints(r, r.rate)
		}
	}
	m.readState(false, hits)
	if len(m.Stuns) > 0 {
		if m.Stuns[0].Rounds--; m.Stuns[0].Rounds == 0 {
			m.Stuns = m.Stuns[1:]
		}
	}
	if m.State == engine.Dying && m.roundsToDie > 0 {
		if m.DyingRounds++; m.DyingRounds >= m.roundsToDie {
			m.State, m.DyingRounds = engine.Dead, 0
			m.readState(false, m.hits())
		}
	}
}

// payPoints is for rules whose daily limit is in points.
func (m *model) payPoints(r *modelRule, amount int64) {
	if r.limit >= 0 {
		amount = max(min(amount, r.limit-r.points), 0)
	}
	usable := m.room(r) * unit
	if r.Pay == rules.Smooth {
		usable = max(usable-m.carry[r.pool], 0)
	}
	if r.limit >= 0 {
		r.points += min(amount, usable)
	}
	m.pay(r, amount)
}

func (m *model) payPeriods() {
	hits := m.hits()
	var due []*modelRule
	for _, way := range []rules.Way{rules.Period, rules.TopUp} {
		for _, r := range m.rules {
			if r.Pay == way && r.count == r.per {
				due = append(due, r)
			}
		}
	}
	for _, r := range due {
		if r.limit >= 0 && r.payments >= r.limit/unit {
			continue
		}
		amount := m.room(r) * unit
		if r.Amount != nil {
			amount = m.units(m.work(r.Amount, r.pool))
		}
		amount = max(amount-r.offered, 0)
		if r.limit >= 0 && amount > 0 && m.room(r) > 0 {
			r.payments++
		}
		m.pay(r, amount)
	}
	for _, r := range due {
		r.count, r.offered = 0, 0
	}
	m.readState(true, hits)
}

func (m *model) pay(r *modelRule, amount int64) {
	for _, other := range m.rules {
		if other.Pay == rules.TopUp && other != r && other.pool == r.pool && other.count > 0 {
			other.offered += amount
		}
	}
	points := min(amount/unit, m.room(r))
	if points < m.room(r) && r.Pay != rules.PerRound {
		total := m.carry[r.pool] + amount
		points, m.carry[r.pool] = total/unit, total%unit
	}
	pool, left := &m.Pools[r.pool], points
	for i := range pool.Wounds {
		if r.heals(pool.Wounds[i]) {
			part := min(left, pool.Wounds[i].Points)
			pool.Wounds[i].Points, left = pool.Wounds[i].Points-part, left-part
		}
	}
	pool.Wounds = slices.DeleteFunc(pool.Wounds, func(w engine.Wound) bool { return w.Points == 0 })
	if r.source >= 0 {
		m.take(r.source, points)
	}
}

func (m *model) reach(r *modelRule) (points int64) {
	pool := &m.Pools[r.pool]
	for _, wound := range pool.Wounds {
		if r.heals(wound) {
			points += wound.Points
		}
	}
	return max(min(points, r.ceiling-pool.Current()), 0)
}

func (m *model) room(r *modelRule) int64 {
	if r.source >= 0 {
		return max(min(m.reach(r), m.Pools[r.source].Current()), 0)
	}
	return m.reach(r)
}

// take deals ordinary damage, than which nothing is easier to heal.
func (m *model) take(pool int, points int64) {
	wounds := &m.Pools[pool].Wounds
	if i := slices.IndexFunc(*wounds, func(w engine.Wound) bool { return w.Kind == "" }); i >= 0 {
		(*wounds)[i].Points += points
	} else if points > 0 {
		*wounds = append(*wounds, engine.Wound{Points: points})
	}
}

func (m *model) runOut() {
	now := m.clock.Elapsed
	if boosts := len(m.Boosts); boosts > 0 {
		if m.Boosts = slices.DeleteFunc(m.Boosts, func(b engine.Boost) bool { return b.Ends == now }); len(m.Boosts) < boosts {
			hits := m.hits()
			m.fillSheet()
			m.readState(false, hits)
		}
	}
	m.Limbs = slices.DeleteFunc(m.Limbs, func(l engine.Limb) bool { return l.Regrows == now })
	for i := range m.Injuries {
		if injury := &m.Injuries[i]; injury.Fades == now {
			injury.Penalty -= exact.Int(injury.Penalty).Div(exact.Int(injury.Days)).Ceil().Whole()
			injury.Days, injury.Fades = injury.Days-1, now+gametime.Day
		}
	}
	m.Injuries = slices.DeleteFunc(m.Injuries, func(i engine.Injury) bool { return i.Penalty == 0 })
}

func (m *model) readState(naturally bool, hitsBefore int64) {
	if state := m.stateNow(m.hits() < hitsBefore); state != m.State {
		if state == engine.OK && naturally {
			m.Activity, m.Lapses = rules.Sleep, false
		}
		m.State, m.DyingRounds = state, 0
	}
	if !m.State.Alive() {
		m.Bleeding = 0
		for i := range m.Limbs {
			m.Limbs[i].Regrows = 0
		}
	}
	var healable [4]bool
	for _, r := range m.rules {
		if !slices.Contains(r.During, m.Effective()) {
			r.count, r.offered = 0, 0
		}
		healable[r.pool] = healable[r.pool] || m.carry[r.pool] == 0 || (r.Pay != rules.PerRound && m.reach(r) > 0)
	}
	for i := range m.carry {
		if !healable[i] {
			m.carry[i] = 0
		}
	}
}

func (m *model) stateNow(fell bool) engine.Vitality {
	switch hits := m.hits(); {
	case m.State == engine.Destroyed || (m.State == engine.Dead && (!m.regenerates || hits <= 0)):
		return m.State
	case hits < m.deadBelow || (m.Monster && hits < m.dyingBelow) || (m.frail && fell && hits <= 0):
		return engine.Dead
	case hits < m.dyingBelow:
		return engine.Dying
	case hits <= 0:
		return engine.Unconscious
	}
	return engine.OK
}
