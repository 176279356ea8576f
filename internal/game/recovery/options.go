package recovery

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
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
	// own is true of what can help nobody but its user, and slow of what takes time.
	own, slow bool
	// among is how many remedies its user has.
	among int32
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
	m.dropOutdone()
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

// dropOutdone leaves out each spell that only heals, if another heals as much for no more. It would never be the one chosen.
func (m *means) dropOutdone() {
	for i := len(m.remedies) - 1; i >= 0; i-- {
		for j, other := range m.remedies {
			if own := m.remedies[i]; j != i && onlyHeals(own) && onlyHeals(other) && own.From == other.From && own.Pool == other.Pool &&
				other.Cost <= own.Cost && m.heals[j] >= m.heals[i] {
				m.remedies, m.heals = slices.Delete(m.remedies, i, i+1), slices.Delete(m.heals, i, i+1)
				break
			}
		}
	}
}

func onlyHeals(r *engine.Remedy) bool {
	return r.IsSpell() && r.Heal != nil && !r.Natural && r.Mark == "" && r.Rounds+r.Stanch+r.Unstun == 0 &&
		len(r.MorePools)+len(r.Treats)+len(r.Lowers)+len(r.Raises) == 0
}

// options lists all that could help with a need, now or later.
func (m *moment) options(n need) []option {
	all, patient := m.room[:0], m.State().Character(n.who)
	for _, helper := range m.helpers {
		user, means := m.State().Character(helper), m.means[helper]
		if !user.State.Alive() {
			continue
		}
		purse := purse{moment: m, user: user, acts: m.CanAct(helper)}
		for i, remedy := range means.remedies {
			if helps := m.helpOf(remedy, means.heals[i], n, patient); helps > 0 {
				all = purse.addRemedy(all, option{helps: helps, among: int32(len(means.remedies))}, remedy, n)
			}
		}
		for _, action := range means.actions {
			all = m.addAction(all, action, user, n)
		}
	}
	m.room = all
	if m.Doses {
		return all
	}
	kept := slices.DeleteFunc(all, func(o option) bool { return o.dose })
	m.keptDoses = m.keptDoses || len(kept) < len(all)
	return kept
}

