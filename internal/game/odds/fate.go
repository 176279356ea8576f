package odds

import (
	"context"
	"math/big"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
)

// Fate is what becomes of someone who is dying, if nobody helps. Its chances are exact, and sum to 1.
type Fate struct {
	Name string   `json:"name"`
	Dies *big.Rat `json:"dies"`
	// Lives is the chance of no longer dying, and Recovers the part of it in which they are conscious at once.
	Lives    *big.Rat `json:"lives"`
	Recovers *big.Rat `json:"recovers"`
	// Undecided is the chance of dying still, after Rounds.
	Undecided *big.Rat `json:"undecided"`
	Rounds    int64    `json:"rounds"`
}

// branch is one way that things may stand. Its chance is its weight over the fates' total.
type branch struct {
	trial  *engine.Trial
	weight *big.Int
}

// fates keeps chances as whole weights over one total, because reducing a long fraction after every fall of the dice is slow.
type fates struct {
	dying                        []branch
	dies, lives, recovers, total *big.Int
	// falls counts those played so far.
	falls   int
	spreads map[string]spread
}

// WeighFate plays round after round of the ruleset's own steps, with every fall of their dice.
func WeighFate(ctx context.Context, state *engine.State, c *engine.Character, rounds int64) (_ Fate, err error) {
	defer usererror.Catch(&err)
	if c.State != engine.Dying {
		return Fate{}, usererror.New(usererror.Usage, "%s is not dying: give the dice of an attack, such as 3d6", c.Name)
	}
	trial := usererror.Must(state.Trial(c.ID, forecast.Seed))
	f := fates{
		dying: []branch{{trial, big.NewInt(1)}}, spreads: map[string]spread{},
		dies: new(big.Int), lives: new(big.Int), recovers: new(big.Int), total: big.NewInt(1),
	}
	var played int64
	for ; played < rounds && len(f.dying) > 0; played++ {
		f.playRound(ctx, state.Book.RoundLength)
	}
	chance := func(weight *big.Int) *big.Rat { return new(big.Rat).SetFrac(weight, f.total) }
	undecided := new(big.Int).Sub(f.total, f.dies)
	undecided.Sub(undecided, f.lives)
	return Fate{c.Name, chance(f.dies), chance(f.lives), chance(f.recovers), chance(undecided), played}, nil
}

func (f *fates) playRound(ctx context.Context, length gametime.Duration) {
	from, places := f.dying, map[string]int{}
	f.dying = nil
	// The total has grown by this factor so far in the round, which the weights in from do not yet have.
	factor := big.NewInt(1)
	for _, start := range from {
		f.everyFall(start.trial, length, func(trial *engine.Trial, ways, falls *big.Int) {
			if new(big.Int).Rem(factor, falls).Sign() != 0 {
				more := new(big.Int).Quo(falls, new(big.Int).GCD(nil, nil, factor, falls))
				factor.Mul(factor, more)
				f.scale(more)
			}
			weight := new(big.Int).Quo(factor, falls)
			f.add(branch{trial, weight.Mul(weight.Mul(weight, ways), start.weight)}, places)
			usererror.Check(forecast.Cancelled(ctx))
		})
	}
}

// scale multiplies the total and every weight, which leaves each chance as it is.
func (f *fates) scale(by *big.Int) {
	for _, weight := range []*big.Int{f.dies, f.lives, f.recovers, f.total} {
		weight.Mul(weight, by)
	}
	for _, b := range f.dying {
		b.weight.Mul(b.weight, by)
	}
}

// add counts a branch at the end of a round. places says where in f.dying those that are alike are gathered.
func (f *fates) add(b branch, places map[string]int) {
	switch state := b.trial.Character().State; {
	case state == engine.Dying:
		key := string(b.trial.AppendLikeness(nil))
		if place, met := places[key]; met {
			f.dying[place].weight.Add(f.dying[place].weight, b.weight)
		} else {
			places[key], f.dying = len(f.dying), append(f.dying, b)
		}
	case !state.Alive():
		f.dies.Add(f.dies, b.weight)
	default:
		f.lives.Add(f.lives, b.weight)
		if state == engine.OK {
			f.recovers.Add(f.recovers, b.weight)
		}
	}
}

var errTooManyFalls = usererror.New(usererror.TooLarge,
	"the dice can fall in over %d ways, which is the limit: ask about fewer rounds", limits.OddsStates)

// spreadOf works each amount out once. It refuses dice that would take too long, since that work cannot be cancelled.
func (f *fates) spreadOf(amount dice.Amount) spread {
	if _, known := f.spreads[amount.String()]; !known {
		if extentOf(amount).cost() > limits.OddsSums {
			usererror.Fail(usererror.New(usererror.TooLarge, "the rules roll %s, which is too many dice for exact odds", amount))
		}
		f.spreads[amount.String()] = spreadOf(amount)
	}
	return f.spreads[amount.String()]
}

// everyFall passes some time once for each way that its dice can fall. Like an odometer, it turns the last roll first.
// reach is given the result, and its chance as ways out of falls.
func (f *fates) everyFall(from *engine.Trial, time gametime.Duration, reach func(to *engine.Trial, ways, falls *big.Int)) {
	type wheel struct {
		spread
		at int
	}
	var wheels []wheel
	for {
		if f.falls++; f.falls > limits.OddsStates {
			usererror.Fail(errTooManyFalls)
		}
		to, ways, falls, thrown := from.Fork(), big.NewInt(1), big.NewInt(1), 0
		to.Load(func(amount dice.Amount) int64 {
			if thrown == len(wheels) {
				wheels = append(wheels, wheel{spread: f.spreadOf(amount)})
			}
			w := wheels[thrown]
			thrown++
			ways.Mul(ways, w.ways[w.at])
			falls.Mul(falls, w.falls)
			return w.least + int64(w.at)
		})
		usererror.Check(to.Pass(time, nil))
		reach(to, ways, falls)
		for len(wheels) > 0 && wheels[len(wheels)-1].at == len(wheels[len(wheels)-1].ways)-1 {
			wheels = wheels[:len(wheels)-1]
		}
		if len(wheels) == 0 {
			return
		}
		wheels[len(wheels)-1].at++
	}
}
