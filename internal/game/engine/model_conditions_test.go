package engine_test

import (
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func (m *model) written(c *engine.Condition) *ruleset.Condition {
	if c.Sort != engine.Marked {
		return nil
	}
	return m.book.Condition(c.Name)
}

// first gives the place of the oldest condition of a sort and a name, or -1.
func (m *model) first(sort engine.Sort, name string) int {
	return slices.IndexFunc(m.Conditions, func(c engine.Condition) bool { return c.Sort == sort && c.Name == name })
}

func (m *model) remove(i int) { m.Conditions = slices.Delete(m.Conditions, i, i+1) }

func (m *model) mark(next engine.Condition) {
	written, before := m.written(&next), m.MarkNumber(next.Name)
	if m.isImmuneTo(written) {
		return
	}
	could := m.canAct()
	if left := next.Ends - m.clock.Elapsed; m.book.Round.FromTurn && m.fighting && left > 0 && left%m.book.RoundLength == 0 {
		next.From = m.turnOf
	}
	var old engine.Condition
	i := m.first(engine.Marked, next.Name)
	if i >= 0 && written.Combine != ruleset.StayApart {
		old = m.Conditions[i]
		m.remove(i)
	}
	switch written.Combine {
	case ruleset.AddUp:
		sum := before + max(next.Number, 1)
		if i >= 0 && next.Ends == 0 && next.Turns == 0 && next.Until == "" {
			next = old
		}
		next.Number, next.Penalty = sum, old.Penalty
	case ruleset.KeepHigher:
		if i >= 0 && slices.Compare(m.rank(old), m.rank(next)) > 0 {
			next = old
		}
	}
	m.Conditions = append(m.Conditions, next)
	m.happen(ruleset.OnMarked, next.Name, facts{"before": before, "amount": m.MarkNumber(next.Name)})
	m.noteUnable(could)
	m.rework(written.KeepsCurrent)
}

func (m *model) canAct() bool {
	stunned := m.book.Stun.Incapacitates && len(m.Having(engine.Stunned)) > 0
	return m.State == engine.OK && !stunned && !m.isUnder(func(c *ruleset.Condition) bool { return c.Incapacitates })
}

func (m *model) noteUnable(could bool) {
	if could && !m.canAct() {
		m.breakTask()
		m.happen(ruleset.OnIncapacitated, "", nil)
	}
}

// awaitTurns has what is due go on until the turn in which it began, if that turn has not come yet in this round.
func (m *model) awaitTurns() {
	for i := range m.Conditions {
		c := &m.Conditions[i]
		toCome := func(turn engine.Turn) bool { return turn.Who == c.From && !turn.Acted && turn.Who != m.turnOf }
		if c.Ends == m.clock.Elapsed && m.fighting && slices.ContainsFunc(m.order, toCome) {
			c.Ends, c.From, c.Until = 0, "", c.From
		}
	}
}

// rank orders two marks of a name: by number, by penalty, and then by what is left of them.
func (m *model) rank(c engine.Condition) []int64 {
	left, round := gametime.Duration(math.MaxInt64), m.book.RoundLength
	switch {
	case c.Ends > 0:
		left = c.Ends - m.clock.Elapsed
	case c.UntilEnd && c.Counting:
		left = 0
	case c.UntilEnd:
		left = round + 1
	case c.Counting:
		left = gametime.Duration(c.Turns-1) * round
	case c.Turns > 0:
		left = gametime.Duration(c.Turns) * round
	case c.Until != "":
		left = round
	}
	return []int64{c.Number, c.Penalty, int64(left)}
}

func (m *model) unmark(name string, number int64) {
	for ; number > 0 && m.MarkNumber(name) > 0; number-- {
		i := m.first(engine.Marked, name)
		m.Conditions[i].Number--
		if m.Conditions[i].Number <= 0 {
			m.remove(i)
		}
	}
	if m.MarkNumber(name) == 0 {
		m.happen(ruleset.OnUnmarked, name, nil)
	}
	m.rework(m.book.Condition(name).KeepsCurrent)
}

// rework follows any change of conditions, whether or not the rules read them.
func (m *model) rework(keepCurrent bool) {
	had := map[string]int64{}
	for _, pool := range m.Pools {
		had[pool.Name] = pool.Current()
	}
	m.fillSheet()
	for i, pool := range m.Pools {
		if current, known := had[pool.Name]; known && keepCurrent {
			m.bringTo(i, max(current, m.floor(i)))
		}
	}
	m.readState(byOtherMeans)
}

func (m *model) end(due func(*engine.Condition) bool) (some bool) {
	keepCurrent := false
	for i := 0; i < len(m.Conditions); i++ {
		c := &m.Conditions[i]
		if !due(c) {
			continue
		}
		if written := m.written(c); written != nil {
			keepCurrent = keepCurrent || written.KeepsCurrent
			m.happen(ruleset.OnRunningOut, c.Name, nil)
		}
		m.remove(i)
		i, some = i-1, true
	}
	if some {
		m.rework(keepCurrent)
	}
	return some
}

func (m *model) endWhatCannotLast() {
	cannotLast := func(c *engine.Condition) bool {
		written := m.written(c)
		if written != nil && written.EndsAfterFight != nil && !m.inOrder && !m.stay.byRounds && m.holds(written.EndsAfterFight, nil) {
			return true
		}
		return written != nil && written.LastsWhile != nil && !slices.Contains(written.LastsWhile, m.doing)
	}
	// The end of one may bring another that cannot last.
	for again := true; again; {
		again = m.end(cannotLast)
	}
}

func (m *model) isUnder(such func(*ruleset.Condition) bool) bool {
	for i := range m.Conditions {
		if written := m.written(&m.Conditions[i]); written != nil && such(written) {
			return true
		}
	}
	return false
}

func (m *model) keptAlive() bool {
	return m.isUnder(func(c *ruleset.Condition) bool { return c.HoldsDeath })
}

// standsStill is true of a countdown to death that is being held.
func (m *model) standsStill(c *engine.Condition) bool {
	written := m.written(c)
	return written != nil && written.HoldsClock && !written.HoldsDeath && m.keptAlive()
}

func (m *model) isImmuneTo(written *ruleset.Condition) bool {
	return slices.ContainsFunc(m.book.Stats, func(stat *ruleset.Stat) bool {
		return stat.Type == ruleset.TypeImmunities && m.concerns(written.ID, nil, stat.ID)
	})
}

// followTests makes each condition that has a while hold exactly while that does.
func (m *model) followTests() {
	for changed := true; changed; {
		changed = false
		for _, written := range m.book.Conditions {
			if written.While == nil {
				continue
			}
			switch has, due := m.MarkNumber(written.ID) > 0, m.holds(written.While, nil) && !m.isImmuneTo(written); {
			case due && !has:
				changed = true
				m.mark(engine.Condition{Sort: engine.Marked, Name: written.ID})
			case has && !due:
				changed = true
				m.unmark(written.ID, math.MaxInt64)
			}
		}
	}
}

func (m *model) wears(c *engine.Condition) bool {
	written := m.written(c)
	return written != nil && written.WearsOff != nil && slices.Contains(written.WearsOffDuring, m.doing)
}

func (m *model) countConditions() {
	for i := range m.Conditions {
		c := &m.Conditions[i]
		if c.Ends > 0 && m.standsStill(c) {
			c.Ends++
		}
		if m.wears(c) {
			c.Worn++
		}
	}
}

func (m *model) wearDown() {
	var lowered []*ruleset.Condition
	for i := range m.Conditions {
		switch c := &m.Conditions[i]; {
		case !m.wears(c) || c.Worn < max(m.length(m.written(c).WearsOff, nil), 1):
		case c.Number <= 1:
			c.Ends = m.clock.Elapsed
		default:
			c.Number, c.Worn, lowered = c.Number-1, 0, append(lowered, m.written(c))
		}
	}
	for _, written := range lowered {
		m.rework(written.KeepsCurrent)
	}
}

func (m *model) stun(rounds int64) {
	if like := m.book.Stun.Like; like != "" && m.isImmuneTo(m.book.Condition(like)) {
		return
	}
	penalty, could := m.book.Stun.Penalty, m.canAct()
	i := slices.IndexFunc(m.Conditions, func(c engine.Condition) bool { return c.Sort == engine.Stunned && c.Penalty == penalty })
	if i < 0 {
		i, m.Conditions = len(m.Conditions), append(m.Conditions, engine.Condition{Sort: engine.Stunned, Penalty: penalty})
	}
	m.Conditions[i].Rounds += rounds
	if m.turnBegun {
		m.Conditions[i].Spared += rounds
	}
	if m.book.Stun.Incapacitates {
		m.noteUnable(could)
		m.playTriggers()
	}
}

// worstStun gives nil if there is none, or none but what is spared where that is asked.
func (m *model) worstStun(sparing bool) (worst *engine.Condition) {
	for i := range m.Conditions {
		c := &m.Conditions[i]
		if c.Sort == engine.Stunned && c.Rounds > 0 && (!sparing || c.Rounds > c.Spared) && (worst == nil || c.Penalty > worst.Penalty) {
			worst = c
		}
	}
	return worst
}

func usedUp(c *engine.Condition) bool {
	return c.Rounds == 0 && (c.Sort == engine.Stunned || c.Sort == engine.Healing)
}

func (m *model) unstun(rounds int64) {
	for worst := m.worstStun(false); worst != nil && rounds > 0; worst = m.worstStun(false) {
		worst.Rounds, worst.Spared, rounds = worst.Rounds-1, min(worst.Spared, worst.Rounds-1), rounds-1
	}
	m.Conditions = slices.DeleteFunc(m.Conditions, func(c engine.Condition) bool { return usedUp(&c) })
}

func (m *model) wearOff() {
	if worst := m.worstStun(true); worst != nil {
		worst.Rounds--
	}
	for i := range m.Conditions {
		m.Conditions[i].Spared = 0
		if m.Conditions[i].Sort == engine.Healing {
			m.Conditions[i].Rounds--
		}
	}
	m.end(usedUp)
}
