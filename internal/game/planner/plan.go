// Package planner finds the night, and the watches in it, that bring a party to a target.
package planner

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// NightRequest is what is asked of a night.
type NightRequest struct {
	Target Target
	// Within, if not 0, is the night's length; else the shortest is sought.
	Within gametime.Duration
	// Spare are those who are to stand no watch.
	Spare []engine.ID
	// Anyway plans though someone is bleeding or dying.
	Anyway bool
}

// Plan is a night to play.
type Plan struct {
	// Command is "" if no night is needed, or none would help.
	Command string            `json:"command"`
	Length  gametime.Duration `json:"length"`
	Watches []PlannedWatch    `json:"watches"`
	// Reaches tells whether this one night reaches the target.
	Reaches bool `json:"reaches"`
	// Nights is how many would, one a day with the rest of the day active. It is null if no number was found.
	Nights *int `json:"nights"`
	// OutOfReach is what the nights do not bring back. The command is for all the rest.
	OutOfReach []Shortfall `json:"out_of_reach,omitempty"`
	// Pools are those that the night changes or leaves short.
	Pools []PlannedPool `json:"pools"`
	// Dice tells that the rules roll dice, so that the real night may go otherwise.
	Dice bool `json:"dice,omitempty"`
	// Rota is the watches as the command rota takes them, or "".
	Rota string `json:"rota,omitempty"`
	// Turns are the watches as the engine takes them. Whoever knows the command line writes Command and Rota from them.
	Turns []engine.Watch `json:"-"`
}

type PlannedWatch struct {
	Sentry string `json:"sentry"`
	// Starts is the time into the night, and At the time of day.
	Starts gametime.Duration `json:"starts"`
	At     string            `json:"at"`
	Length gametime.Duration `json:"length"`
}

type PlannedPool struct {
	Name  string `json:"name"`
	Pool  string `json:"pool"`
	Label string `json:"label"`
	From  int64  `json:"from"`
	To    int64  `json:"to"`
	Max   int64  `json:"max"`
	// Short is the points that the target still lacks.
	Short int64 `json:"short"`
	// Curve is the pool through the night.
	Curve forecast.Curve `json:"-"`
}

type Shortfall struct {
	Name  string `json:"name"`
	Pool  string `json:"pool"`
	Label string `json:"label"`
	// Reaches is as far as the pool gets.
	Reaches int64  `json:"reaches"`
	Reason  string `json:"reason"`
}

// search is one request being worked out.
type search struct {
	NightRequest
	// state has the party alone.
	state *engine.State
	// tick reports one more night tried.
	tick func()
}

// PlanNight finds the shortest night that reaches the target, or the best of a given length.
func PlanNight(ctx context.Context, state *engine.State, request NightRequest, progress forecast.Progress) (_ Plan, err error) {
	defer usererror.Catch(&err)
	p := search{NightRequest: request, state: state.Only(state.Present()...)}
	usererror.Check(p.check())
	var tried int64
	p.tick = func() {
		tried++
		usererror.Check(progress.Tell(ctx, min(tried, p.mostNights()), p.mostNights()))
	}
	if request.Within == 0 && reached(p.state, request.Target) {
		return p.describe(nil, Plan{Reaches: true, Nights: new(0)}), nil
	}
	if night := p.seek(ctx, request.Target); night != nil && night.cost.suffices() {
		return p.describe(night, Plan{Reaches: true, Nights: new(1)}), nil
	}
	return p.beyondOneNight(ctx), nil
}

// seek gives nil if no night reaches the target, unless the length is given.
func (p search) seek(ctx context.Context, target Target) *rota {
	party := newCampers(p.state, target, p.Spare)
	if p.Within > 0 {
		return party.best(ctx, p.Within, false)
	}
	// A longer night can do worse than a shorter one, as its watches fall differently, so each is tried in turn.
	for length := nightGrid; length <= longestNight; length += nightGrid {
		p.tick()
		if found := party.best(ctx, length, true); found != nil {
			return found
		}
	}
	return nil
}

func (p search) mostNights() int64 {
	if p.Within > 0 {
		return limits.PlanNights
	}
	return int64(longestNight/nightGrid) + limits.PlanNights
}

func reached(state *engine.State, target Target) bool {
	return !slices.ContainsFunc(state.Characters, func(c *engine.Character) bool { return target.short(c) > 0 })
}

var errNoSentry = usererror.New(usererror.Refused,
	"nobody is left who can stay conscious through a watch: spare fewer, heal someone first, or camp with no watch")

func (p search) check() error {
	switch {
	case len(p.state.Characters) == 0:
		return usererror.New(usererror.NotFound, "the party is empty: add someone first")
	case p.Within > longestNight:
		return usererror.New(usererror.TooLarge, "a night of %s is too long to plan: the limit is %s, so use forecast for longer",
			p.Within, longestNight)
	case !slices.ContainsFunc(p.state.Characters, func(c *engine.Character) bool { return canWatch(p.state.Book, c, p.Spare) }):
		return errNoSentry
	}
	// What camp would refuse is refused in camp's own words.
	play(p.state, engine.Camp{Length: gametime.Second, Anyway: p.Anyway})
	return p.checkSize()
}

func (r *rota) camp() engine.Camp {
	return engine.Camp{Length: r.length, Watches: r.watches, Anyway: true}
}

// describe fills in the plan's night, which may be nil.
func (p search) describe(night *rota, plan Plan) Plan {
	plan.Watches, plan.Pools = []PlannedWatch{}, []PlannedPool{}
	if night == nil {
		return plan
	}
	curves := forecast.Curves{}
	for _, c := range p.state.Characters {
		curves.See(c, p.state.Clock.Elapsed)
	}
	trace := engine.Trace{Every: max(night.length/forecast.Looks, 1), See: curves.See}
	after, _, err := trace.Apply(p.state, night.camp(), forecast.Seed)
	usererror.Check(err)
	for _, watch := range night.watches {
		sentry := p.state.Character(watch.Sentries[0]).Name
		plan.Watches = append(plan.Watches, PlannedWatch{sentry, plan.Length, p.state.Clock.After(plan.Length).ShortTime(), watch.Length})
		plan.Length += watch.Length
	}
	for _, c := range after.Characters {
		before := p.state.Character(c.ID)
		plan.Dice = plan.Dice || c.Rolls != before.Rolls
		for _, pool := range c.Pools {
			was := before.Pool(pool.Name)
			if was == nil || (was.Taken() == 0 && pool.Taken() == 0) {
				continue
			}
			aims := Target(lists.Filter(p.Target, func(a Aim) bool { return a.Pool == pool.Name }))
			plan.Pools = append(plan.Pools, PlannedPool{
				Name: c.Name, Pool: pool.Name, Label: p.state.Book.LabelOf(pool.Name),
				From: was.Current(), To: pool.Current(), Max: pool.Max,
				Short: aims.short(c), Curve: curves[forecast.PoolOf{Who: c.ID, Pool: pool.Name}],
			})
			rolls := func(r *ruleset.Rule) bool { return r.Pool == pool.Name && r.RollsDice() }
			plan.Dice = plan.Dice || slices.ContainsFunc(p.state.Book.Recovery, rolls)
		}
	}
	plan.Turns = night.watches
	return plan
}
