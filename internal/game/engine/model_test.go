package engine_test

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// model lives through every second, as the rules are written. It shares the
// ruleset's formulas and the character's data with the engine, and no logic.
type model struct {
	engine.Character
	t     failer
	book  *ruleset.Book
	clock gametime.Clock
	sheet
	rests []*modelRest
	// stats are those whose text has been read.
	stats map[*ruleset.Stat]*formula.Value
	// carry is in units, by pool.
	carry []int64

	// These are as they were when the state was last read. Counts go by counted, and triggers have heard of announced.
	doing, counted, announced ruleset.Activity
	hitsSeen                  int64
	// dayOwed is true once noon has come in the present activity, and not yet started the limits that wait.
	dayOwed bool

	holdsTurn, hasActed, turnBegun bool
	// turnOf has the turn. inOrder is true of one who takes turns, and inFight unless time has since passed by the clock.
	turnOf           engine.ID
	inOrder, inFight bool
	// order is the fight's, which is going on if fighting is true.
	order    []engine.Turn
	fighting bool
	stay     modelStay
	// lastID is the last that it gave to a condition.
	lastID engine.ConditionID
	// losingToWeakness is true while a wound from a weakness bleeds.
	losingToWeakness bool

	// waiting are the events whose triggers are still to be played, which they are not while busy.
	waiting []modelEvent
	busy    int
	// settling is true while rolls are settled with no answer. One that is asked for then waits for a turn's end.
	settling bool
	// faces are the dice that have fallen. atTable, if set, is the total that the next ones showed at the table.
	faces   []int64
	atTable *int64
}

// unit is the part of a point that the model counts in: every amount that the tests draw is a whole number of them.
const unit = 4096 * 243 * 3125 * 49

const dawn, noon, dusk = 6 * gametime.Hour, 12 * gametime.Hour, 22 * gametime.Hour

func (m *model) units(n exact.Number) int64 {
	whole, part := n.Floor(), n.Sub(n.Floor()).Mul(exact.Int(unit))
	if !part.IsWhole() {
		m.t.Fatalf("the model cannot count %s", n)
	}
	return whole.Whole()*unit + part.Whole()
}

func number(units int64) exact.Number { return exact.Int(units).Div(exact.Int(unit)) }

// modelStay is how a character spends the time of one command.
type modelStay struct {
	byRounds, nights, night, timed bool
	waking                         ruleset.Activity
}

// setOut is given the activity for that time, or else "".
func (m *model) setOut(time gametime.Duration, given ruleset.Activity, byRounds bool) {
	if byRounds {
		m.fighting = true
		m.fight(m.inOrder)
	}
	if given != "" {
		m.take(given, given != ruleset.Active)
	} else if m.Timed {
		m.take(ruleset.Active, false)
	}
	if !byRounds {
		m.fighting = false
		m.fight(false)
	}
	nights := ((time >= gametime.Day && !byRounds) || m.Away) && (m.Activity == ruleset.Active || m.Activity == ruleset.Rest)
	m.stay = modelStay{byRounds: byRounds, nights: nights, timed: m.Timed, waking: m.Own()}
}

func (m *model) fight(fighting bool) {
	if m.inFight != fighting {
		m.inFight = fighting
		m.rework(false)
	}
}

func (m *model) live(first bool) {
	at, stay := m.clock.TimeOfDay(), &m.stay
	stay.night = at >= dusk || at < dawn
	switch {
	case stay.nights && stay.night && (first || at == dusk):
		m.Paused = ""
		m.take(ruleset.Sleep, false)
	case stay.nights && (first || at == dawn):
		m.Paused = ""
		m.take(stay.waking, false)
	case first:
		m.Paused = ""
		m.readState(byOtherMeans)
	}
	m.second()
}

func (m *model) arrive() {
	if m.stay.nights {
		if m.stay.night && m.clock.TimeOfDay() != dawn && m.State == engine.OK {
			m.Paused = ruleset.Sleep
		}
		m.take(m.stay.waking, m.stay.timed)
	}
}

func (m *model) take(activity ruleset.Activity, timed bool) {
	m.Activity, m.Pursuit, m.Timed = activity, "", timed
	if pursuit := m.book.Pursuit(activity); pursuit != nil {
		m.Activity, m.Pursuit = pursuit.CountsAs, activity
	}
	m.readState(byOtherMeans)
}

