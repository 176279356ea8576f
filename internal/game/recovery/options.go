package recovery

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// option is one way of helping with one need just now.
type option struct {
	user engine.ID
	name string
	// terms is nil unless it takes a choice or an amount.
	terms *engine.Terms
	// helps is how much of the need it meets, on average. For an injury it is the seconds that it saves.
	helps float64
	// pays is the pool that it costs points of, if any.
	pays   need
	points int64
	// dose is true of what does not come back by itself.
	dose bool
	// ready is false while its user cannot yet pay, or act.
	ready bool
}

func (m *moment) useOf(o option, n need) engine.Use {
	use := engine.Use{Who: m.alone[o.user], On: m.alone[n.who], Name: o.name, Anyway: true}
	if o.terms != nil {
		use.Terms = *o.terms
	}
	if n.sort == engine.Injured {
		use.About = n.injury.Ref()
	}
	return use
}

// means is what each helper could ever use.
type means struct {
	remedies []*engine.Remedy
	// heals is parallel to remedies: the points that each heals on average.
	heals   []float64
	actions []*ruleset.Action
	// pays are the pools that any of them costs.
	pays []string
}

func (m means) hasAny() bool { return len(m.remedies)+len(m.actions) > 0 }

func meansOf(state *engine.State, c *engine.Character, doses bool) (m means) {
	for i := range state.Remedies {
		remedy := &state.Remedies[i]
		if !c.Has(remedy) || (remedy.IsSpell() && c.Pool(remedy.From) == nil) || (!remedy.IsSpell() && !doses) {
			continue
		}
		var heals float64
		if remedy.Heal != nil {
			heals = remedy.Heal.Mean().Float() * float64(max(remedy.Rounds, 1))
		}
		m.remedies, m.heals, m.pays = append(m.remedies, remedy), append(m.heals, heals), lists.Union(m.pays, lists.NonZero(remedy.From))
	}
	for _, action := range state.Book.Actions {
		if !action.Recovers || state.Remedy(action.ID) != nil || (action.Cost != nil && c.Pool(action.CostPool) == nil) {
			continue
		}
		if m.actions = append(m.actions, action); action.Cost != nil {
			m.pays = lists.Union(m.pays, []string{action.CostPool})
		}
		for _, step := range action.Steps() {
			if step.Verb == ruleset.DoSpend {
				m.pays = lists.Union(m.pays, lists.Filter(step.Pools, func(pool string) bool { return c.Pool(pool) != nil }))
			}
		}
	}
	return m
}

// options lists all that could help with a need, now or later.
func (m *moment) options(n need) []option {
	all, patient := m.room[:0], m.State().Character(n.who)
	for _, helper := range m.helpers {
		user, means := m.State().Character(helper), m.means[helper]
		if !user.State.Alive() {
			continue
		}
		purse := purse{moment: m, user: user}
		for i, remedy := range means.remedies {
			if helps := m.helpOf(remedy, means.heals[i], n, patient); helps > 0 {
				all = purse.addRemedy(all, option{helps: helps}, remedy, n)
			}
		}
		for _, action := range means.actions {
			all = m.addAction(all, action, user, n)
		}
	}
	m.room = all
	return slices.DeleteFunc(all, func(o option) bool { return o.dose && !m.Doses })
}

func (m *moment) helpOf(remedy *engine.Remedy, heals float64, n need, patient *engine.Character) float64 {
	switch n.sort {
	case aPool:
		if heals == 0 || (remedy.Pool != n.name && !slices.Contains(remedy.MorePools, n.name)) {
			return 0
		}
		var curable int64
		for _, wound := range patient.Pool(n.name).Wounds {
			if !wound.Weakness || !remedy.Natural {
				curable += wound.Points
			}
		}
		return min(heals, float64(curable))
	case engine.Stunned:
		return float64(remedy.Unstun)
	case engine.Marked:
		return float64(lists.Find(remedy.Lowers, func(l engine.Lowering) bool { return l.Condition == n.name }).By)
	}
	// A second roll for one injury might only make it worse.
	if !remedy.CanTreat(m.State().Book, n.injuryOf(patient)) || slices.Contains(m.treated, treatment{n, remedy.Name}) {
		return 0
	}
	return 1
}

type treatment struct {
	need
	remedy string
}

// purse is what one helper can pay from the pool that was last asked about.
type purse struct {
	*moment
	user *engine.Character
	pays need
	// has is what can be spent now, and ever what could be after any rest.
	has, ever int64
	comesBack bool
}

func (p *purse) open(name string) {
	if p.pays.name == name {
		return
	}
	p.pays, p.has, p.ever = need{who: p.user.ID, name: name}, -1, -1
	if pool := p.user.Pool(name); pool != nil {
		p.has, p.comesBack = p.spendable(pool), p.moment.comesBack(p.pays)
		if p.ever = p.has; p.curve(p.pays) != nil {
			p.ever = min(p.has+int64(min(p.curve(p.pays).gain(never)+slack, float64(pool.Max))), pool.Max)
		}
	}
}

