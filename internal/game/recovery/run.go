package recovery

import (
	"cmp"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// style is one way of deciding. A plan tries a few, and keeps the best.
type style struct {
	// helps is false for resting alone.
	helps bool
	// packs spends each healer's points as fully as it can, where the other style goes by what gives most for its cost.
	packs bool
	// breaks takes one short rest after another, and acts by night too when a rest ends.
	breaks bool
	// thrifty has everyone help themselves first. While short rests pay, what could go to anyone is kept until it can finish the job.
	thrifty bool
	// hurries is for when time is too short for everything. It heals all that it can, however long the healers then wait.
	hurries bool
	// measures leaves the last wait unplayed.
	measures bool
	// deadline, if not 0, is a time since the campaign's start by which everyone only needs to be fit.
	deadline gametime.Duration
}

// step is something that somebody did.
type step struct {
	at gametime.Duration
	// action is a Use, or a SetActivity for a break from resting.
	action engine.Action
	need   need
	helps  float64
	// dose and slow are as in option.
	dose, slow bool
	// before is the party as it was at the first step of the same moment, which is steps[first].
	before *engine.Session
	first  int
}

type hour struct {
	who       engine.ID
	timeOfDay gametime.Duration
	helps     bool
}

type stay struct {
	action engine.Action
	after  int
}

// party is what all the runs of one plan share.
type party struct {
	Request
	goal    goal
	helpers []engine.ID
	means   map[engine.ID]means
	// alone has each id as a list of one.
	alone map[engine.ID][]engine.ID
	// ends is when time is up.
	began, ends gametime.Duration
	refusals    map[need]error
	// offWatch remembers whether a sentry's pool would come back with a whole night's sleep.
	offWatch map[need]bool
	// withheld are the pools that were left unspent only because the watch keeps them from coming back.
	withheld []need
	// keptDoses is true if something that never comes back could have been used.
	keptDoses bool
	// onlyRescue is true if someone is in danger and there is nothing else to wait for. No time passes then, unless they are saved.
	onlyRescue bool
	gambles    map[gamble]float64
	// usual keeps the prospects of those who have days to go, since they are the same at the same hour of each day.
	usual map[hour]*prospects
	// start is a rehearsal that nothing is played on.
	start *engine.Session
	// room is reused by each list of options.
	room []option
}

// run is the party's way back under one style.
type run struct {
	*party
	*engine.Session
	style   style
	steps   []step
	treated []treatment
	// stays are the actions that passed time, each with the number of steps before it.
	stays []stay
	// left are the needs that it did not meet. missing is how much of them never will be, and late the seconds that the rest still need.
	left    []need
	missing int64
	late    float64
	// lacks is the urgent points that are still missing when a time that was set is up.
	lacks int64
	// drained counts the pools that the watch keeps from being full. Once one is short, it does not matter by how much.
	drained int
	// dangers are the mortal needs that were still there when time began to pass, and dead counts the dead at the end.
	dangers []danger
	dead    int
	// unplayed is the last wait of a run that is only measured against. Working out its length was enough.
	unplayed gametime.Duration
	// direct counts the steps before it first stopped and did nothing. Up to there, time was cut as the plan's commands cut it.
	direct   int
	wandered bool
}

// danger is how someone stood when the healers had done what they could at once.
type danger struct {
	who      engine.ID
	dying    bool
	bleeding int64
}

func (r *run) noteDangers() {
	if r.now() > r.began {
		return
	}
	r.dangers = nil
	for _, id := range r.goal.who {
		if c := r.State().Character(id); c.State == engine.Dying || (c.State.Alive() && c.Bleeding() > 0) {
			r.dangers = append(r.dangers, danger{id, c.State == engine.Dying, c.Bleeding()})
		}
	}
}

// isUrgent is true of the pools that come first when time is short: those of the target, or else the one that damage takes.
func (p *party) isUrgent(n need) bool {
	if n.sort != aPool || p.Target == nil {
		return n.sort == aPool && n.name == p.start.State().Book.Damage.Pool
	}
	return slices.ContainsFunc(p.Target, func(aim planner.Aim) bool { return aim.Who == n.who && aim.Pool == n.name })
}

func (r *run) now() gametime.Duration { return r.State().Clock.Elapsed }

func (r *run) end() gametime.Duration { return r.now() + r.unplayed }

// lastStep is when anything was last done, or else the start.
func (r *run) lastStep() gametime.Duration {
	if len(r.steps) == 0 {
		return r.began
	}
	return r.steps[len(r.steps)-1].at
}

func (r *run) compare(other *run) int {
	return cmp.Or(cmp.Compare(r.dead, other.dead), cmp.Compare(len(r.dangers), len(other.dangers)),
		cmp.Compare(r.missing, other.missing), cmp.Compare(r.lacks, other.lacks), cmp.Compare(r.drained, other.drained),
		cmp.Compare(float64(r.end())+r.late, float64(other.end())+other.late))
}

// played lists all its actions in order.
func (r *run) played() (actions []engine.Action) {
	done := 0
	for _, stay := range append(slices.Clip(r.stays), stay{after: len(r.steps)}) {
		for ; done < stay.after; done++ {
			actions = append(actions, r.steps[done].action)
		}
		if stay.action != nil {
			actions = append(actions, stay.action)
		}
	}
	return actions
}

func (r *run) do(s step) {
	if len(r.steps) >= limits.RecoveryUses {
		usererror.Fail(usererror.New(usererror.TooLarge,
			"that takes too many spells and actions: the limit is %d, so play a part of it with --within", limits.RecoveryUses))
	}
	if s.slow {
		r.sitDown()
	}
	s.at, s.first = r.now(), len(r.steps)
	if last := len(r.steps) - 1; last >= 0 && r.steps[last].at == s.at {
		s.before, s.first = r.steps[last].before, r.steps[last].first
	} else {
		s.before = r.Fork()
	}
	r.steps = append(r.steps, s)
	r.Play(s.action)
}

// sitDown has the party rest while an action takes its time, which would leave each at what they were doing.
func (r *run) sitDown() {
	up := lists.Filter(r.State().Characters, func(c *engine.Character) bool { return c.State == engine.OK && c.Activity == ruleset.Active })
	if r.noteDangers(); len(up) > 0 {
		r.stay(engine.SetActivity{Who: engine.IDs(up), Activity: ruleset.Rest})
	}
}

func (r *run) stay(action engine.Action) {
	r.stays = append(r.stays, stay{action, len(r.steps)})
	r.Play(action)
}

func (r *run) passTo(until gametime.Duration) {
	for r.now() < until {
		r.noteDangers()
		r.stay(r.State().Stay(until - r.now()))
	}
}

// mostFinishes bounds the times that someone who was fit may stop being so before the others are.
const mostFinishes = 8

// finish plays on until the goal is reached, as far as it can be, or until time is up.
func (r *run) finish() *run { return r.playOn(func() bool { return false }) }

// playOn is finish, unless pauses is true at the start of some moment. It then gives nil, and can be called again.
func (r *run) playOn(pauses func() bool) *run {
	for finishes := 0; !pauses(); {
		m, now, done := r.look(), r.now(), len(r.steps)
		// What was done may have left a need that the moment does not know of, so the last look must be a fresh one.
		if m.act(); m.stale || (len(r.steps) > done && (m.longestWait() == 0 || now >= r.ends)) {
			continue
		}
		if r.noteDangers(); r.onlyRescue && len(r.dangers) > 0 {
			return m.conclude()
		}
		longest := m.longestWait()
		if longest == 0 && m.next(false) == 0 || now >= r.ends || finishes == mostFinishes {
			return m.conclude()
		}
		next := m.next(m.takeBreaks())
		most := min(cmp.Or(next, gametime.Longest), r.ends-now)
		if longest > 0 && longest <= 2*float64(most) {
			if time, fit := m.untilFit(most); fit && r.style.measures && r.Within == 0 && len(r.dangers) == 0 && time > longRest {
				return m.concludeAfter(time)
			} else if fit && time > 0 {
				most, finishes = time, finishes+1
			} else if next == 0 && r.Within == 0 {
				// The curves promised more than rest gives.
				return m.conclude()
			}
		} else if next == 0 && r.Within == 0 {
			return m.conclude()
		}
		if !r.wandered && now > r.lastStep() {
			r.direct, r.wandered = len(r.steps), true
		}
		r.passTo(now + most)
	}
	return nil
}

// beyondRest is how much of a need rest alone never meets.
func (m *moment) beyondRest(n need) int64 {
	if wait := m.wait(n); wait >= never && n.endsOnADate() {
		return m.short(n)
	} else if wait >= never {
		return int64(math.Ceil(wait - never - 0.01))
	}
	return 0
}

// longestWait is for all that rest does bring back.
func (m *moment) longestWait() (longest float64) {
	for _, n := range m.needs {
		if short := m.goal.short(n, m.State().Character(n.who)) - m.beyondRest(n); short > 0 {
			longest = max(longest, m.waitFor(n, short), 1)
		}
	}
	return longest
}

// untilFit is the exact time until rest has brought back all that it can, and false if that is longer than most.
func (m *moment) untilFit(most gametime.Duration) (time gametime.Duration, fit bool) {
	for _, c := range m.State().Characters {
		trial := m.Trial(c.ID)
		needs := lists.Filter(m.needs, func(n need) bool { return n.who == c.ID })
		beyond := lists.Map(needs, m.beyondRest)
		for i, n := range needs {
			if n.sort == aPool && m.goal.short(n, c) > beyond[i] {
				trial.WatchFor(n.name, c.Pool(n.name).Current()+m.goal.short(n, c)-beyond[i])
			}
		}
		waiting := func() bool {
			for i, n := range needs {
				if m.goal.short(n, trial.Character()) > beyond[i] {
					return trial.Character().State.Alive()
				}
			}
			return false
		}
		if waiting() {
			if usererror.Check(trial.Live(m.State().RestingDays(c.ID), most, waiting)); waiting() {
				return 0, false
			}
			time = max(time, trial.Clock().Elapsed-m.now())
		}
	}
	return time, true
}

func (m *moment) conclude() *run {
	m.late = m.longestWait()
	m.dead = len(lists.Filter(m.goal.who, func(id engine.ID) bool { return !m.State().Character(id).State.Alive() }))
	for _, n := range m.needs {
		short := m.goal.short(n, m.State().Character(n.who))
		if short > 0 {
			m.left = append(m.left, n)
		}
		if short > 0 && m.Target == nil && m.isKeptEmpty(n) {
			m.drained++
		} else if short > 0 {
			m.missing += m.beyondRest(n)
		}
		if m.Within > 0 && m.isUrgent(n) {
			m.lacks += short
		}
	}
	return m.run
}

// longRest is a wait that costs enough to play for it to be left unplayed.
const longRest = 30 * gametime.Day

// concludeAfter concludes as if rest had brought back all that it can, in so much time.
func (m *moment) concludeAfter(time gametime.Duration) *run {
	m.needs = lists.Filter(m.needs, func(n need) bool { return m.beyondRest(n) > 0 })
	m.conclude()
	m.late, m.unplayed = 0, time
	return m.run
}

// from gives a run that stands where this one did before a moment's steps. With the zero step, that is the very start.
func (r *run) from(moment step, style style) *run {
	kept := r.steps[:moment.first]
	again := &run{party: r.party, Session: cmp.Or(moment.before, r.start).Fork(), style: style}
	again.steps = append(make([]step, 0, len(r.steps)), kept...)
	if moment.before != nil {
		again.dangers = r.dangers
		again.stays = lists.Filter(r.stays, func(s stay) bool { return s.after <= moment.first })
	}
	for _, s := range kept {
		if use, is := s.action.(engine.Use); is && s.need.sort == engine.Injured {
			again.treated = append(again.treated, treatment{s.need, use.Name})
		}
	}
	return again
}

// replay plays some further steps at their times, and then only rests.
func (r *run) replay(steps []step) *run {
	for _, s := range steps {
		r.passTo(s.at)
		r.do(s)
	}
	return r.finish()
}
