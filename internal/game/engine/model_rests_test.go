package engine_test

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// modelRest is a rest, a drain, or the count of a trigger that repeats. It grew if the last second counted towards it.
type modelRest struct {
	*ruleset.Stretch
	tally engine.RestTally
	grew  bool
}

func (r *modelRest) startAgain() { r.tally = engine.RestTally{Rest: r.tally.Rest, Gap: r.tally.Gap} }

func (m *model) readRests() {
	all := slices.Concat(m.book.Rests, m.book.Drains)
	for _, trigger := range m.book.Triggers {
		if trigger.Every != nil {
			all = append(all, trigger.Every)
		}
	}
	for _, written := range all {
		rest := &modelRest{Stretch: written, tally: engine.RestTally{Rest: written.ID}}
		if written.Raises {
			rest.tally.Rest = "every " + written.ID
		} else if written.Drain {
			rest.tally.Rest = "drain " + written.ID
		}
		for _, tally := range m.Rests {
			if tally.Rest == rest.tally.Rest {
				rest.tally = tally
			}
		}
		m.rests = append(m.rests, rest)
	}
}

func (m *model) countRests() {
	for _, rest := range m.rests {
		t, inside := &rest.tally, slices.Contains(rest.Runs, m.doing)
		tooSoon := rest.GapToStart && t.Gap > 0
		t.Gap, rest.grew = max(t.Gap-1, 0), false
		switch {
		case rest.Raises && !m.holds(rest.When, nil):
			rest.startAgain()
		case rest.Drain:
			rest.grew = inside && m.holds(rest.When, nil)
		case t.Count == 0:
			rest.grew = inside && !t.Done && !tooSoon && m.holds(rest.When, nil) && m.holds(rest.BeginsWhen, nil)
		case !m.holds(rest.When, nil):
			rest.startAgain()
		case inside:
			rest.grew = true
		default:
			m.breakOff(rest)
		}
		if !rest.grew {
			continue
		}
		t.Count, t.Break, t.Interrupted = t.Count+1, 0, false
		asleep := rest.Sleep != nil && m.baseActivity() == ruleset.Sleep
		if rest.Asleep != nil {
			asleep = m.holds(rest.Asleep, nil)
		}
		if asleep {
			t.Slept++
		}
	}
}

// breakOff is a second spent at something else.
func (m *model) breakOff(rest *modelRest) {
	t := &rest.tally
	t.Break++
	switch {
	case rest.LongestBreak != nil && t.Break > m.length(rest.LongestBreak, nil), rest.LongestBreak == nil && rest.Tolerates == nil:
		rest.startAgain()
	case rest.Tolerates != nil:
		t.Busy++
		if t.Busy >= m.length(rest.Tolerates, nil) {
			t.Busy = 0
			m.interrupt(rest)
		}
	}
}

func (m *model) interrupt(rest *modelRest) {
	switch t := &rest.tally; {
	case rest.Adds == nil:
		rest.startAgain()
	case !t.Interrupted:
		t.Added, t.Interrupted = t.Added+m.length(rest.Adds, nil), true
	}
}

// refillCounters fills those that come back with a rest, or with one that is no longer.
func (m *model) refillCounters(rest *ruleset.Stretch) {
	for i := range m.Pools {
		for _, awaited := range m.book.Rests {
			if m.Pools[i].Back == "rest."+awaited.ID && m.length(awaited.Length, nil) <= m.length(rest.Length, nil) {
				m.Pools[i].Wounds = nil
			}
		}
	}
}

func (m *model) finishRests() {
	for _, rest := range m.rests {
		t := &rest.tally
		if !rest.grew || t.Count == 0 || t.Gap > 0 || t.Count < m.length(rest.Length, nil)+t.Added || t.Slept < m.length(rest.Sleep, nil) {
			continue
		}
		gap := m.length(rest.Gap, nil)
		if gap%gametime.Hour == 0 {
			unbrokenEnd := m.clock.Elapsed - t.Busy
			gap = max(unbrokenEnd/gametime.Minute*gametime.Minute+gap-m.clock.Elapsed, 0)
		}
		*t = engine.RestTally{Rest: t.Rest, Gap: gap}
		m.together(func() {
			m.newScene(m).play(rest.Do)
			if rest.Raises {
				m.happen(ruleset.OnEvery, rest.ID, nil)
			} else if !rest.Drain {
				m.refillCounters(rest.Stretch)
				m.happen(ruleset.OnRest, rest.ID, nil)
			}
		})
		t.Done = !rest.Repeats && slices.Contains(rest.Runs, m.doing)
	}
}