// baseActivity is what it is doing, with a declared activity as the one that it counts as.
func (m *model) baseActivity() ruleset.Activity {
	if m.State == engine.OK {
		return m.Activity
	}
	return ruleset.Activity(m.State)
}

func (m *model) hits() int64 { return m.Pools[0].Current() }

func (m *model) second() {
	m.settling = true
	m.settleEach(func(owed engine.Condition) bool { return m.lapses(owed) && !owed.Counting })
	m.endWhatCannotLast()
	m.settling = false
	m.notePace()
	m.countRests()
	m.countConditions()
	m.clock.Elapsed++
	for _, r := range m.rules {
		if r.runs && (r.Pay == ruleset.Period || r.Pay == ruleset.TopUp) {
			r.count++
		}
	}
	for _, r := range m.rules {
		if r.runs && r.Pay == ruleset.Smooth {
			m.payPoints(r, r.rate)
		}
	}
	m.readState(byNature)
	if m.clock.Elapsed%m.book.RoundLength == 0 {
		m.playRound()
	}
	m.payPeriods()
	m.finishRests()
	m.fadeInjuries()
	m.awaitTurns()
	m.wearDown()
	m.end(func(c *engine.Condition) bool { return c.Ends == m.clock.Elapsed })
	m.startLimits()
	m.playTriggers()
}

// playRound goes once round the order, from where the character stands in it.
func (m *model) playRound() {
	m.end(func(c *engine.Condition) bool {
		if c.Until == "" || m.standsStill(c) {
			return false
		}
		// A round on, the one who has the turn has only begun the next.
		if c.UntilEnd && c.Until == m.turnOf && !c.Counting {
			c.Counting = true
			return false
		}
		return true
	})
	round, from := [...]func(){m.beginTurn, m.endTurn, m.endRound}, 0
	if m.holdsTurn {
		from = 1
	} else if m.hasActed {
		from = 2
	}
	for i := range round {
		round[(from+i)%len(round)]()
	}
}

func (m *model) beginTurn() {
	m.turnBegun = true
	for i := range m.Conditions {
		if c := &m.Conditions[i]; c.Turns > 0 {
			c.Counting = !m.standsStill(c)
		}
	}
	m.happen(ruleset.OnTurnStart, "", nil)
	m.playTriggers()
}

func (m *model) endTurn() {
	m.settleOwed(m.lapses)
	m.happen(ruleset.OnTurnEnd, "", nil)
	m.playTriggers()
	m.end(func(c *engine.Condition) bool {
		if c.Turns == 0 {
			return false
		}
		if c.Counting && !m.standsStill(c) {
			c.Turns--
		}
		c.Counting = false
		return c.Turns == 0
	})
}

func (m *model) endRound() {
	for _, wound := range m.Having(engine.Bleeding) {
		m.losingToWeakness = wound.Weakness
		m.lose(0, wound.Kind, wound.Number)
	}
	m.losingToWeakness = false
	m.readState(byOtherMeans)
	for _, r := range m.rules {
		if r.runs && r.Pay == ruleset.PerRound {
			m.payPoints(r, r.rate)
		}
	}
	m.readState(byRegeneration)
	m.together(func() {
		for _, remedy := range m.Having(engine.Healing) {
			m.heal(m.healedFor(m.poolIndex(remedy.Pool)), remedy.Number, remedy.Natural)
		}
	})
	m.wearOff()
	m.turnBegun = false
	if m.State == engine.Dying && m.roundsToDie > 0 && !m.keptAlive() {
		m.DyingRounds++
		if m.DyingRounds >= m.roundsToDie {
			m.become(engine.Dead)
			m.readState(byOtherMeans)
		}
	}
	m.happen(ruleset.OnRoundEnd, "", nil)
	m.playTriggers()
}

func (m *model) waits(r *modelRule, activity ruleset.Activity) bool {
	if !r.LimitWaits {
		return false
	}
	base := m.book.Base(activity)
	return slices.Contains(r.Runs, activity) && (base == ruleset.Sleep || base == ruleset.Meditate)
}

func (m *model) startLimits() {
	kept := m.clock.Elapsed - m.Since
	isNoon, wholeDay := m.clock.TimeOfDay() == noon, kept%gametime.Day == 0
	if !isNoon && !wholeDay {
		return
	}
	m.dayOwed = !wholeDay
	for i := range m.Pools {
		if isNoon && m.Pools[i].Back == "day" {
			m.Pools[i].Wounds = nil
		}
	}
	for _, r := range m.rules {
		if waits := kept > 0 && m.waits(r, m.doing); (waits && wholeDay) || (!waits && isNoon) {
			r.payments, r.points = 0, 0
		}
	}
}

