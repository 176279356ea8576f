package engine_test

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// sheet is the formulas worked out for the model's character.
type sheet struct {
	rules                         []*modelRule
	deadBelow, dyingBelow, downAt int64
	roundsToDie                   int64
	// frail is a monster that dies of any fall to zero.
	regenerates, frail bool
}

// modelRule has its rate and limit in units. A limit below zero is none.
type modelRule struct {
	*ruleset.Rule
	modelTally
	pool, source         int
	per                  gametime.Duration
	rate, limit, ceiling int64
	runs                 bool
}

// modelTally has offered and points in units.
type modelTally struct {
	count, notBefore          gametime.Duration
	offered, payments, points int64
}

func (r *modelRule) heals(wound engine.Wound) bool {
	if wound.Weakness {
		return !slices.Contains(r.CannotHeal, "weakness")
	}
	return !slices.Contains(r.CannotHeal, wound.Kind)
}

func newModel(t failer, state *engine.State, c *engine.Character) *model {
	m := &model{t: t, book: state.Book, clock: state.Clock, stats: map[*ruleset.Stat]*formula.Value{}, lastID: 1 << 30}
	var copied []engine.Character
	if err := json.Unmarshal([]byte(stored(t, c)), &copied); err != nil {
		t.Fatalf("%v", err)
	}
	m.Character = copied[0]
	for _, pool := range m.Pools {
		m.carry = append(m.carry, m.units(pool.Carry))
	}
	m.doing, m.counted, m.hitsSeen = m.Doing(), m.Doing(), m.hits()
	if m.Paused != "" {
		m.counted = m.Paused
	}
	if m.Paused != ruleset.Rest {
		m.announced = m.counted
	}
	if fight := state.Fight; fight != nil {
		m.turnOf, m.inOrder = fight.Current, slices.ContainsFunc(fight.Order, func(turn engine.Turn) bool { return turn.Who == c.ID })
		m.inFight = m.inOrder && !fight.Lull
		m.order, m.fighting = fight.Order, !fight.Lull
	}
	m.fillSheet()
	for _, tally := range m.Tallies {
		r := m.rules[slices.IndexFunc(m.rules, func(r *modelRule) bool { return r.ID == tally.Rule })]
		r.modelTally = modelTally{tally.Count, tally.NotBefore, m.units(tally.Offered), tally.PaymentsToday, m.units(tally.PointsToday)}
	}
	for back := range (m.clock.Elapsed - m.Since) % gametime.Day {
		m.dayOwed = m.dayOwed || m.clock.After(-back).TimeOfDay() == noon
	}
	m.readRests()
	if fight := state.Fight; fight != nil {
		m.holdsTurn = fight.Current == c.ID
		m.hasActed = slices.ContainsFunc(fight.Order, func(turn engine.Turn) bool { return turn.Who == c.ID && turn.Acted }) ||
			slices.ContainsFunc(fight.Left, func(turn engine.Turn) bool { return turn.Who == c.ID && turn.Opened })
		m.turnBegun = m.holdsTurn || m.hasActed
	}
	return m
}

// character writes the model's counts back in the engine's form.
func (m *model) character() *engine.Character {
	m.Tallies, m.Rests = nil, nil
	for _, r := range m.rules {
		if r.notBefore <= m.clock.Elapsed {
			r.notBefore = 0
		}
		if r.count > 0 || r.payments > 0 || r.points > 0 || r.notBefore > 0 {
			m.Tallies = append(m.Tallies, engine.Tally{
				Rule: r.ID, Pool: r.Pool, During: r.During, Per: r.per,
				Count: r.count, Offered: number(r.offered), PaymentsToday: r.payments, PointsToday: number(r.points),
				NotBefore: r.notBefore,
			})
		}
	}
	for _, rest := range m.rests {
		if rest.tally != (engine.RestTally{Rest: rest.tally.Rest}) {
			m.Rests = append(m.Rests, rest.tally)
		}
	}
	for i := range m.Pools {
		m.Pools[i].Carry = number(m.carry[i])
	}
	return &m.Character
}

// effectsOn gives what boosts and conditions do to a pool or a stat.
func (m *model) effectsOn(target string) (effects []engine.Effect) {
	// Only boosts that are alike can share a name, and the strongest of them counts.
	strongest := map[string]engine.Condition{}
	for _, c := range m.Conditions {
		if old, has := strongest[c.Name]; c.Sort == engine.Boosted && !c.Off && (!has || slices.Compare(strength(c), strength(old)) > 0) {
			strongest[c.Name] = c
		}
	}
	for _, c := range strongest {
		effects = append(effects, c.Effects...)
	}
	for _, mark := range m.book.Conditions {
		for _, change := range mark.Changes {
			if change.Target != target || m.MarkNumber(mark.ID) == 0 {
				continue
			}
			effect := engine.Effect{Target: target, Multiplies: change.Multiplies, Words: change.Words}
			if change.By != nil {
				effect.By = m.work(change.By, nil)
			}
			effects = append(effects, effect)
		}
	}
	return slices.DeleteFunc(effects, func(effect engine.Effect) bool { return effect.Target != target })
}