func (p *purse) addRemedy(all []option, o option, remedy *engine.Remedy, n need) []option {
	user := p.user
	o.name, o.dose, o.ready = remedy.Name, !remedy.IsSpell(), user.State == engine.OK
	switch {
	case o.dose && user.DosesOf(remedy.Name) == 0:
		return all
	case o.dose && !o.ready && user.ID == n.who:
		// Anyone who is up can give a patient the patient's own dose.
		if helper := lists.Find(p.helpers, func(id engine.ID) bool { return p.State().Character(id).State == engine.OK }); helper != "" {
			user, o.ready = p.State().Character(helper), true
		}
	case !o.dose:
		if p.open(remedy.From); remedy.Cost > p.ever {
			return all
		}
		o.pays, o.points = p.pays, remedy.Cost
		o.dose, o.ready = o.points > 0 && !p.comesBack, o.ready && o.points <= p.has
	}
	if user.State != engine.OK && !p.willWake(user) {
		return all
	}
	if o.user = user.ID; n.sort == engine.Injured {
		o.helps = p.timeSaved(o, n)
	}
	if o.helps <= 0 {
		return all
	}
	return append(all, o)
}

// spendable keeps a healer who pays in hits on their feet.
func (m *moment) spendable(pool *engine.Pool) int64 {
	if pool.Name == m.State().Book.Damage.Pool {
		return pool.Current() - 1
	}
	return pool.Current()
}

// timeSaved tries a treatment on a copy, in which its user can pay. It is 0 if the treatment is refused.
func (m *moment) timeSaved(o option, n need) float64 {
	if m.State().Character(o.user).State != engine.OK {
		return 1
	}
	saved, known := m.saved[treatment{n, o.name}]
	if known {
		return saved
	}
	trial := m.Fork()
	if trial.UseAverages(); o.points > 0 {
		trial.Play(engine.Heal{Who: m.alone[o.user], Pool: o.pays.name, Amount: dice.Fixed(o.points)})
	}
	if err := trial.Try(m.useOf(o, n)); err != nil {
		m.refusals[n] = err
	} else {
		saved = m.wait(n) - injuryWait(n.injuryOf(trial.State().Character(n.who)), trial.State())
	}
	m.saved[treatment{n, o.name}] = saved
	return saved
}

func injuryWait(injury engine.Condition, state *engine.State) float64 {
	if injury.Untreated() {
		return never + float64(injury.Penalty)
	}
	return float64(max(injury.Ends-state.Clock.Elapsed, 0))
}

// addAction tries each choice of one of the ruleset's actions on a copy, since only playing it shows what it does and costs.
func (m *moment) addAction(all []option, action *ruleset.Action, user *engine.Character, n need) []option {
	own := user.ID == n.who
	if !addresses(action, n) || (own && action.Target == ruleset.OnOther) || (!own && action.Target == ruleset.OnSelf) {
		return all
	}
	var terms engine.Terms
	if action.AsksAmount {
		amount := m.short(n)
		if pool := user.Pool(action.CostPool); action.Cost.Reads(ruleset.NameAmount) && pool != nil {
			amount = min(amount, pool.Current())
		}
		terms.Amount = new(dice.Fixed(max(amount, 1)))
	}
	for _, terms.Choice = range cmp.Or(action.Choice, &ruleset.Field{Choices: []string{""}}).Choices {
		o, trial := option{user: user.ID, name: action.ID, terms: new(terms), ready: true}, m.Fork()
		if trial.UseAverages(); trial.Try(m.useOf(o, n)) != nil {
			continue
		}
		after := trial.State()
		o.helps = level(n, after.Character(n.who)) - level(n, m.State().Character(n.who))
		for _, pool := range m.means[user.ID].pays {
			if had, has := user.Pool(pool), after.Character(user.ID).Pool(pool); had != nil && has != nil && has.Current() < had.Current() {
				paid := option{pays: need{who: user.ID, name: pool}, points: had.Current() - has.Current()}
				if o.points == 0 || m.waitAfter(&paid) > m.waitAfter(&o) {
					o.pays, o.points, o.dose = paid.pays, paid.points, !m.comesBack(paid.pays)
				}
			}
		}
		if o.helps >= 1 {
			all = append(all, o)
		}
	}
	return all
}

// addresses reports whether any of an action's steps could help with a need.
func addresses(action *ruleset.Action, n need) bool {
	return slices.ContainsFunc(action.Steps(), func(step *ruleset.Step) bool {
		if n.sort == aPool {
			return step.Verb == ruleset.DoHeal && slices.Contains(step.Pools, n.name)
		}
		return n.sort == engine.Marked && step.Verb == ruleset.DoUnmark && step.Condition == n.name
	})
}
