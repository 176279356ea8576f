package engine_test

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// modelAttempt is one use of an action.
type modelAttempt struct {
	*scene
	action *ruleset.Action
	terms  engine.Terms
	// owed is the roll that it answers, or nil.
	owed *engine.Condition
}

// attempt answers the oldest roll of that name, if one is owed.
func (m *model) attempt(action *ruleset.Action, target *model, terms engine.Terms) *modelAttempt {
	if i := m.first(engine.Owed, action.ID); i >= 0 {
		return m.answer(m.Conditions[i])
	}
	at := &modelAttempt{scene: m.newScene(target), action: action, terms: terms}
	at.lasts = terms.For
	at.choose(target.subjectsFor(action, terms.About))
	return at
}

func (m *model) answer(owed engine.Condition) *modelAttempt {
	at := &modelAttempt{scene: m.newScene(m), action: m.book.Action(owed.Name), terms: engine.Terms{Modifier: owed.Modifier}, owed: &owed}
	var about *engine.Condition
	if at.action.About != "" {
		// It may have faded while the roll was owed.
		about = new(*cmp.Or(m.numbered(owed.About), &engine.Condition{ID: owed.About, Sort: engine.Injured, Name: owed.Detail}))
	}
	at.choose([]*engine.Condition{about})
	return at
}

// subjectsFor gives copies of the injuries or wounds that an action could be for: the untreated first, then the slowest to heal,
// and then the worst.
func (m *model) subjectsFor(action *ruleset.Action, ref string) (subjects []*engine.Condition) {
	sort := map[ruleset.Subject]engine.Sort{ruleset.AnInjury: engine.Injured, ruleset.AWound: engine.Bleeding}[action.About]
	for _, c := range m.Having(sort) {
		if ref == "" || c.ID.Ref() == ref {
			subjects = append(subjects, &c)
		}
	}
	if subjects == nil {
		return []*engine.Condition{nil}
	}
	slices.SortStableFunc(subjects, func(a, b *engine.Condition) int {
		need := func(c *engine.Condition) []int64 {
			return []int64{formula.Truth(awaitsTreatment(c)).Number.Whole(), int64(c.Ends), c.Penalty, c.Number}
		}
		return slices.Compare(need(b), need(a))
	})
	return subjects
}

// choose takes the first subject and choice that meet the requirement, or else the first of all.
func (at *modelAttempt) choose(subjects []*engine.Condition) {
	at.label = at.action.Label
	choices := []string{cmp.Or(at.terms.Choice, at.action.DefaultChoice)}
	if at.action.Choice != nil && choices[0] == "" {
		choices = at.action.Choice.Choices
	}
	for _, subject := range subjects {
		for _, choice := range choices {
			if at.take(subject, choice); at.user.holds(at.action.When, at) {
				return
			}
		}
	}
	at.take(subjects[0], choices[0])
}

func (at *modelAttempt) take(subject *engine.Condition, choice string) {
	action := at.action
	at.about, at.known = subject, facts{}
	if action.Choice != nil {
		value, _ := action.Choice.Value(choice)
		at.keep(action.Choice.ID, value)
	}
	switch {
	case at.owed != nil && at.owed.Number > 0:
		at.known["amount"] = at.owed.Number
	case at.terms.Amount != nil:
		at.known["amount"] = at.terms.Amount.Plus
	case action.Amount == nil:
		at.known["amount"] = 0
	case action.Cost.Reads("amount") || action.When.Reads("amount"):
		at.known["amount"] = at.user.work(action.Amount, at).Whole()
	}
}

func (at *modelAttempt) isAble() bool {
	return at.target.State.Alive() && at.user.State.Alive() &&
		(at.user.canAct() || (at.action.WhileDown && (at.user == at.target || !at.action.DownOnlySelf))) &&
		(at.action.About == "" || at.about != nil)
}

func (at *modelAttempt) playIfAllowed() bool {
	m, action := at.user, at.action
	if !at.isAble() || (action.OnlyWhenAsked && at.owed == nil) || !m.holds(action.When, at) {
		return false
	}
	if action.Cost != nil {
		pool, cost := m.poolIndex(action.CostPool), m.work(action.Cost, at).Whole()
		if pool < 0 || cost > m.spendable(pool) {
			return false
		}
		m.spend(pool, cost)
	}
	at.perform()
	return true
}

