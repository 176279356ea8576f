package engine_test

import (
	"cmp"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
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
	var old engine.Condition
	i := m.first(engine.Marked, next.Name)
	if i >= 0 && written.Combine != ruleset.StayApart {
		old = m.Conditions[i]
		m.remove(i)
	}
	switch written.Combine {
	case ruleset.AddUp:
		sum := before + max(next.Number, 1)
		if i >= 0 && next.Ends == 0 && next.Turns == 0 {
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
	m.rework(written.KeepsCurrent)
}

// rank orders two marks of a name: by number, by penalty, and then by what is left of them.
func (m *model) rank(c engine.Condition) []int64 {
	left, round := gametime.Duration(math.MaxInt64), m.book.RoundLength
	switch {
	case c.Ends > 0:
		left = c.Ends - m.clock.Elapsed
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
	var had []int64
	for _, pool := range m.Pools {
		had = append(had, pool.Current())
	}
	m.fillSheet()
	for i := 0; keepCurrent && i < len(m.Pools); i++ {
		for m.Pools[i].Current() < min(had[i], m.Pools[i].Max) {
			m.forget(i)
		}
		for m.Pools[i].Current() > had[i] {
			m.open(i, "")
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
		return written != nil && written.LastsWhile != nil && !slices.Contains(written.LastsWhile, m.doing)
	}
	// The end of one may bring another that cannot last.
	for again := true; again; {
		again = m.end(cannotLast)
	}
}

func (m *model) bleed(rate int64) {
	plain := func(c engine.Condition) bool { return c.Sort == engine.Bleeding && c.Name == "" && c.Kind == "" }
	if i := slices.IndexFunc(m.Conditions, plain); i >= 0 {
		m.Conditions[i].Number += rate
	} else {
		m.Conditions = append(m.Conditions, engine.Condition{Sort: engine.Bleeding, Number: rate})
	}
}

func (m *model) followBleeding() {
	if slices.ContainsFunc(m.book.Recovery, func(r *ruleset.Rule) bool { return r.When != nil && r.When.Reads("bleeding") }) {
		m.rework(false)
	}
}

func (m *model) stanch(rate int64) {
	wounds := m.Having(engine.Bleeding)
	slices.SortStableFunc(wounds, func(a, b engine.Condition) int { return cmp.Compare(b.Number, a.Number) })
	for _, wound := range wounds {
		i := slices.IndexFunc(m.Conditions, func(c engine.Condition) bool {
			return c.Sort == engine.Bleeding && c.Name == wound.Name && c.Kind == wound.Kind && c.Weakness == wound.Weakness
		})
		m.Conditions[i].Number -= rate
		if wound.Number > rate {
			return
		}
		rate -= wound.Number
		m.remove(i)
	}
}

func (m *model) stun(rounds int64) {
	penalty := m.book.Stun.Penalty
	i := slices.IndexFunc(m.Conditions, func(c engine.Condition) bool { return c.Sort == engine.Stunned && c.Penalty == penalty })
	if i < 0 {
		i, m.Conditions = len(m.Conditions), append(m.Conditions, engine.Condition{Sort: engine.Stunned, Penalty: penalty})
	}
	m.Conditions[i].Rounds += rounds
	if m.turnBegun {
		m.Conditions[i].Spared += rounds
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

func (m *model) notePace() {
	for i := range m.Conditions {
		if injury := &m.Conditions[i]; injury.Fades > 0 && m.book.Injuries.Pace != nil {
			if pace := exact.Max(m.work(m.book.Injuries.Pace, nil), exact.Int(0)); !injury.Paced || pace.Cmp(injury.Slowest) < 0 {
				injury.Slowest, injury.Paced = pace, true
			}
		}
	}
}

func (m *model) fadeInjuries() {
	now, every := m.clock.Elapsed, m.book.Injuries.FadeEvery
	for i := range m.Conditions {
		injury := &m.Conditions[i]
		if injury.Fades != now {
			continue
		}
		steps := int64(1)
		if injury.Paced {
			steps, injury.Earned = 0, injury.Earned.Add(injury.Slowest)
			for ; injury.Earned.Cmp(exact.Int(1)) >= 0; steps++ {
				injury.Earned = injury.Earned.Sub(exact.Int(1))
			}
		}
		if steps == 0 {
			injury.Ends += every
		}
		for pace := steps; pace > 0; pace-- {
			fadings := int64(1)
			for at := now; at < injury.Ends; at += every {
				fadings++
			}
			eased := injury.Penalty - exact.Int(injury.Penalty-injury.Leaves).Div(exact.Int(fadings)).Ceil().Whole()
			if eased > injury.Leaves || now >= injury.Ends {
				injury.Penalty = eased
			}
			if pace > 1 {
				injury.Ends -= every
			}
		}
		injury.Slowest, injury.Paced, injury.Fades = exact.Int(0), false, min(now+every, injury.Ends)
		switch injury.Penalty {
		case 0:
			injury.Ends = now
		case injury.Leaves:
			injury.Ends, injury.Fades, injury.Earned = 0, 0, exact.Int(0)
		}
	}
}
