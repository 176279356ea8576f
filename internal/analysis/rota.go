package analysis

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/limits"
)

const (
	nightGrid    = 15 * gametime.Minute
	longestNight = gametime.Day
	// noWatch is the turn of one who sleeps through.
	noWatch = -1
)

// campers is a party about to camp. Nobody's night depends on who stands the
// other watches, so each member is tried in each turn, and not in each rota.
type campers struct {
	trials []*engine.Trial
	target Target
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

func newCampers(state *engine.State, target Target) (*campers, error) {
	c := &campers{target: target}
	for _, member := range state.Party() {
		trial, err := state.Trial(member.ID, Seed)
		if err != nil {
			return nil, err
		}
		if c.trials = append(c.trials, trial); member.State == engine.OK {
			c.sentries = min(c.sentries+1, limits.Watches)
		}
	}
	return c, nil
}

// untroubled reports whether a member's night can make no difference.
func untroubled(c *engine.Character) bool {
	return c.Bleeding == 0 && len(c.Boosts) == 0 && !slices.ContainsFunc(c.Pools, func(p engine.Pool) bool { return p.Taken() > 0 })
}

// spend is what a night costs one member who stands one of its watches, or none.
func (c *campers) spend(member int, watches []engine.Watch, turn int) (cost, error) {
	trial := c.trials[member]
	var spent cost
	switch who := trial.Character(); {
	case turn != noWatch && who.State != engine.OK:
		return cost{unwatched: 1}, nil
	case untroubled(who):
		return cost{}, nil
	}
	trial = trial.Fork()
	who := trial.Character()
	// Sleep is the same through one long watch as through several.
	var parts [3]engine.Watch
	parts[1].Sentries = []engine.ID{who.ID}
	for i, watch := range watches {
		parts[1+min(max(i-turn, -1), 1)].Length += watch.Length
	}
	for i, part := range parts {
		if part.Length == 0 {
			continue
		}
		var watchful func() bool
		trial.Do(part.ActivityOf(who.ID))
		if i == 1 {
			watchful = func() bool { return who.State == engine.OK }
		}
		if watchful != nil && !watchful() {
			return cost{unwatched: 1}, nil
		}
		if err := trial.Pass(part.Length, watchful); err != nil {
			return cost{}, err
		}
		if watchful != nil && !watchful() {
			return cost{unwatched: 1}, nil
		}
	}
	spent[lacking] = c.target.short(who)
	for _, pool := range who.Pools {
		spent[unhealed] += pool.Taken()
	}
	return spent, nil
}

func (c cost) suffices() bool { return c[unwatched] == 0 && c[lacking] == 0 }

// best is the rota for a night that comes nearest the target; among equals, the one with most sentries.
// If only one that suffices is wanted, it gives up early on the others. It is nil if there is none.
func (c *campers) best(ctx context.Context, length gametime.Duration, mustSuffice bool) (*rota, error) {
	var best *rota
	for count := min(c.sentries, int(length)); count > 0 && (best == nil || !best.cost.suffices()); count-- {
		found, err := c.shared(ctx, length, count, mustSuffice)
		switch {
		case err != nil:
			return nil, err
		case found == nil || found.cost[unwatched] > 0 || (mustSuffice && !found.cost.suffices()):
		case best == nil || found.cost[lacking] < best.cost[lacking]:
			best = found
		}
	}
	return best, nil
}

// shared is the best rota with so many watches.
func (c *campers) shared(ctx context.Context, length gametime.Duration, count int, mustSuffice bool) (*rota, error) {
	watches, err := engine.Rota(length, make([]engine.Watch, count))
	if err != nil {
		return nil, err
	}
	found := &rota{length: length, watches: watches}
	// extra is what a turn costs a member beyond sleeping through.
	extra := make([][]cost, count)
	for turn := range extra {
		extra[turn] = make([]cost, len(c.trials))
	}
	for i := range c.trials {
		member := (c.hardest + i) % len(c.trials)
		asleep, err := c.spend(member, watches, noWatch)
		if err != nil {
			return nil, err
		}
		found.cost = found.cost.plus(asleep)
		hopeful := asleep.suffices()
		for turn := range watches {
			spent, err := c.spend(member, watches, turn)
			if ctx.Err() != nil {
				return nil, ErrCancelled
			} else if err != nil {
				return nil, err
			}
			spent[shuffled] = int64((member - turn) * (member - turn))
			extra[turn][member], hopeful = spent.minus(asleep), hopeful || spent.suffices()
		}
		if mustSuffice && !hopeful {
			c.hardest = member
			return nil, nil
		}
	}
	for turn, member := range assign(extra) {
		watches[turn].Sentries = []engine.ID{c.trials[member].Character().ID}
		found.cost = found.cost.plus(extra[turn][member])
	}
	return found, nil
}

// shortest is nil if no night reaches the target. A longer night can do worse
// than a shorter one, as its watches fall differently, so each is tried in turn.
func (c *campers) shortest(ctx context.Context, tell func() error) (*rota, error) {
	for length := nightGrid; length <= longestNight; length += nightGrid {
		if err := tell(); err != nil {
			return nil, err
		}
		if found, err := c.best(ctx, length, true); found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}