func strength(boost engine.Condition) (sizes []int64) {
	for _, effect := range boost.Effects {
		size := effect.By.Mul(exact.Int(100)).Whole()
		if effect.Multiplies {
			size -= 100
		}
		sizes = append(sizes, max(size, -size))
	}
	return sizes
}

func lowers(effect engine.Effect) bool {
	return effect.By.Sign() < 0 || (effect.Multiplies && effect.By.Cmp(exact.Int(1)) < 0)
}

func (m *model) boosted(target string, n exact.Number) exact.Number {
	return applied(m.effectsOn(target), n)
}

func applied(effects []engine.Effect, n exact.Number) exact.Number {
	times := exact.Int(1)
	for _, effect := range effects {
		if effect.Multiplies {
			times = times.Mul(effect.By)
		} else {
			n = n.Add(effect.By)
		}
	}
	if times.Equal(exact.Int(1)) {
		return n
	}
	return n.Mul(times).Ceil()
}

// occasion has the names that belong to one formula's occasion.
type occasion interface {
	read(name string) (formula.Value, bool)
}

// facts are those of a rule's pool, an event or a check.
type facts map[string]int64

func (f facts) read(name string) (formula.Value, bool) {
	n, is := f[name]
	return formula.Int(n), is
}

func (m *model) factsOf(pool int) facts {
	return facts{"max": m.Pools[pool].Max, "current": m.Pools[pool].Current(), "taken": m.Pools[pool].Taken()}
}

func (m *model) lookup(name string) (formula.Value, error) {
	name = strings.TrimPrefix(name, "target.")
	id, part, _ := strings.Cut(name, ".")
	switch pool := m.poolIndex(id); {
	case name == "state":
		return formula.Word(string(m.State)), nil
	case name == "activity":
		return formula.Word(string(m.baseActivity())), nil
	case name == "monster":
		return formula.Truth(m.Monster), nil
	case name == "can_act":
		return formula.Truth(m.canAct()), nil
	case name == "in_fight":
		return formula.Truth(m.inFight), nil
	case name == "bleeding":
		return formula.Int(m.Bleeding()), nil
	case name == "injuries":
		var sum int64
		for _, injury := range m.Having(engine.Injured) {
			sum += injury.Penalty
		}
		return formula.Int(sum), nil
	case part == "current" && pool >= 0:
		return formula.Int(m.Pools[pool].Current()), nil
	case part != "" && pool >= 0:
		return formula.Int(m.factsOf(pool)[part]), nil
	case pool >= 0:
		return formula.Int(m.plainMax(pool)), nil
	case m.book.Condition(name) != nil:
		return formula.Int(m.MarkNumber(name)), nil
	// A blow that time deals has no qualities, and nothing of any type but its own.
	case m.book.Pool(id) != nil, id == "damage", slices.Contains(ruleset.IDs(m.book.Qualities), name):
		return formula.Int(0), nil
	case m.book.Stat(name) != nil:
		return m.stat(m.book.Stat(name))
	}
	return m.book.Lookup(name)
}

func (m *model) stat(stat *ruleset.Stat) (value formula.Value, err error) {
	switch text, given := m.Stat(stat.ID); {
	case !given && stat.Default.Formula != nil:
		value.Number = m.work(stat.Default.Formula, nil)
	case m.stats[stat] != nil:
		value = *m.stats[stat]
	default:
		value, err = stat.Value(cmp.Or(text, stat.Default.Value))
		m.stats[stat] = new(value)
	}
	if stat.Type.Numeric() {
		value.Number = m.boosted(stat.ID, value.Number)
	} else if stat.Type.IsList() {
		for _, effect := range m.effectsOn(stat.ID) {
			value, err = formula.Word(strings.Join(append(ruleset.Kinds(value.Text), effect.Words), ",")), nil
		}
	}
	return value, err
}

func (m *model) plainMax(pool int) int64 {
	if given := m.Pools[pool].EnteredMax; given != nil {
		return *given
	}
	return m.work(m.book.Pool(m.Pools[pool].Name).Max, nil).Whole()
}

func (m *model) scope(known occasion) formula.Scope {
	return formula.Scope{
		Lookup: func(name string) (formula.Value, error) {
			if known != nil {
				if value, is := known.read(name); is {
					return value, nil
				}
			}
			return m.lookup(name)
		},
		Roll: func(amount dice.Amount) int64 {
			if total := m.atTable; total != nil {
				m.faces, m.atTable = append(m.faces, *total), nil
				return *total + amount.Plus
			}
			m.Rolls++
			roll := seed.Roller(string(m.ID), "command", m.Rolls).Roll(amount)
			m.faces = append(m.faces, roll.Faces...)
			return roll.Total
		},
	}
}

func (m *model) work(f *formula.Formula, known occasion) exact.Number {
	n, err := f.Number(m.scope(known))
	if err != nil {
		m.t.Fatalf("%s: %v", f, err)
	}
	return n
}

func (m *model) holds(f *formula.Formula, known occasion) bool {
	return f == nil || !m.work(f, known).IsZero()
}

