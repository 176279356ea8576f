package planner

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const (
	nightGrid    = 15 * gametime.Minute
	longestNight = limits.NightHours * gametime.Hour
	// noWatch is the turn of one who sleeps through.
	noWatch = -1
)

// campers is a party about to camp. Nobody's night depends on who stands the
// other watches, so each member is tried in each turn, and not in each rota.
type campers struct {
	trials []*engine.Trial
	// scratch is where each night is tried, or nil before the first.
	scratch *engine.Trial
	target  Target
	// able is parallel to trials, and is true of those who may be posted.
	able []bool
	// acts is true of rules under which even the unhurt may lose by a night.
	acts bool
	// sentries counts those who can stand a watch.
	sentries int
	// hardest is the member who last ruled a night out, and so is tried first.
	hardest int
}

// rota is a night of equal watches, each with one sentry.
type rota struct {
	length  gametime.Duration
	watches []engine.Watch
	cost    cost
}

func newCampers(state *engine.State, target Target, spare []engine.ID) *campers {
	mayLose := func(p *ruleset.Pool) bool { return state.Book.Takes(p.ID) && !p.Open }
	c := &campers{target: target, acts: slices.ContainsFunc(state.Book.Pools, mayLose)}
	for _, member := range state.Party() {
		trial, able := usererror.Must(state.Trial(member.ID, forecast.Seed)), canWatch(state.Book, member, spare)
		c.trials, c.able = append(c.trials, trial), append(c.able, able)
		if able {
			c.sentries = min(c.sentries+1, limits.Watches)
		}
	}
	return c
}

func canWatch(book *ruleset.Book, c *engine.Character, spare []engine.ID) bool {
	return c.State == engine.OK && !slices.Contains(spare, c.ID) && !slices.ContainsFunc(c.Conditions, func(held engine.Condition) bool {
		written := held.Declared(book)
		return written != nil && written.OffWatch
	})
}

// untroubled reports whether a member's night can make no difference.
func (c *campers) untroubled(who *engine.Character) bool {
	return !c.acts && len(who.Conditions) == 0 && !slices.ContainsFunc(who.Pools, func(p engine.Pool) bool { return p.Taken() > 0 })
}

// spend is what a night costs one member who stands one of its watches, or none.
func (c *campers) spend(member int, watches []engine.Watch, turn int) cost {
	trial := c.trials[member]
	if turn != noWatch && !c.able[member] {
		return cost{unwatched: 1}
	}
	if c.untroubled(trial.Character()) {
		return cost{}
	}
	if c.scratch == nil {
		c.scratch = trial.Fork()
	}
	c.scratch.Rewind(trial)
	trial = c.scratch
	who := trial.Character()
	watches = slices.Clone(watches)
	for i := range watches {
		watches[i].Sentries = nil
		if i == turn {
			watches[i].Sentries = []engine.ID{who.ID}
		}
	}
	night := engine.Schedule{Parts: engine.NightOf(who.ID, watches), Began: trial.Clock().Elapsed}
	conscious := func() bool { return who.State == engine.OK }
	for _, part := range night.Parts {
		if part.Activity != ruleset.Watch {
			usererror.Check(trial.Live(night, part.Length, nil))
			continue
		}
		if conscious() {
			usererror.Check(trial.Live(night, part.Length, conscious))
		}
		if !conscious() {
			return cost{unwatched: 1}
		}
	}
	spent := cost{lacking: c.target.short(who)}
	for _, pool := range who.Pools {
		spent[unhealed] += pool.Taken()
	}
	return spent
}

func (c cost) suffices() bool { return c[unwatched] == 0 && c[lacking] == 0 }

// best is the rota for a night that comes nearest the target; among equals, the one with most sentries.
// If only one that suffices is wanted, it gives up early on the others. It is nil if there is none.
func (c *campers) best(ctx context.Context, length gametime.Duration, mustSuffice bool) (best *rota) {
	for count := min(c.sentries, int(length)); count > 0 && (best == nil || !best.cost.suffices()); count-- {
		switch found := c.shared(ctx, length, count, mustSuffice); {
		case found == nil || found.cost[unwatched] > 0 || (mustSuffice && !found.cost.suffices()):
		case best == nil || found.cost[lacking] < best.cost[lacking]:
			best = found
		}
	}
	return best
}

// shared is the best rota with so many watches.
func (c *campers) shared(ctx context.Context, length gametime.Duration, count int, mustSuffice bool) *rota {
	watches := usererror.Must(engine.Rota(length, make([]engine.Watch, count)))
	found := &rota{length: length, watches: watches}
	// extra is what a turn costs a member beyond sleeping through.
	extra := make([][]cost, count)
	for turn := range extra {
		extra[turn] = make([]cost, len(c.trials))
	}
	for i := range c.trials {
		member := (c.hardest + i) % len(c.trials)
		asleep := c.spend(member, watches, noWatch)
		found.cost = found.cost.plus(asleep)
		promising := asleep.suffices()
		for turn := range watches {
			spent := c.spend(member, watches, turn)
			usererror.Check(forecast.Cancelled(ctx))
			spent[shuffled] = int64((member - turn) * (member - turn))
			extra[turn][member], promising = spent.minus(asleep), promising || spent.suffices()
		}
		if mustSuffice && !promising {
			c.hardest = member
			return nil
		}
	}
	for turn, member := range assign(extra) {
		watches[turn].Sentries = []engine.ID{c.trials[member].Character().ID}
		found.cost = found.cost.plus(extra[turn][member])
	}
	return found
}
