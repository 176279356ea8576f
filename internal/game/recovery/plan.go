package recovery

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Request is what a line of recover asks.
type Request struct {
	// Target is nil for everyone being fit.
	Target planner.Target
	Doses  bool
	// RestOnly has nobody use anything.
	RestOnly bool
	// Within is 0 for as long as it takes.
	Within gametime.Duration
	Anyway bool
	// Preview plays average rolls and gives the plan as commands. Range also plays it with dice, to see how far they move its end.
	Preview, Range bool
}

// ErrAllAway refuses to plan for a party of whom nobody is here.
var ErrAllAway = usererror.New(usererror.Refused, "everyone is away: bring someone back first, with back WHO")

// newParty has the party's present members wait for some of them, with the help of others. Nil stands for all.
func newParty(session *engine.Session, request Request, who, helpers []engine.ID) *party {
	state := session.State()
	present := engine.IDs(state.Present())
	switch {
	case len(present) == 0 && len(state.Party()) > 0:
		usererror.Fail(ErrAllAway)
	case len(present) == 0:
		usererror.Fail(usererror.New(usererror.NotFound, "the party is empty: add someone first"))
	case len(present) > limits.RecoveringParty:
		usererror.Fail(usererror.New(usererror.TooLarge,
			"a party of %d is too large to plan for: the limit is %d, so send some away first", len(present), limits.RecoveringParty))
	}
	among := func(ids []engine.ID) []engine.ID {
		return lists.Filter(present, func(id engine.ID) bool { return ids == nil || slices.Contains(ids, id) })
	}
	p := &party{
		Request: request, goal: goal{among(who), request.Target, state.Book.Damage.Pool}, helpers: among(helpers),
		began: state.Clock.Elapsed, offWatch: map[need]bool{}, gambles: map[gamble]float64{},
		means: map[engine.ID]means{}, alone: map[engine.ID][]engine.ID{}, refusals: map[need]error{},
		usual: map[hour]*prospects{}, start: session.Rehearse(forecast.Seed),
	}
	p.start.UseAverages()
	p.ends = p.began + cmp.Or(request.Within, limits.RecoveryYears*gametime.Year)
	for _, id := range present {
		if p.alone[id] = []engine.ID{id}; slices.Contains(p.helpers, id) && !request.RestOnly {
			p.means[id] = meansOf(p.start.State(), state.Character(id), request.Doses)
		}
	}
	return p
}

// canHelp reports whether anybody has anything to use.
func (p *party) canHelp() bool {
	return slices.ContainsFunc(p.helpers, func(id engine.ID) bool { return p.means[id].hasAny() })
}

// plan is the best run that was found, with average rolls.
type plan struct {
	*run
	// chosen is the style that it came from, and resting the run in which nobody does anything.
	chosen  style
	resting *run
}

// plan reports its progress as so many parts of a whole.
func (p *party) plan(parts, whole int64) plan {
	resting := (&run{party: p, Session: p.start.Fork(), style: style{measures: p.canHelp()}}).finish()
	onlyRest := func() plan {
		if resting.unplayed > 0 {
			resting = (&run{party: p, Session: p.start.Fork()}).finish()
		}
		return plan{run: resting, resting: resting}
	}
	var styles []style
	p.onlyRescue = len(resting.dangers) > 0 && resting.end() == p.began
	// Of styles that do equally well the first is kept, and the thrifty one has most in hand if the dice fall badly.
	if slices.ContainsFunc(p.start.State().Book.Rests, func(rest *ruleset.Stretch) bool { return !rest.Repeats }) {
		styles = append(styles, style{helps: true, breaks: true, thrifty: true}, style{helps: true, breaks: true})
	}
	if p.canHelp() {
		styles = append(styles, style{helps: true})
	}
	if slices.ContainsFunc(p.helpers, func(id engine.ID) bool { return len(p.means[id].remedies) > 0 }) {
		styles = append(styles, style{helps: true, packs: true})
	}
	if p.Within > 0 && resting.lacks > 0 {
		for _, hurried := range styles {
			hurried.hurries = true
			styles = append(styles, hurried)
		}
	}
	best := p.race(styles, resting, func(i int) { p.start.Report(parts*int64(i)/int64(len(styles)+2), whole) })
	if len(best.steps) == 0 {
		return onlyRest()
	}
	chosen, from := best.style, step{}
	// In a long plan, what one spell more or less wastes is a small part of the whole.
	if len(best.steps) < longPlan {
		best = tighten(best)
	} else if !best.wandered {
		from = best.steps[len(best.steps)-1]
	} else if best.direct > 0 {
		from = best.steps[best.direct-1]
	}
	// Played again with no stops but its own steps, it is just what the commands of the plan do.
	var replayed *run
	if !refused(func() { replayed = best.from(from, style{}).replay(best.steps[from.first:]).prune() }) && replayed.compare(resting) < 0 {
		return plan{replayed, chosen, resting}
	}
	return onlyRest()
}

// race gives the best of some styles' runs and of another. Of those that are still going after a long plan's steps,
// only the one that has got furthest is played to its end.
func (p *party) race(styles []style, best *run, report func(played int)) *run {
	var leader, standing *run
	keep := func(done *run) {
		if done != nil && done.compare(best) < 0 {
			best = done
		}
	}
	for i, style := range styles {
		report(i)
		r := &run{party: p, Session: p.start.Fork(), style: style}
		done := r.playOn(func() bool {
			// They are compared at one dawn, where every style stops, and before anyone has cast.
			left, night := r.State().Daylight()
			dawn := !night && left == gametime.Day-r.State().NightLength() && r.now() > r.lastStep()
			switch {
			case style.breaks || p.Within > 0 || !dawn:
				return false
			case leader != nil:
				return r.now() == leader.now()
			}
			return len(r.steps) >= longPlan && r.now() > p.began+firstDays
		})
		if keep(done); done != nil {
			continue
		}
		if soFar := new(*r).look().conclude(); leader == nil || soFar.compare(standing) < 0 {
			leader, standing = r, soFar
		}
	}
	if report(len(styles)); leader != nil {
		keep(leader.finish())
	}
	return best
}

