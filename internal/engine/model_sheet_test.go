package engine_test

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/formula"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// sheet is the formulas worked out for the model's character.
type sheet struct {
	rules                 []*modelRule
	deadBelow, dyingBelow int64
	roundsToDie           int64
	// frail is a monster that dies of any fall to zero.
	regenerates, frail bool
}

// modelRule has its rate, limit, offered and points in units. A limit below zero is none.
type modelRule struct {
	*rules.Rule
	pool, source              int
	per, count                gametime.Duration
	rate, limit, ceiling      int64
	offered, payments, points int64
}

func (r *modelRule) heals(wound engine.Wound) bool {
	if wound.Weakness {
		return !slices.Contains(r.CannotHeal, "weakness")
	}
	return !slices.Contains(r.CannotHeal, wound.Kind)
}

func newModel(t failer, state *engine.State, c *engine.Character) *model {
	m := &model{t: t, book: state.Book, clock: state.Clock}
	var copied []engine.Character
	if err := json.Unmarshal([]byte(stored(t, c)), &copied); err != nil {
		t.Fatalf("%v", err)
	}
	m.Character = copied[0]
	for _, pool := range m.Pools {
		m.carry = append(m.carry, m.units(pool.Carry))
	}
	m.fillSheet()
	for _, tally := range m.Tallies {
		r := m.rules[slices.IndexFunc(m.rules, func(r *modelRule) bool { return r.ID == tally.Rule })]
		r.count, r.offered, r.payments, r.points = tally.Count, m.units(tally.Offered), tally.PaymentsToday, m.units(tally.PointsToday)
	}
	return m
}

// character writes the model's counts back in the engine's form.
func (m *model) character() *engine.Character {
	m.Tallies = nil
	for _, r := range m.rules {
		if r.count > 0 || r.payments > 0 || r.points > 0 {
			m.Tallies = append(m.Tallies, engine.Tally{
				Rule: r.ID, Pool: r.Pool, During: r.During, Per: r.per,
				Count: r.count, Offered: number(r.offered), PaymentsToday: r.payments, PointsToday: number(r.points),
			})
		}
	}
	for i := range m.Pools {
		m.Pools[i].Carry = number(m.carry[i])
	}
	return &m.Character
}

func (m *model) boosted(target string, n exact.Number) exact.Number {
	times := exact.Int(1)
	for _, boost := range m.Boosts {
		for _, effect := range boost.Effects {
			if effect.Target == target && effect.Multiplies {
				times = times.Mul(effect.By)
			} else if effect.Target == target {
				n = n.Add(effect.By)
			}
		}
	}
	if times.Equal(exact.Int(1)) {
		return n
	}
	return n.Mul(times).Ceil()
}

func (m *model) scope(pool int) formula.Scope {
	return formula.Scope{Lookup: func(name string) (formula.Value, error) {
		text, given := m.Stat(name)
		switch stat := m.book.Stat(name); {
		case name == "max":
			return formula.Int(m.Pools[pool].Max), nil
		case name == "current":
			return formula.Int(m.Pools[pool].Current()), nil
		case name == "taken":
			return formula.Int(m.Pools[pool].Taken()), nil
		case name == "hits":
			return formula.Int(*m.Pools[0].Given), nil
		case stat == nil:
			return m.book.Lookup(name)
		case !given:
			return formula.Value{Number: m.work(stat.Default.Formula, pool)}, nil
		default:
			value, err := stat.Value(text)
			value.Number = m.boosted(name, value.Number)
			return value, err
		}
	}}
}

func (m *model) work(f *formula.Formula, pool int) exact.Number {
	n, err := f.Number(m.scope(pool))
	if err != nil {
		m.t.Fatalf("%v", err)
	}
	return n
}

func (m *model) holds(f *formula.Formula) bool { return f == nil || !m.work(f, 0).IsZero() }

func (m *model) poolIndex(name string) int {
	return slices.IndexFunc(m.Pools, func(p engine.Pool) bool { return p.Name == name })
}

func (m *model) fillSheet() {
	m.fillPools()
	earlier := m.rules
	m.sheet = sheet{deadBelow: math.MinInt64, dyingBelow: math.MinInt64}
	for _, written := range m.book.Recovery {
		if r := m.newRule(written); r != nil {
			m.rules = append(m.rules, r)
		}
	}
	// The boosts that the tests draw change no rule's shape.
	for i, old := range earlier {
		r := m.rules[i]
		r.count, r.offered, r.payments, r.points = old.count, old.offered, old.payments, old.points
	}
	if death := m.book.Death; death != nil {
		m.deadBelow = m.work(death.Below, 0).Whole()
	}
	if dying := m.book.Dying; dying != nil {
		if m.dyingBelow = m.work(dying.Below, 0).Whole(); dying.Rounds != nil {
			m.roundsToDie = m.work(dying.Rounds, 0).Whole()
		}
	}
	m.regenerates = m.book.Regeneration != nil && m.holds(m.book.Regeneration.When)
	killedBy, _ := m.Stat("killed_by")
	m.frail = m.Monster && killedBy == "none" && !m.regenerates
}

func (m *model) fillPools() {
	for i := range m.Pools {
		pool := &m.Pools[i]
		if pool.Given != nil {
			pool.Max = max(m.boosted(pool.Name, exact.Int(*pool.Given)).Whole(), 0)
		}
		for i > 0 && pool.Taken() > pool.Max {
			last := len(pool.Wounds) - 1
			if pool.Wounds[last].Points--; pool.Wounds[last].Points == 0 {
				pool.Wounds = pool.Wounds[:last]
			}
		}
	}
}

func (m *model) newRule(written *rules.Rule) *modelRule {
	r := &modelRule{Rule: written, pool: m.poolIndex(written.Pool), source: m.poolIndex(written.From), per: m.book.RoundLength, limit: -1}
	if r.pool < 0 || (r.From != "" && r.source < 0) || !m.holds(r.When) {
		return nil
	}
	if r.Per != nil {
		r.per, _ = r.Per.Length(m.scope(r.pool), m.book.RoundLength)
	}
	if r.DailyLimit != nil && m.holds(r.LimitWhen) {
		r.limit = m.units(m.work(r.DailyLimit, r.pool))
	}
	switch r.Pay {
	case rules.Smooth:
		r.rate = max(m.units(m.work(r.Amount, r.pool).Div(r.per.Number())), 0)
	case rules.PerRound:
		r.rate = max(m.work(r.Amount, r.pool).Whole(), 0) * unit
		if r.limit > 0 {
			r.limit -= r.limit % unit
		}
	}
	if r.ceiling = m.Pools[r.pool].Max; r.Ceiling != nil {
		r.ceiling = m.work(r.Ceiling, r.pool).Mul(exact.Int(r.ceiling)).Whole()
	}
	return r
}