// means is how hits have just moved.
type means int

const (
	byOtherMeans means = iota
	byNature
	byRegeneration
)

func (m *model) readState(by means) {
	hits, before, was := m.hits(), m.hitsSeen, m.State
	m.hitsSeen = hits
	m.become(m.stateAt(hits, hits < before))
	if was != engine.OK && m.State == engine.OK && by == byNature {
		m.Activity, m.Pursuit, m.Timed = ruleset.Sleep, "", false
	}
	if was == engine.OK && m.State != engine.OK {
		m.happen(ruleset.OnDropping, "", facts{"before": before, "subdue": 0})
		m.happen(ruleset.OnIncapacitated, "", nil)
	}
	if hits > before && by == byOtherMeans {
		m.happen(ruleset.OnHealing, "", facts{"before": before, "amount": hits - before})
	}
	for i := range m.carry {
		mayUse := func(r *modelRule) bool { return r.pool == i && r.Pay != ruleset.PerRound && m.reach(r) > 0 }
		if m.carry[i] != 0 && !slices.ContainsFunc(m.rules, mayUse) {
			m.carry[i] = 0
		}
	}
	m.readActivity()
	m.playTriggers()
}

func (m *model) readActivity() {
	if m.State != engine.OK {
		m.Paused = ""
	}
	doing, counted := m.Doing(), m.Paused
	if counted == "" {
		counted = doing
	}
	if doing != m.doing || counted != m.counted {
		m.doing = doing
		for _, r := range m.rules {
			r.runs = slices.Contains(r.Runs, doing)
			if !r.runs && !slices.Contains(r.Runs, counted) {
				r.count, r.offered = 0, 0
			}
		}
	}
	if counted != m.counted {
		m.leaveActivity(counted)
	}
	if m.Paused != ruleset.Rest && counted != m.announced {
		m.announced = counted
		m.happen(ruleset.OnActivity, string(counted), nil)
	}
}

func (m *model) leaveActivity(next ruleset.Activity) {
	owed := m.dayOwed || (m.clock.TimeOfDay() == noon && (m.clock.Elapsed-m.Since)%gametime.Day != 0)
	for _, r := range m.rules {
		if owed && m.waits(r, m.counted) {
			r.payments, r.points = 0, 0
		}
	}
	for _, rest := range m.rests {
		if !slices.Contains(rest.Runs, next) {
			rest.tally.Done = false
		}
	}
	m.counted, m.Since, m.dayOwed = next, m.clock.Elapsed, false
}

func (m *model) become(state engine.Vitality) {
	if state == m.State {
		return
	}
	m.State, m.DyingRounds = state, 0
	if state != engine.OK {
		m.breakTask()
	}
	if state == engine.OK || !state.Alive() {
		m.Subdued, m.Spared = false, false
	}
	if state.Alive() {
		return
	}
	m.Conditions = slices.DeleteFunc(m.Conditions, func(c engine.Condition) bool {
		written := m.written(&c)
		return slices.Contains([]engine.Sort{engine.Bleeding, engine.Healing, engine.Held, engine.Owed}, c.Sort) ||
			(written != nil && (written.HoldsClock || written.KnocksOut || written.EndsAtDeath))
	})
	for i := range m.Conditions {
		if m.Conditions[i].Sort == engine.Maimed {
			m.Conditions[i].Ends = 0
		}
	}
	m.fillSheet()
	m.hitsSeen = m.hits()
}

func (m *model) stateAt(hits int64, fell bool) engine.Vitality {
	switch {
	case m.State == engine.Destroyed || (m.State == engine.Dead && (!m.regenerates || hits <= 0)):
		return m.State
	case hits < m.deadBelow || (m.frail && fell && hits <= 0):
		return engine.Dead
	case hits < m.dyingBelow && m.Monster && m.book.Dying.MonstersDie:
		return engine.Dead
	case hits < m.dyingBelow:
		return engine.Dying
	case hits <= m.downAt || m.isUnder(func(c *ruleset.Condition) bool { return c.KnocksOut }):
		return engine.Unconscious
	}
	return engine.OK
}