func (m *moment) helpOf(remedy *engine.Remedy, heals float64, n need, patient *engine.Character) float64 {
	if len(remedy.Treats) > 0 && n.sort != engine.Injured && m.wouldTreatAgain(remedy, patient) {
		return 0
	}
	switch n.sort {
	case engine.Bleeding:
		return float64(remedy.Stanch)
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
	// A second treatment would replace the days that the GM gave, and any roll that the first left owing.
	injury := n.injuryOf(patient)
	if !injury.Untreated() || !remedy.CanTreat(m.State().Book, injury) || slices.Contains(m.treated, treatment{n, remedy.Name}) {
		return 0
	}
	return 1
}

// wouldTreatAgain is true if a remedy that is used for its other effects would also fall on an injury that is treated already.
func (m *moment) wouldTreatAgain(remedy *engine.Remedy, patient *engine.Character) bool {
	within := lists.Filter(patient.Conditions, func(held engine.Condition) bool { return remedy.CanTreat(m.State().Book, held) })
	return len(within) > 0 && !slices.ContainsFunc(within, func(held engine.Condition) bool { return held.Untreated() })
}

type treatment struct {
	need
	remedy string
}

// purse is what one helper can pay from the pool that was last asked about.
type purse struct {
	*moment
	user *engine.Character
	acts bool
	pays need
	// has is what can be spent now, and ever what could be after any rest.
	has, ever int64
	renews    bool
}

func (p *purse) open(name string) {
	if p.pays.name == name {
		return
	}
	p.pays, p.has, p.ever = need{who: p.user.ID, name: name}, -1, -1
	if pool := p.user.Pool(name); pool != nil {
		p.has, p.renews = p.spendable(pool), p.moment.renews(p.pays)
		if p.ever = p.has; p.curve(p.pays) != nil {
			p.ever = min(p.has+int64(min(p.curve(p.pays).gain(never)+slack, float64(pool.Max))), pool.Max)
		}
	}
}

func (p *purse) addRemedy(all []option, o option, remedy *engine.Remedy, n need) []option {
	user := p.user
	o.name, o.dose, o.ready = remedy.Name, !remedy.IsSpell(), p.acts
	switch {
	case o.dose && user.DosesOf(remedy.Name) == 0:
		return all
	case o.dose && !o.ready && user.ID == n.who:
		// Anyone who is up can give a patient the patient's own dose.
		if helper := lists.Find(p.helpers, p.CanAct); helper != "" {
			user, o.ready = p.State().Character(helper), true
		}
	case !o.dose:
		if p.open(remedy.From); remedy.Cost > p.ever {
			return all
		}
		o.pays, o.points = p.pays, remedy.Cost
		o.dose, o.ready = o.points > 0 && !p.renews, o.ready && o.points <= p.has
	}
	if user == p.user && !p.acts && !p.willWake(user) {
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
	if !m.CanAct(o.user) {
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
	if injury.Untreated() || (injury.Sort == engine.Maimed && injury.Ends == 0) {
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
		o := option{user: user.ID, name: action.ID, terms: &terms, own: action.Target == ruleset.OnSelf}
		if !m.Allows(m.useOf(o, n)) {
			continue
		}
		o.terms = new(terms)
		after := m.tryOut(o, n, 0)
		if after == nil {
			continue
		}
		takes := after.Clock.Elapsed - m.now()
		o.helps, o.slow, o.ready = m.gained(n, after), takes > 0, m.hasTimeFor(takes)
		if action.Check != nil {
			o.helps = m.usualGain(o, n)
		}
		for _, pool := range m.means[user.ID].pays {
			if had, has := user.Pool(pool), after.Character(user.ID).Pool(pool); had != nil && has != nil && has.Current() < had.Current() {
				paid := option{pays: need{who: user.ID, name: pool}, points: had.Current() - has.Current()}
				if o.points == 0 || m.waitAfter(&paid) > m.waitAfter(&o) {
					o.pays, o.points, o.dose = paid.pays, paid.points, !m.renews(paid.pays)
				}
			}
		}
		if o.helps >= 1 {
			all = append(all, o)
		}
	}
	return all
}

// tryOut gives the party after an option, with average rolls, or nil if it is refused.
func (m *moment) tryOut(o option, n need, laterCheck uint8) *engine.State {
	trial := m.Fork()
	trial.UseAverages()
	if trial.SkipChecks(n.who, laterCheck); trial.Try(m.useOf(o, n)) != nil {
		return nil
	}
	return trial.State()
}

func (m *moment) gained(n need, after *engine.State) float64 {
	return level(n, after.Character(n.who)) - level(n, m.State().Character(n.who))
}

// gamble is one helper's action with a check, on one need.
type gamble struct {
	need
	user         engine.ID
	name, choice string
}

// usualGain weighs an action's good and bad results together, once for the whole plan.
func (m *moment) usualGain(o option, n need) float64 {
	const falls = 32
	key := gamble{n, o.user, o.name, o.terms.Choice}
	gain, known := m.gambles[key]
	for i := uint8(0); i < falls && !known; i++ {
		if after := m.tryOut(o, n, i); after != nil {
			gain += m.gained(n, after) / falls
		}
	}
	m.gambles[key] = gain
	return gain
}

// hasTimeFor keeps an action from running past the time that was set, and from keeping the party up at night.
func (m *moment) hasTimeFor(takes gametime.Duration) bool {
	left, night := m.State().Daylight()
	switch {
	case m.now()+takes > m.ends:
		return takes == 0
	case takes == 0 || m.style.breaks || m.now() < m.began+gametime.Hour:
		return true
	}
	return !night && (takes <= left || takes > gametime.Day-m.State().NightLength())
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
