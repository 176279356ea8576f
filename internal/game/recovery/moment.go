package recovery

import (
	"cmp"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// moment is a time at which the party decides what to do.
type moment struct {
	*run
	needs     []need
	prospects map[engine.ID]*prospects
	// saved remembers the treatments that have been tried out.
	saved map[treatment]float64
	// fixed are the needs that nothing can help with, and awaited the cheapest helps that cannot be paid for yet.
	fixed   []need
	awaited []option
	// holding is true if something is being kept until after the next short rest.
	holding bool
	// stale is true once time has passed, or someone's prospects have changed, so that the party must look again.
	stale bool
}

func (r *run) look() *moment {
	m := &moment{run: r, prospects: map[engine.ID]*prospects{}, saved: map[treatment]float64{}}
	state := r.State()
	for _, c := range state.Characters {
		if !c.State.Alive() {
			continue
		}
		needs := r.goal.needs(state.Book, c, r.Penalties(c.ID))
		m.needs, m.prospects[c.ID] = append(m.needs, needs...), r.prospectsOf(c, needs)
	}
	return m
}

func (r *run) prospectsOf(c *engine.Character, needs []need) *prospects {
	var pays []string
	if r.style.helps {
		pays = r.means[c.ID].pays
	}
	if len(needs)+len(pays) == 0 && r.CanAct(c.ID) {
		return &prospects{}
	}
	// Near the end the fractions matter, and a rest of the ruleset's need not come at the same hour each day.
	isFarOff := func(found *prospects) bool {
		return found != nil && r.CanAct(c.ID) && len(r.State().Book.Rests) == 0 && slices.ContainsFunc(needs, func(n need) bool {
			return !slices.Contains(pays, n.name)
		}) && !slices.ContainsFunc(needs, func(n need) bool {
			curve := found.of(n)
			return curve == nil ||
				(!n.endsOnADate() && !slices.Contains(pays, n.name) && float64(r.goal.short(n, c)) <= curve.last().gain)
		})
	}
	at := hour{c.ID, r.State().Clock.TimeOfDay(), r.style.helps}
	if isFarOff(r.usual[at]) {
		return r.usual[at]
	}
	trial := r.Trial(c.ID)
	if r.style.breaks && hasRested(c) {
		trial.Do(ruleset.Active)
	}
	found := foresee(trial, r.State(), needs, pays)
	if isFarOff(found) && r.now() > r.began {
		r.usual[at] = found
	}
	return found
}

func (m *moment) curve(n need) *curve { return cmp.Or(m.prospects[n.who], &prospects{}).of(n) }

// short counts healing that goes on for some rounds as given already.
func (m *moment) short(n need) int64 {
	c := m.State().Character(n.who)
	short := m.goal.short(n, c)
	for i := range c.Conditions {
		if held := &c.Conditions[i]; held.Sort == engine.Healing && n.sort == aPool && held.Pool == n.name {
			short -= held.Number * held.Rounds
		}
	}
	return max(short, 0)
}

// wait is the seconds in which rest alone would meet a need.
func (m *moment) wait(n need) float64 { return m.waitFor(n, m.short(n)) }

func (m *moment) waitFor(n need, short int64) float64 {
	curve := m.curve(n)
	switch {
	case short <= 0 || curve == nil:
		return 0
	case n.endsOnADate():
		return injuryWait(n.injuryOf(m.State().Character(n.who)), m.State())
	}
	return curve.wait(float64(short))
}

// waitAfter is how long an option's user would then wait for the pool that pays for it.
func (m *moment) waitAfter(o *option) float64 {
	if o.points == 0 || o.dose {
		return 0
	}
	user := m.State().Character(o.pays.who)
	pool := user.Pool(o.pays.name)
	wanted, asked := m.goal.wanted(user, pool)
	switch keptEmpty := m.Target == nil && m.isKeptEmpty(o.pays); {
	case !asked || (keptEmpty && pool.Taken() > 0):
		return 0
	case keptEmpty:
		return allButNever
	}
	return m.waitFor(o.pays, wanted-pool.Current()+o.points)
}

func (m *moment) comesBack(pays need) bool {
	return m.curve(pays) == nil || m.curve(pays).last().gain >= 1
}

// allButNever is the wait for a full pool that the watch would keep empty. It is worth spending only on what rest never cures.
const allButNever = never - 1

// renews is false of a pool that is like a store of doses.
func (m *moment) renews(pays need) bool { return m.comesBack(pays) || m.isKeptEmpty(pays) }

// isKeptEmpty is true of a pool that pays for healing, and would come back but for the standing watch.
func (m *moment) isKeptEmpty(pays need) bool {
	if m.comesBack(pays) || pays.name == m.goal.health || !slices.Contains(m.means[pays.who].pays, pays.name) ||
		!m.State().IsSentry(pays.who) {
		return false
	}
	back, known := m.offWatch[pays]
	if !known {
		unwatched := *m.State()
		unwatched.Rota = nil
		back = foresee(m.Trial(pays.who), &unwatched, nil, []string{pays.name}).of(pays).last().gain >= 1
		m.offWatch[pays] = back
	}
	return back
}

func (m *moment) untilAffords(pays need, points int64) float64 {
	if m.curve(pays) == nil {
		return never
	}
	return m.curve(pays).wait(float64(points - m.State().Character(pays.who).Pool(pays.name).Current()))
}

// willWake is false of someone who cannot act, and whom rest does nothing for.
func (m *moment) willWake(c *engine.Character) bool {
	if c.State == engine.OK {
		return m.prospects[c.ID].wakes > 0
	}
	return !slices.ContainsFunc(m.needs, func(n need) bool {
		knocksOut := n.sort == engine.Marked && cmp.Or(m.State().Book.Condition(n.name), &ruleset.Condition{}).KnocksOut
		return n.who == c.ID && m.wait(n) >= never && (knocksOut || n.name == m.State().Book.Damage.Pool)
	})
}

// floor is the seconds that the party will wait whatever anyone does, or that the run is content with.
func (m *moment) floor() float64 {
	if m.style.hurries {
		return max(float64(m.ends-m.now()), 0)
	}
	floor := float64(m.style.deadline - m.now())
	for _, n := range m.fixed {
		if wait := m.wait(n); wait < never {
			floor = max(floor, wait)
		}
	}
	return max(floor, 0)
}

// act does all that is worth doing now. It stops early if the moment goes stale.
func (m *moment) act() {
	if !m.style.helps {
		return
	}
	for _, helper := range m.helpers {
		for _, pool := range m.means[helper].pays {
			if pays := (need{who: helper, name: pool}); m.curve(pays) != nil {
				m.needs = lists.Union(m.needs, []need{pays})
			}
		}
	}
	m.fixed = lists.Filter(m.needs, func(n need) bool {
		return m.bleedsAway(n) || (!m.mayBeHelpedLater(n) && len(m.options(n)) == 0)
	})
	if m.style.thrifty {
		m.help(func(o option) bool { return o.own })
		m.help(m.isBackSoon)
		if m.holding = !m.stale && m.restIsComing() && !m.couldFinish(); m.holding {
			return
		}
	}
	m.help(nil)
}

// bleedsAway is true of hits that are no use to heal before a wait, since the bleeding has not been stopped.
func (m *moment) bleedsAway(n need) bool {
	return !m.onlyRescue && n.sort == aPool && n.name == m.goal.health && m.wait(need{who: n.who, sort: engine.Bleeding}) >= never
}

// isBackSoon is true of an option that costs nothing, or whose cost the next rest gives back.
func (m *moment) isBackSoon(o option) bool {
	if o.points == 0 || m.curve(o.pays) == nil {
		return !o.dose
	}
	return m.curve(o.pays).gain(float64(m.prospects[o.pays.who].firstRest)) >= 1
}

// restIsComing is true if there is time for a first short rest, or for another that brings something back.
func (m *moment) restIsComing() bool {
	return slices.ContainsFunc(m.State().Characters, func(c *engine.Character) bool {
		next := cmp.Or(m.prospects[c.ID], &prospects{}).firstRest
		return next > 0 && m.now()+next <= m.ends && (!hasRested(c) || m.restWorthRepeating(c) != nil)
	})
}

// couldFinish reports whether spending all that there is would, with average rolls, leave nothing to shorten.
func (m *moment) couldFinish() bool {
	trial := *m
	trial.run, trial.awaited = &run{party: m.party, Session: m.Fork(), style: m.style, treated: slices.Clone(m.treated)}, nil
	trial.saved = map[treatment]float64{}
	trial.UseAverages()
	trial.help(nil)
	for trial.stale {
		trial = *trial.look()
		trial.fixed = m.fixed
		trial.help(nil)
	}
	return len(trial.open()) == 0
}

// open lists the needs that help could still shorten the wait for.
func (m *moment) open() []need {
	floor := m.floor()
	return lists.Filter(m.needs, func(n need) bool { return m.style.helps && !slices.Contains(m.fixed, n) && m.wait(n) > floor+slack })
}

// urgency puts bleeding first, then dying, and then the longest wait.
func (m *moment) urgency(n need) float64 {
	switch {
	case n.sort == engine.Bleeding && m.short(n) > 0:
		return 3 * never
	case n.name == m.goal.health && m.goal.isMortal(n, m.State().Character(n.who)) && m.short(n) > 0:
		return 2 * never
	}
	return m.wait(n)
}

// help helps whoever would take longest, again and again, until nothing more helps. If only is not nil, it says which options may be used.
func (m *moment) help(only func(option) bool) {
	open := lists.Without(m.needs, m.fixed...)
	var reserved []need
	for len(open) > 0 && !m.stale {
		worst, wait, floor := open[0], 0.0, m.floor()
		for _, n := range open {
			if own := m.urgency(n); own > wait {
				worst, wait = n, own
			}
		}
		if wait <= floor+slack {
			break
		}
		options := m.options(worst)
		if only != nil && !m.goal.isMortal(worst, m.State().Character(worst.who)) {
			options = slices.DeleteFunc(options, func(o option) bool { return !only(o) })
		}
		chosen, found := m.choose(options, worst, floor, reserved)
		if found {
			m.use(chosen, worst)
			continue
		}
		open = lists.Without(open, worst)
		for _, o := range options {
			if o.ready || o.points == 0 {
				continue
			}
			m.await(o)
			// Small heals must not keep a healer from ever affording the spell for an injury.
			if worst.sort == engine.Injured {
				reserved = lists.Union(reserved, []need{o.pays})
			}
		}
	}
}

// await keeps, for each pool, the least that would be of use, and the most that anything would help.
func (m *moment) await(o option) {
	if i := slices.IndexFunc(m.awaited, func(old option) bool { return old.pays == o.pays }); i >= 0 {
		m.awaited[i].points, m.awaited[i].helps = min(m.awaited[i].points, o.points), max(m.awaited[i].helps, o.helps)
	} else {
		m.awaited = append(m.awaited, o)
	}
}

// mayBeHelpedLater is true where an action that is refused now may be allowed after a rest, as a hit die is, or when a mark ends.
func (m *moment) mayBeHelpedLater(n need) bool {
	return m.hasActionFor(n) && (m.wait(n) < never || m.untilAMarkEnds() > 0 || (m.style.breaks && m.restIsComing()))
}

func (m *moment) hasActionFor(n need) bool {
	return slices.ContainsFunc(m.helpers, func(helper engine.ID) bool {
		return slices.ContainsFunc(m.means[helper].actions, func(action *ruleset.Action) bool {
			return addresses(action, n) && (action.Target != ruleset.OnSelf || helper == n.who)
		})
	})
}

// choose takes no option that would leave its user waiting as long as the patient does, and a dose only if nothing else will do.
func (m *moment) choose(options []option, n need, floor float64, reserved []need) (best option, found bool) {
	wait, excess := m.urgency(n), float64(m.short(n))
	if n.sort != engine.Injured {
		excess = max(math.Ceil(excess-m.curve(n).gain(floor)-slack), 1)
	} else {
		excess = wait - floor
	}
	var bestRank [4]float64
	// The options of one pool come together, so what is worked out for it is kept only until the next.
	var pays need
	var most []float64
	var size float64
	var spare bool
	for i := range options {
		o := &options[i]
		if o.ready && o.points > 0 && o.pays != pays {
			pool := m.State().Character(o.pays.who).Pool(o.pays.name)
			pays, most, size = o.pays, nil, float64(pool.Max)
			spare = (m.style.hurries && m.isUrgent(n) && !m.isUrgent(pays)) ||
				m.waitAfter(&option{pays: pays, points: pool.Current()}) < wait
		}
		if !o.ready || slices.Contains(reserved, o.pays) || (n.sort == engine.Injured && m.betterIsComing(o, options, floor, wait)) {
			continue
		}
		if !spare && m.waitAfter(o) >= wait {
			if m.waitAfter(o) == allButNever {
				m.withheld = lists.Union(m.withheld, []need{o.pays})
			}
			continue
		}
		useful := min(o.helps, excess)
		// Of equals, the healer with fewer spells goes first, which leaves the other to make up the odd points.
		rank := [4]float64{1, math.Inf(1), useful, -float64(o.among)}
		switch {
		case o.dose:
			rank = [4]float64{0, useful, -o.helps}
		case n.sort == engine.Injured:
			rank = [4]float64{1, useful, -float64(o.points)}
		case o.points > 0 && m.style.packs:
			if most == nil {
				most = m.mostFrom(pays, options)
			}
			left := len(most) - 1
			rank[1] = math.Round((useful + most[max(left-int(o.points), 0)] - most[left]) / slack)
		case o.points > 0:
			rank[1] = useful * size / float64(o.points)
		}
		if !found || slices.Compare(rank[:], bestRank[:]) > 0 {
			best, bestRank, found = *o, rank, true
		}
	}
	return best, found
}

// betterIsComing is true if another treatment is worth waiting for, since an injury is treated only once.
func (m *moment) betterIsComing(o *option, options []option, floor, wait float64) bool {
	return wait-o.helps > floor && slices.ContainsFunc(options, func(other option) bool {
		return !other.ready && other.points > 0 && other.helps-m.untilAffords(other.pays, other.points) > o.helps
	})
}

// mostPacked bounds the points that are shared out exactly. With more in hand than that, leftovers hardly matter.
const mostPacked = 60

// mostFrom gives, for each number of points up to those in hand, the most help that they can buy.
func (m *moment) mostFrom(pays need, options []option) []float64 {
	most := make([]float64, min(m.State().Character(pays.who).Pool(pays.name).Current(), mostPacked)+1)
	for i := range options {
		o := &options[i]
		if o.points == 0 || o.pays != pays {
			continue
		}
		for points := int(o.points); points < len(most); points++ {
			most[points] = max(most[points], most[points-int(o.points)]+o.helps)
		}
	}
	return most
}

func (m *moment) use(o option, n need) {
	if n.sort == engine.Injured {
		m.treated = append(m.treated, treatment{n, o.name})
		clear(m.saved)
	}
	patient, now := m.State().Character(n.who), m.now()
	was, bled := patient.State, patient.Bleeding() > 0
	m.do(step{action: m.useOf(o, n), need: n, helps: o.helps, dose: o.dose, slow: o.slow})
	m.stale = m.now() != now || patient.State != was || bled != (patient.Bleeding() > 0) ||
		(o.points > 0 && m.curve(o.pays) == nil)
}

// hasRested is true of one who must get up before another rest of some kind can count.
func hasRested(c *engine.Character) bool {
	return slices.ContainsFunc(c.Rests, func(rest engine.RestTally) bool { return rest.Done })
}

// restWorthRepeating gives a short rest that someone has finished, if another would bring something back. Otherwise it gives nil.
func (m *moment) restWorthRepeating(c *engine.Character) *ruleset.Stretch {
	book := m.State().Book
	for i, rest := range book.Rests {
		refills := func(pool engine.Pool) bool {
			return pool.Taken() > 0 && (pool.Back == engine.RestPrefix+rest.ID || slices.ContainsFunc(book.StepsAfter(rest),
				func(step *ruleset.Step) bool {
					return step.Verb == ruleset.DoHeal && slices.Contains(step.Pools, pool.Name)
				}))
		}
		if m.style.breaks && c.State == engine.OK && c.Rests[i].Done && slices.ContainsFunc(c.Pools, refills) {
			return rest
		}
	}
	return nil
}

// takeBreaks has those get up for a moment to whom another short rest would bring something back. It reports whether any did.
func (m *moment) takeBreaks() (took bool) {
	for _, c := range m.State().Characters {
		if rest := m.restWorthRepeating(c); rest != nil {
			m.do(step{action: engine.SetActivity{Who: m.alone[c.ID], Activity: ruleset.Active}, need: need{who: c.ID, name: rest.Label}})
			took = true
		}
	}
	return took
}

// untilAMarkEnds is the time until one of the party's marks next runs out, which may allow an action again. It is 0 if none will.
func (m *moment) untilAMarkEnds() (soonest gametime.Duration) {
	for _, c := range m.State().Characters {
		for i := range c.Conditions {
			if left := c.Conditions[i].Ends - m.now(); c.Conditions[i].Sort == engine.Marked && left > 0 && c.State.Alive() {
				soonest = min(cmp.Or(soonest, left), left)
			}
		}
	}
	return soonest
}

// next is the time to the next moment that is worth stopping at, or 0 if there is nothing left to do but wait.
func (m *moment) next(tookBreaks bool) gametime.Duration {
	open, state := m.open(), m.State()
	// What rest never brings back is worth a wait only while some help for it is still to come.
	hopeful := slices.ContainsFunc(open, func(n need) bool {
		return m.wait(n) < never || m.holding || m.mayBeHelpedLater(n) ||
			slices.ContainsFunc(m.options(n), func(o option) bool { return !o.ready })
	})
	if !hopeful && !tookBreaks {
		return 0
	}
	left, night := state.Daylight()
	toDawn := left
	if !night {
		toDawn = min(left+state.NightLength(), gametime.Day)
	}
	next, nearlyDone := toDawn, m.isNearlyDone(open)
	consider := func(seconds float64, atNight bool) {
		if at := gametime.Duration(math.Ceil(seconds - slack)); seconds < never && at > 0 && (atNight || (!night && at <= left)) {
			next = min(next, at)
		}
	}
	if slices.ContainsFunc(open, m.hasActionFor) {
		consider(float64(m.untilAMarkEnds()), false)
	}
	for _, o := range m.awaited {
		curve, pool := m.curve(o.pays), state.Character(o.pays.who).Pool(o.pays.name)
		if m.untilAffords(o.pays, o.points) <= float64(left) {
			// Points that came by day are spent before the night can fill the pool past them.
			consider(min(curve.wait(float64(pool.Taken())), float64(left)), false)
		}
		if nearlyDone {
			consider(m.untilAffords(o.pays, o.points), false)
		}
	}
	for _, c := range state.Characters {
		found, means := cmp.Or(m.prospects[c.ID], &prospects{}), m.means[c.ID]
		if m.style.breaks || len(means.actions) > 0 {
			consider(float64(found.firstRest), m.style.breaks)
		}
		if means.hasAny() {
			consider(float64(found.wakes), true)
		}
	}
	return next
}

// isNearlyDone is true once a few more uses could be the last, so that each is worth making as soon as it is paid for.
func (m *moment) isNearlyDone(open []need) bool {
	const few = 6
	var short, most float64
	for _, n := range open {
		short += float64(m.short(n))
	}
	for _, o := range m.awaited {
		most = max(most, o.helps)
	}
	return short <= few*most
}
