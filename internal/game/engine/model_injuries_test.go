package engine_test

import (
	"cmp"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// add gives the condition an id, unless it is one that has come back.
func (m *model) add(c engine.Condition) *engine.Condition {
	if c.ID == 0 {
		m.lastID++
		c.ID = m.lastID
	}
	m.Conditions = append(m.Conditions, c)
	return &m.Conditions[len(m.Conditions)-1]
}

// numbered gives nil for an injury or a wound that has gone.
func (m *model) numbered(id engine.ConditionID) *engine.Condition {
	return m.find(func(c *engine.Condition) bool { return c.ID == id && id != 0 })
}

func (m *model) find(such func(*engine.Condition) bool) *engine.Condition {
	if all := m.findAll(such); len(all) > 0 {
		return all[0]
	}
	return nil
}

func (m *model) findAll(such func(*engine.Condition) bool) (found []*engine.Condition) {
	for i := range m.Conditions {
		if such(&m.Conditions[i]) {
			found = append(found, &m.Conditions[i])
		}
	}
	return found
}

func (m *model) removeAll(such func(engine.Condition) bool) {
	m.Conditions = slices.DeleteFunc(m.Conditions, such)
}

func awaitsTreatment(c *engine.Condition) bool {
	return c.Sort == engine.Injured && c.Fades == 0 && c.Penalty > c.Leaves
}

func (m *model) readSubject(name string, about *engine.Condition) formula.Value {
	switch name {
	case "injury.penalty":
		return formula.Int(about.Penalty)
	case "injury.type":
		return formula.Word(cmp.Or(about.Kind, m.book.Injuries.UsualType))
	case "injury.head":
		return formula.Truth(about.Head)
	case "injury.treated":
		return formula.Truth(!awaitsTreatment(about))
	case "injury.hours":
		return formula.Value{Number: exact.Int(int64(m.clock.Elapsed - about.Began)).Div(exact.Int(3600))}
	case "wound.bleeding":
		return formula.Int(about.Number)
	}
	var held int64
	for _, aid := range m.findAll(func(c *engine.Condition) bool { return c.Sort == engine.Held && c.About == about.ID }) {
		held += aid.Number
	}
	return formula.Int(held)
}

func (m *model) injure(step *ruleset.Step, penalty int64) {
	if penalty == 0 {
		return
	}
	name := cmp.Or(step.Name, step.Kind, "injury")
	injury := m.find(func(c *engine.Condition) bool { return c.Name == name && awaitsTreatment(c) })
	if injury == nil {
		injury = m.add(engine.Condition{Sort: engine.Injured, Name: name, Kind: step.Kind, Began: m.clock.Elapsed})
	}
	injury.Penalty += penalty
	m.waiting = append(m.waiting, modelEvent{on: ruleset.OnInjured, injury: new(*injury)})
}

// standStill takes an injury off its clock.
func standStill(injury *engine.Condition) {
	*injury = engine.Condition{
		ID: injury.ID, Sort: engine.Injured, Name: injury.Name, Kind: injury.Kind, Head: injury.Head, Began: injury.Began,
		Penalty: injury.Penalty, Leaves: injury.Leaves, Detail: injury.Detail,
	}
}

func (m *model) treat(about *engine.Condition, days exact.Number) {
	injury, rules := m.numbered(about.ID), m.book.Injuries
	if injury == nil {
		return
	}
	if days.Sign() <= 0 {
		m.removeAll(func(c engine.Condition) bool {
			return c.ID == about.ID || (c.Sort == engine.Owed && c.About == about.ID)
		})
		m.setSharedClock(nil)
		return
	}
	if rules.TimeFactor != nil {
		days = days.Mul(m.work(rules.TimeFactor, nil))
	}
	standStill(injury)
	time := gametime.Duration(days.Ceil().Whole()) * gametime.Day
	if rules.SharedClock != nil {
		time = gametime.Duration(days.Mul(gametime.Day.Number()).Ceil().Whole())
		injury.Alone = time
	}
	injury.Ends, injury.Fades = m.clock.Elapsed+time, m.clock.Elapsed+min(time, rules.FadeEvery)
	m.setSharedClock(injury)
}

func (m *model) leave(about *engine.Condition, penalty int64) {
	injury := m.numbered(about.ID)
	if penalty == 0 {
		if injury != nil && injury.Leaves > 0 && injury.Detail != "" {
			injury.Leaves, injury.Detail = 0, ""
			m.setSharedClock(nil)
		}
		return
	}
	if injury == nil {
		injury = m.add(engine.Condition{ID: about.ID, Sort: engine.Injured, Name: about.Name, Began: m.clock.Elapsed})
	}
	injury.Detail = "rules"
	if injury.Leaves, injury.Penalty = penalty, max(injury.Penalty, penalty); injury.Penalty == penalty {
		standStill(injury)
	}
	m.setSharedClock(nil)
}

// setSharedClock gives the injuries on it the longest time plus a share of each other, and one rate for their whole penalty.
func (m *model) setSharedClock(newcomer *engine.Condition) {
	share, every, now := m.book.Injuries.SharedClock, m.book.Injuries.FadeEvery, m.clock.Elapsed
	members := m.findAll(func(c *engine.Condition) bool { return c.Alone > 0 && c != newcomer })
	if share == nil || members == nil {
		return
	}
	var longest, others gametime.Duration
	count := func(time gametime.Duration) { longest, others = max(longest, time), others+min(longest, time) }
	total := func() gametime.Duration {
		return longest + gametime.Duration(share.Mul(others.Number()).Ceil().Whole())
	}
	for _, injury := range members {
		count(injury.Alone)
	}
	// What remains of a clock that has run is one wound.
	if left := members[0].Ends - now; left < total() {
		longest, others = left, 0
	}
	next := members[0].Fades
	if newcomer != nil {
		count(newcomer.Alone)
		members, next = append(members, newcomer), now+every
	}
	var rate exact.Number
	if len(members) > 1 && total() > 0 {
		rate = exact.Int(toFade(members)).Div(total().Number().Div(every.Number()))
	}
	if rate.Cmp(exact.Int(1)) > 0 {
		rate = rate.Floor()
	}
	for _, injury := range members {
		alone := injury.Alone
		standStill(injury)
		injury.Alone, injury.Rate, injury.Ends, injury.Fades = alone, rate, now+total(), min(next, now+total())
	}
}

func toFade(injuries []*engine.Condition) (sum int64) {
	for _, injury := range injuries {
		sum += injury.Penalty - injury.Leaves
	}
	return sum
}

func (m *model) notePace() {
	for i := range m.Conditions {
		if injury := &m.Conditions[i]; injury.Fades > 0 && injury.Every == 0 && m.book.Injuries.Pace != nil {
			if pace := exact.Max(m.work(m.book.Injuries.Pace, nil), exact.Int(0)); !injury.Paced || pace.Cmp(injury.Slowest) < 0 {
				injury.Slowest, injury.Paced = pace, true
			}
		}
	}
}

func (m *model) fadeInjuries() {
	now := m.clock.Elapsed
	due := m.findAll(func(c *engine.Condition) bool { return c.Fades == now })
	for _, injury := range due {
		m.fade(injury)
	}
	m.fadeShared(m.findAll(func(c *engine.Condition) bool { return c.Fades == now && !c.Rate.IsZero() }))
	for _, injury := range due {
		injury.Slowest, injury.Paced, injury.Fades = exact.Int(0), false,
			min(now+cmp.Or(injury.Every, m.book.Injuries.FadeEvery), injury.Ends)
		switch injury.Penalty {
		case 0:
			injury.Ends = now
		case injury.Leaves:
			standStill(injury)
		}
	}
}

func (m *model) fade(injury *engine.Condition) {
	now, every := m.clock.Elapsed, cmp.Or(injury.Every, m.book.Injuries.FadeEvery)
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
		if injury.Rate.IsZero() && (eased > injury.Leaves || now >= injury.Ends) {
			injury.Penalty = eased
		}
		if pace > 1 {
			injury.Ends = max(injury.Ends-every, now)
		}
	}
}