func (at *modelAttempt) perform() {
	m, action := at.user, at.action
	if at.owed != nil {
		m.forgetOwed(*at.owed)
	}
	if _, known := at.known["amount"]; !known {
		at.known["amount"] = m.work(action.Amount, at).Whole()
	}
	if action.Check != nil {
		at.check()
	}
	steps := action.Do
	if i := slices.IndexFunc(action.Outcomes, func(o *ruleset.CheckResult) bool { return m.holds(o.When, at) }); i >= 0 {
		steps = slices.Concat(steps, action.Outcomes[i].Do)
	}
	at.play(steps)
}

func (at *modelAttempt) check() {
	m, rolled := at.user, at.terms.Rolled
	if passed := at.terms.Passed; passed != nil {
		at.known["margin"], at.known["natural"], at.known["first_die"] = 0, 0, 0
		if !*passed {
			at.known["margin"] = min(-at.action.FailedBy, -1)
		}
		at.known["roll"] = m.work(at.action.Against, at).Whole() + at.known["margin"]
		return
	}
	m.faces, m.atTable = nil, rolled
	at.known["roll"] = m.work(at.action.Check, at).Whole() + at.terms.Modifier
	at.known["margin"], at.known["natural"], at.known["first_die"] = at.known["roll"], 0, m.faces[0]
	for _, face := range m.faces {
		at.known["natural"] += face
	}
	// Totals from the table are drawn only for an open-ended d100.
	if rolled != nil && (*rolled < 6 || *rolled > 95) {
		at.known["first_die"] = 0
	}
	if at.action.Against != nil {
		at.known["margin"] -= m.work(at.action.Against, at).Whole()
	}
}

func (m *model) ask(step *ruleset.Step, s *scene) {
	action := m.book.Action(step.Name)
	owed := engine.Condition{Sort: engine.Owed, Name: action.ID, Number: s.amount(step, 0)}
	if step.Modifier != nil {
		owed.Modifier = s.user.work(step.Modifier, s).Whole()
	}
	if action.About != "" {
		owed.About, owed.Detail = s.about.ID, s.about.Name
	}
	if i := m.first(engine.Owed, action.ID); i >= 0 && action.Unanswered == ruleset.Dropped {
		m.remove(i)
	} else if all := m.Having(engine.Owed); len(all) == limits.OwedRolls {
		m.forgetOwed(all[0])
	}
	owed.Counting = m.settling && m.lapses(owed)
	m.add(owed)
}

func (m *model) forgetOwed(owed engine.Condition) {
	m.removeAll(func(c engine.Condition) bool { return c.ID == owed.ID })
}

// lapses is true of a roll that does not wait for an answer.
func (m *model) lapses(owed engine.Condition) bool {
	return m.book.Action(owed.Name).Unanswered != ruleset.Stays
}

func (m *model) isRolledFor(owed engine.Condition) bool {
	return m.book.Action(owed.Name).Unanswered == ruleset.Rolled
}

func (m *model) settleOwed(due func(engine.Condition) bool) {
	m.settling = true
	m.settleEach(due)
	m.settling = false
}

func (m *model) settleEach(due func(engine.Condition) bool) {
	for _, owed := range m.Having(engine.Owed) {
		if !due(owed) || m.numbered(owed.ID) == nil {
			continue
		}
		m.together(func() {
			if !m.isRolledFor(owed) || !m.answer(owed).playIfAllowed() {
				m.forgetOwed(owed)
			}
		})
	}
}

func (m *model) withdrawOwed() {
	for _, owed := range m.Having(engine.Owed) {
		if at := m.answer(owed); !m.holds(at.action.When, at) {
			m.forgetOwed(owed)
		}
	}
}

func (m *model) endFight() {
	if !m.inOrder {
		return
	}
	m.inOrder, m.turnBegun, m.turnOf = false, false, ""
	m.fight(false)
	m.settleOwed(m.isRolledFor)
	m.happen(ruleset.OnFightEnd, "", nil)
	m.playTriggers()
}
