package engine_test

import (
	"cmp"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// payPoints is for rules whose daily limit is in points.
func (m *model) payPoints(r *modelRule, amount int64) {
	if r.limit >= 0 {
		amount = max(min(amount, r.limit-r.points), 0)
		usable := m.room(r) * unit
		if r.Pay == ruleset.Smooth {
			usable = max(usable-m.carry[r.pool], 0)
		}
		r.points += min(amount, usable)
	}
	m.pay(r, amount)
}

func (m *model) payPeriods() {
	var due []*modelRule
	for _, way := range [...]ruleset.Way{ruleset.Period, ruleset.TopUp} {
		for _, r := range m.rules {
			if r.count == r.per && r.Pay == way {
				due = append(due, r)
			}
		}
	}
	for _, r := range due {
		if r.limit >= 0 && (r.payments >= r.limit/unit || m.clock.Elapsed < r.notBefore) {
			continue
		}
		amount := m.room(r) * unit
		if r.Amount != nil {
			amount = m.units(m.work(r.Amount, m.factsOf(r.pool)))
		}
		amount = max(amount-r.offered, 0)
		if r.limit >= 0 && amount > 0 && m.room(r) > 0 {
			r.payments++
			if r.LimitGap > 0 {
				r.notBefore = m.clock.Elapsed + r.LimitGap
			}
		}
		m.pay(r, amount)
	}
	for _, r := range due {
		r.count, r.offered = 0, 0
	}
	if len(due) > 0 {
		m.readState(byNature)
	}
}

func (m *model) pay(r *modelRule, amount int64) {
	for _, other := range m.rules {
		if other.count > 0 && other.Pay == ruleset.TopUp && other != r && other.pool == r.pool {
			other.offered += amount
		}
	}
	room := m.room(r)
	points := min(amount/unit, room)
	if points < room && r.Pay != ruleset.PerRound {
		total := m.carry[r.pool] + amount
		points, m.carry[r.pool] = total/unit, total%unit
	}
	if points > 0 {
		m.close(r.pool, points, r.heals)
	}
	if r.source >= 0 {
		m.lose(r.source, "", points)
	}
}

func (m *model) close(pool int, points int64, heals func(engine.Wound) bool) {
	wounds := m.Pools[pool].Wounds
	for i := range wounds {
		if heals(wounds[i]) {
			part := min(points, wounds[i].Points)
			wounds[i].Points, points = wounds[i].Points-part, points-part
		}
	}
	m.Pools[pool].Wounds = slices.DeleteFunc(wounds, func(w engine.Wound) bool { return w.Points == 0 })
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

// plainPool stands for a counter, of which the rules say nothing.
var plainPool ruleset.Pool

func (m *model) writtenPool(pool int) *ruleset.Pool {
	return cmp.Or(m.book.Pool(m.Pools[pool].Name), &plainPool)
}

// lose takes points one at a time, and gives those that the floor turned away.
func (m *model) lose(pool int, kind string, points int64) (excess int64) {
	if points == 0 {
		return 0
	}
	written, held := m.writtenPool(pool), &m.Pools[pool]
	var spilt int64
	for range points {
		if held.Current() <= 0 {
			spilt++
		}
		switch {
		case !written.Open:
			m.open(pool, kind)
		case held.Max > 0:
			m.grow(pool, -1)
		default:
			excess++
		}
	}
	excess += m.stopAtFloor(pool)
	if into := m.poolIndex(written.SpillsInto); into >= 0 {
		blow := facts{"before": m.hits(), "damage": spilt, "critical": 0, "subdue": 0}
		if blow["excess"] = m.lose(into, "", spilt); into == 0 && spilt > 0 {
			m.happen(ruleset.OnDamage, "", blow)
		}
	}
	return excess
}

// open adds a point to a wound. A kind that more rules refuse comes earlier.
func (m *model) open(pool int, kind string) {
	held := &m.Pools[pool]
	weakness := m.losingToWeakness && pool == 0
	if i := slices.IndexFunc(held.Wounds, func(w engine.Wound) bool { return w.Kind == kind && w.Weakness == weakness }); i >= 0 {
		held.Wounds[i].Points++
		return
	}
	refusals := func(wound engine.Wound) (count int) {
		for _, r := range m.book.Recovery {
			if r.Pool == held.Name && slices.Contains(r.CannotHeal, wound.Kind) {
				count++
			}
		}
		if wound.Weakness {
			return math.MaxInt
		}
		return count
	}
	held.Wounds = append(held.Wounds, engine.Wound{Kind: kind, Weakness: weakness, Points: 1})
	slices.SortStableFunc(held.Wounds, func(a, b engine.Wound) int { return cmp.Compare(refusals(b), refusals(a)) })
}

// forget takes a point off the easiest wound.
func (m *model) forget(pool int) {
	held := &m.Pools[pool]
	last := len(held.Wounds) - 1
	held.Wounds[last].Points--
	if held.Wounds[last].Points == 0 {
		held.Wounds = held.Wounds[:last]
	}
}

func (m *model) grow(pool int, by int64) {
	m.Pools[pool].Max, m.Pools[pool].EnteredMax = m.Pools[pool].Max+by, new(m.plainMax(pool)+by)
}

func (m *model) floor(pool int) int64 {
	switch written := m.writtenPool(pool); {
	case written.Bottomless:
		return -1 << 40
	case written.Floor != nil:
		return min(m.work(written.Floor, m.factsOf(pool)).Ceil().Whole(), m.Pools[pool].Max)
	}
	return 0
}

func (m *model) stopAtFloor(pool int) (cut int64) {
	for floor := m.floor(pool); m.Pools[pool].Current() < floor; cut++ {
		m.forget(pool)
	}
	return cut
}

func (m *model) heal(pool int, points int64, natural bool) {
	if m.writtenPool(pool).Open {
		m.grow(pool, points)
		return
	}
	m.close(pool, points, func(w engine.Wound) bool { return !natural || !w.Weakness })
	m.readState(byOtherMeans)
}

func (m *model) healedFor(pool int) int {
	for buffer := range m.Pools {
		written := m.writtenPool(buffer)
		if written.TakesHealing && written.Absorbs == m.Pools[pool].Name && m.Pools[buffer].Current() > 0 {
			return buffer
		}
	}
	return pool
}

func (m *model) spendable(pool int) int64 {
	if m.poolIndex(m.writtenPool(pool).SpillsInto) >= 0 {
		return math.MaxInt64
	}
	return m.Pools[pool].Current() - m.floor(pool)
}

func (m *model) spend(pool int, points int64) {
	m.lose(pool, "", points)
	if points > 0 {
		m.happen(ruleset.OnSpending, m.Pools[pool].Name, facts{"amount": points})
	}
	m.readState(byOtherMeans)
}

func (m *model) strike(pool int, kind string, points int64) {
	blow := facts{"before": m.hits(), "damage": points, "critical": 0, "subdue": 0}
	var absorbed int64
	met := map[string]bool{}
	for _, resistance := range m.book.Resistances {
		if pool == 0 && !met[resistance.Group] && m.concerns(kind, resistance.Kinds, resistance.KindsStat) &&
			m.holds(resistance.When, blow) {
			was := blow["damage"]
			blow["damage"], met[resistance.Group] = max(m.work(resistance.Becomes, blow).Whole(), 0), resistance.Group != ""
			if resistance.Heals {
				absorbed += max(was-blow["damage"], 0)
			}
		}
	}
	points = blow["damage"]
	blow["damage."+kind] = points
	for buffer := range m.Pools {
		if m.writtenPool(buffer).Absorbs == m.Pools[pool].Name {
			part := max(min(points, m.Pools[buffer].Current()), 0)
			m.lose(buffer, kind, part)
			points -= part
		}
	}
	blow["excess"] = m.lose(pool, kind, points)
	m.close(pool, absorbed, func(engine.Wound) bool { return true })
	for _, trigger := range m.book.Triggers {
		if pool == 0 && blow["before"] > 0 && m.hits() <= 0 && slices.Contains(trigger.On, ruleset.OnFalling) {
			if m.playTrigger(trigger, modelEvent{on: ruleset.OnFalling, subject: kind, known: blow}); m.hits() > 0 {
				blow["excess"] = 0
			}
		}
	}
	m.readState(byOtherMeans)
	if pool == 0 && blow["damage"] > 0 {
		m.Subdued = false
		m.happen(ruleset.OnDamage, kind, blow)
	}
}