func (m *model) length(span *ruleset.Span, known occasion) gametime.Duration {
	if span == nil {
		return 0
	}
	if span.Count == nil {
		return span.Fixed
	}
	unit, _ := gametime.Unit(span.Unit, m.book.RoundLength)
	return gametime.Duration(max(m.work(span.Count, known).Mul(max(unit, 1).Number()).Ceil().Whole(), 0))
}

func (m *model) poolIndex(name string) int {
	return slices.IndexFunc(m.Pools, func(p engine.Pool) bool { return p.Name == name })
}

// sortOutPools gives and takes those that are had only with a maximum above 0.
func (m *model) sortOutPools() {
	place := 0
	for _, written := range m.book.Pools {
		has := m.poolIndex(written.ID) >= 0
		if written.Optional && (!has || m.Pools[place].EnteredMax == nil) {
			switch due := m.boosted(written.ID, exact.Int(m.work(written.Max, nil).Whole())).Whole() > 0; {
			case due && !has:
				m.Pools, m.carry = slices.Insert(m.Pools, place, engine.Pool{Name: written.ID}), slices.Insert(m.carry, place, 0)
			case has && !due:
				m.Pools, m.carry = slices.Delete(m.Pools, place, place+1), slices.Delete(m.carry, place, place+1)
			}
		}
		if m.poolIndex(written.ID) >= 0 {
			place++
		}
	}
}

// moveMaximum takes the current value along, but in a pool whose maximum only caps it.
func (m *model) moveMaximum(i int) {
	pool, plain := &m.Pools[i], exact.Int(m.plainMax(i))
	old, current := *pool, pool.Current()
	pool.Max = max(m.boosted(pool.Name, plain).Whole(), 0)
	if !m.writtenPool(i).CapsCurrent {
		return
	}
	raised := applied(slices.DeleteFunc(m.effectsOn(pool.Name), lowers), plain).Whole()
	if pool.Lost = raised - pool.Max; pool.Max != old.Max {
		m.bringTo(i, current+max(raised-old.Max-old.Lost, 0))
	}
}

func (m *model) bringTo(pool int, current int64) {
	for m.Pools[pool].Current() < min(current, m.Pools[pool].Max) {
		m.forget(pool)
	}
	for m.Pools[pool].Current() > current {
		m.open(pool, "")
	}
}

func (m *model) fillSheet() {
	m.sortOutPools()
	for i := range m.Pools {
		m.moveMaximum(i)
		m.stopAtFloor(i)
	}
	earlier := m.rules
	m.sheet = sheet{deadBelow: math.MinInt64, dyingBelow: math.MinInt64, downAt: m.work(m.book.Unconscious.At, nil).Whole()}
	for _, written := range m.book.Recovery {
		if r := m.newRule(written); r != nil {
			m.rules = append(m.rules, r)
		}
	}
	// No rule that the tests draw changes its period, or takes the place of another like it.
	for _, r := range m.rules {
		if i := slices.IndexFunc(earlier, func(old *modelRule) bool { return old.ID == r.ID }); i >= 0 {
			r.modelTally = earlier[i].modelTally
		}
	}
	if death := m.book.Death; death != nil {
		m.deadBelow = m.work(death.Below, nil).Whole()
	}
	if dying := m.book.Dying; dying != nil {
		m.dyingBelow = m.work(dying.Below, nil).Whole()
		if dying.Rounds != nil {
			m.roundsToDie = m.work(dying.Rounds, nil).Whole()
		}
	}
	m.regenerates = m.book.Regeneration != nil && m.holds(m.book.Regeneration.When, nil)
	killedBy, _ := m.Stat("killed_by")
	m.frail = m.Monster && killedBy == "none" && !m.regenerates
}

func (m *model) newRule(written *ruleset.Rule) *modelRule {
	r := &modelRule{Rule: written, pool: m.poolIndex(written.Pool), source: m.poolIndex(written.From), per: m.book.RoundLength, limit: -1}
	if r.pool < 0 || (r.From != "" && r.source < 0) || !m.holds(r.When, m.factsOf(r.pool)) {
		return nil
	}
	known := m.factsOf(r.pool)
	r.runs = slices.Contains(r.Runs, m.doing)
	if r.Per != nil {
		r.per = m.length(r.Per, known)
	}
	if r.DailyLimit != nil && m.holds(r.LimitWhen, known) {
		r.limit = m.units(m.work(r.DailyLimit, known))
	}
	switch r.Pay {
	case ruleset.Smooth:
		r.rate = max(m.units(m.work(r.Amount, known).Div(r.per.Number())), 0)
	case ruleset.PerRound:
		r.rate = max(m.work(r.Amount, known).Whole(), 0) * unit
		if r.limit > 0 {
			r.limit -= r.limit % unit
		}
	}
	r.ceiling = m.Pools[r.pool].Max
	if r.Ceiling != nil {
		r.ceiling = m.work(r.Ceiling, known).Mul(exact.Int(r.ceiling)).Whole()
	}
	return r
}
