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
	if len(needs)+len(pays) == 0 {
		return &prospects{}
	}
	// Near the end the fractions matter, and a rest of the ruleset's need not come at the same hour each day.
	isFarOff := func(found *prospects) bool {
		return found != nil && c.State == engine.OK && len(r.State().Book.Rests) == 0 && slices.ContainsFunc(needs, func(n need) bool {
			return !slices.Contains(pays, n.name)
		}) && !slices.ContainsFunc(needs, func(n need) bool {
			curve := found.of(n)
			return curve == nil ||
				(n.sort != engine.Injured && !slices.Contains(pays, n.name) && float64(r.goal.short(n, c)) <= curve.last().gain)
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
	case n.sort == engine.Injured:
		return injuryWait(n.injuryOf(m.State().Character(n.who)), m.State())
	}
	return curve.wait(float64(short))
}

// waitAfter is how long an option's user would then wait for the pool that pays for it.
func (m *moment) waitAfter(o *option) float64 {
	if o.points == 0 || o.dose {
		return 0
	}
	pool := m.State().Character(o.pays.who).Pool(o.pays.name)
	wanted, asked := m.goal.wanted(o.pays.who, pool)
	if !asked {
		return 0
	}
	return m.waitFor(o.pays, wanted-pool.Current()+o.points)
}

func (m *moment) comesBack(pays need) bool {
	return m.curve(pays) == nil || m.curve(pays).last().gain >= 1
}

func (m *moment) untilAffords(pays need, points int64) float64 {
	if m.curve(pays) == nil {
		return never
	}
	return m.curve(pays).wait(float64(points - m.State().Character(pays.who).Pool(pays.name).Current()))
}

// willWake is false of someone whom rest does nothing for.
func (m *moment) willWake(c *engine.Character) bool {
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

// act helps whoever would take longest, again and again, until nothing more helps. It stops early if an action takes time.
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
	m.fixed = lists.Filter(m.needs, func(n need) bool { return len(m.options(n)) == 0 && !m.mayBeHelpedLater(n) })
	clock, open := m.State().Clock, lists.Without(m.needs, m.fixed...)
	var reserved []need
	for len(open) > 0 && m.State().Clock == clock {
		worst, wait, floor := open[0], 0.0, m.floor()
		for _, n := range open {
			if own := m.wait(n); own > wait {
				worst, wait = n, own
			}
		}
		if wait <= floor+slack {
			break
		}
		options := m.options(worst)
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

// mayBeHelpedLater is true where an action that is refused now, such as a hit die, may be allowed after a rest.
func (m *moment) mayBeHelpedLater(n need) bool {
	return m.wait(n) < never && slices.ContainsFunc(m.helpers, func(helper engine.ID) bool {
		return slices.ContainsFunc(m.means[helper].actions, func(action *ruleset.Action) bool {
			return addresses(action, n) && (action.Target != ruleset.OnSelf || helper == n.who)
		})
	})
}

// choose takes no option that would leave its user waiting as long as the patient does, and a dose only if nothing else will do.
func (m *moment) choose(options []option, n need, floor float64, reserved []need) (best option, found bool) {
	wait, excess := m.wait(n), float64(m.short(n))
	if n.sort != engine.Injured {
		excess = max(math.Ceil(excess-m.curve(n).gain(floor)-slack), 1)
	} else {
		excess = wait - floor
	}
	var bestRank [3]float64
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
		if !o.ready || (!spare && m.waitAfter(o) >= wait) || slices.Contains(reserved, o.pays) {
			continue
		}
		useful := min(o.helps, excess)
		rank := [3]float64{1, math.Inf(1), useful}
		switch {
		case o.dose:
			rank = [3]float64{0, useful, -o.helps}
		case n.sort == engine.Injured:
			rank = [3]float64{1, useful, -float64(o.points)}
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
	m.do(step{action: m.useOf(o, n), need: n, helps: o.helps, dose: o.dose})
}

// hasRested is true of one who must get up before another rest of some kind can count.
func hasRested(c *engine.Character) bool {
	return slices.ContainsFunc(c.Rests, func(rest engine.RestTally) bool { return rest.Done })
}

// takeBreaks has those get up for a moment to whom another short rest would bring something back. It reports whether any did.
func (m *moment) takeBreaks() (took bool) {
	state := m.State()
	for _, c := range state.Characters {
		for i, rest := range state.Book.Rests {
			refills := func(pool engine.Pool) bool {
				return pool.Taken() > 0 && (pool.Back == engine.RestPrefix+rest.ID || slices.ContainsFunc(state.Book.StepsAfter(rest),
					func(step *ruleset.Step) bool {
						return step.Verb == ruleset.DoHeal && slices.Contains(step.Pools, pool.Name)
					}))
			}
			if m.style.breaks && c.State == engine.OK && c.Rests[i].Done && slices.ContainsFunc(c.Pools, refills) {
				m.do(step{action: engine.SetActivity{Who: m.alone[c.ID], Activity: ruleset.Active}, need: need{who: c.ID}})
				took = true
			}
		}
	}
	return took
}

// next is the time to the next moment that is worth stopping at, or 0 if there is nothing left to do but wait.
func (m *moment) next(tookBreaks bool) gametime.Duration {
	floor, state := m.floor(), m.State()
	open := lists.Filter(m.needs, func(n need) bool { return m.style.helps && !slices.Contains(m.fixed, n) && m.wait(n) > floor+slack })
	// What rest never brings back is worth a wait only while someone is saving up for it.
	hopeful := slices.ContainsFunc(open, func(n need) bool { return m.wait(n) < never || len(m.options(n)) > 0 })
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