// firstDays is the least time for which styles are raced.
const firstDays = 5 * gametime.Day

const (
	// lastMoments is how far back from its end a run is decided again, and tighterDeadlines how often.
	lastMoments      = 3
	tighterDeadlines = 6
)

// tighten decides the last days again with an earlier end in mind. Knowing the end, a healer sees what a large spell would waste.
func tighten(best *run) *run {
	from := best.steps[len(best.steps)-1]
	for range lastMoments - 1 {
		if from.first > 0 {
			from = best.steps[from.first-1]
		}
	}
	first, base := best, best.style
	missed := from.at
	for range tighterDeadlines {
		if best.late > 0 || best.now()-missed < 2*gametime.Second {
			break
		}
		deadline, met := (missed+best.now())/2, false
		for _, base.packs = range []bool{true, false} {
			base.deadline = deadline
			tried := first.from(from, base).finish()
			if tried.compare(best) < 0 {
				best = tried
			}
			met = met || tried.now() <= deadline
		}
		if !met {
			missed = deadline
		}
	}
	return best
}

// Action plays the party's way back as one command.
func Action(request Request) engine.Action {
	return engine.Series(func(session *engine.Session) {
		if !request.Anyway {
			session.CheckDanger(gametime.Second)
		}
		p := newParty(session, request, nil, nil)
		p.checkLiving()
		whole := int64(planWork)
		if request.Range {
			whole += mostFalls
		}
		found := p.plan(planWork, whole)
		if request.Within == 0 && float64(found.now())+found.late > float64(p.ends) {
			usererror.Fail(usererror.New(usererror.TooLarge,
				"that takes over %d years, which is the limit: play a part of it with --within", limits.RecoveryYears))
		}
		if !request.Anyway {
			session.CheckDanger(max(found.now()-p.began, gametime.Second))
		}
		told := teller{plan: found, session: session, dice: found.Rolled()}
		switch {
		case request.Preview:
			told.preview(whole)
		case told.dice:
			told.play(found.withDice(session.Fork()))
		default:
			told.play(found.run)
		}
	})
}

// checkLiving refuses a goal that is only for the dead.
func (p *party) checkLiving() {
	dead := lists.Filter(p.start.State().Characters, func(c *engine.Character) bool { return !c.State.Alive() })
	isAlive := func(aim planner.Aim) bool { return !slices.Contains(engine.IDs(dead), aim.Who) }
	if len(dead) == len(p.goal.who) || (len(dead) > 0 && p.Target != nil && !slices.ContainsFunc(p.Target, isAlive)) {
		usererror.Fail(usererror.New(usererror.Refused, "the dead do not recover: revive %s first", phrase.Join(engine.Names(dead), "or")))
	}
}

// withDice decides again after each roll, in the style of the plan.
func (p plan) withDice(session *engine.Session) *run {
	return (&run{party: p.party, Session: session, style: p.chosen}).finish()
}

const (
	// planWork is what a plan costs, counted in falls of the dice.
	planWork = 6
	// The soonest and the latest of 19 falls hold nine results in ten, and so do the second of each in 39.
	fewestFalls, mostFalls = 19, 39
	// longPlan is the steps from which the fewer falls are played.
	longPlan = 150
)

// when plays the plan with many falls of the dice.
func (p plan) when(session *engine.Session, whole int64) forecast.When {
	falls := mostFalls
	if len(p.steps) >= longPlan {
		falls = fewestFalls
	}
	waits := make([]forecast.When, falls)
	for i := range waits {
		session.Report(planWork+int64(i*mostFalls/falls), whole)
		fall := p.withDice(session.Rehearse(forecast.Seed + dice.Seed(strconv.Itoa(i))))
		if waits[i] = (forecast.When{Outcome: forecast.Happens, In: new(fall.now() - p.began)}); fall.late > 0 {
			waits[i].Outcome = forecast.Later
		}
	}
	return forecast.Median(waits)
}

// WithHealing is the forecast's way in which some of the party are helped by some. Nil stands for all who are present.
// It is false if nobody has anything that would shorten the wait. The rolls are average ones.
func WithHealing(ctx context.Context, state *engine.State, who, helpers []engine.ID) (fit forecast.Fit, helps bool, err error) {
	if count := len(state.Present()); count == 0 || count > limits.RecoveringParty {
		return fit, false, nil
	}
	series := engine.Series(func(session *engine.Session) {
		p := newParty(session, Request{}, who, helpers)
		if !p.canHelp() {
			return
		}
		found := p.plan(1, 1)
		when := forecast.When{Outcome: forecast.Happens, In: new(found.now() - p.began)}
		// Like the forecast's other ways, it does not wait for a limb that is lost for good.
		left := lists.Filter(found.left, func(n need) bool { return n.sort != engine.Maimed })
		if helps = len(found.steps) > 0; helps && len(left) > 0 {
			when = forecast.When{Outcome: forecast.Never, Reason: sentence.Say(found.whyLeft(left[0]))}
		}
		fit = forecast.FitAt(state, when)
		fit.Way, fit.Label = forecast.WithHealing, "with healing"
	})
	_, _, err = engine.ApplyMonitored(state, series, forecast.Seed, func(_, _ int64) error { return forecast.Cancelled(ctx) })
	if err != nil && usererror.From(err).Code == usererror.TooLarge {
		return fit, false, nil
	}
	return fit, helps, err
}