// fadeShared leaves just what the rate takes off in the time that remains. Each injury keeps its share, and the worst lose the odd points.
func (m *model) fadeShared(injuries []*engine.Condition) {
	had := toFade(injuries)
	if had == 0 {
		return
	}
	remaining := (injuries[0].Ends - m.clock.Elapsed).Number().Div(m.book.Injuries.FadeEvery.Number())
	left := min(injuries[0].Rate.Mul(remaining).Ceil().Whole(), had)
	slices.SortStableFunc(injuries, func(a, b *engine.Condition) int { return int((b.Penalty - b.Leaves) - (a.Penalty - a.Leaves)) })
	for _, injury := range injuries {
		injury.Penalty = injury.Leaves + exact.Int((injury.Penalty-injury.Leaves)*left).Div(exact.Int(had)).Ceil().Whole()
	}
	for i := 0; toFade(injuries) > left; i++ {
		injuries[i].Penalty--
	}
}

// mostWounds is how many bleeding wounds are kept apart.
const mostWounds = 20

func (m *model) bleed(rate int64) {
	wound := m.find(func(c *engine.Condition) bool {
		return c.Sort == engine.Bleeding && c.Name == "" && c.Kind == "" && !c.Weakness
	})
	if wound == nil || (m.book.Injuries.WoundsApart && len(m.Having(engine.Bleeding)) < mostWounds) {
		wound = m.add(engine.Condition{Sort: engine.Bleeding})
	}
	wound.Number += rate
	m.happen(ruleset.OnBleeding, "", facts{"amount": rate})
	m.followBleeding()
}

func (m *model) followBleeding() {
	m.removeAll(func(c engine.Condition) bool { return c.Sort == engine.Bleeding && c.Number == 0 })
	if slices.ContainsFunc(m.book.Recovery, func(r *ruleset.Rule) bool { return r.When != nil && r.When.Reads("bleeding") }) {
		m.rework(false)
	}
}

func (m *model) stanch(rate int64) {
	wounds := m.findAll(func(c *engine.Condition) bool { return c.Sort == engine.Bleeding })
	slices.SortStableFunc(wounds, func(a, b *engine.Condition) int { return cmp.Compare(b.Number, a.Number) })
	for _, wound := range wounds {
		part := min(rate, wound.Number)
		wound.Number, rate = wound.Number-part, rate-part
	}
	m.followBleeding()
}

// hold stops some of one wound's bleeding, and keeps a note of it for as long as it can start again.
func (m *model) hold(step *ruleset.Step, s *scene) {
	rate, wound := s.amount(step, math.MaxInt64), m.numbered(s.about.ID)
	if wound == nil || rate == 0 {
		return
	}
	held := engine.Condition{
		Sort: engine.Held, Name: wound.Name, Kind: wound.Kind, Weakness: wound.Weakness, Number: min(rate, wound.Number),
		About: wound.ID, Detail: s.label,
	}
	wound.Number -= held.Number
	if time := s.user.length(step.For, s); time > 0 {
		held.Ends = m.clock.Elapsed + time
		m.add(held)
	}
	m.followBleeding()
}

// reopen undoes what one action holds of one wound.
func (m *model) reopen(s *scene) {
	undone := func(c engine.Condition) bool {
		return c.Sort == engine.Held && c.About == s.about.ID && c.Detail == s.label && (s.mayReopen == nil || s.mayReopen(c.ID))
	}
	var rate int64
	for _, held := range slices.Clone(m.Conditions) {
		if !undone(held) {
			continue
		}
		wound := m.numbered(held.About)
		if wound == nil {
			wound = m.add(engine.Condition{ID: held.About, Sort: engine.Bleeding, Name: held.Name, Kind: held.Kind,
				Weakness: held.Weakness})
		}
		wound.Number, rate = wound.Number+held.Number, rate+held.Number
	}
	if m.removeAll(undone); rate > 0 {
		m.happen(ruleset.OnBleeding, "", facts{"amount": rate})
		m.followBleeding()
	}
}
