package analysis

import (
	"cmp"
	"context"
	"math/big"

	"github.com/recoup-rpg/recoup/internal/dice"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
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

type branch struct {
	trial  *engine.Trial
	chance *big.Rat
}

// WeighFate plays round after round of the ruleset's own steps, with every fall of their dice.
func WeighFate(ctx context.Context, state *engine.State, c *engine.Character, rounds int64) (Fate, error) {
	if c.State != engine.Dying {
		return Fate{}, refusal.New(refusal.Usage, "%s is not dying: give the dice of an attack, such as 3d6", c.Name)
	}
	trial, err := state.Trial(c.ID, Seed)
	if err != nil {
		return Fate{}, err
	}
	fate := Fate{Name: c.Name, Dies: new(big.Rat), Lives: new(big.Rat), Recovers: new(big.Rat), Undecided: new(big.Rat)}
	dying, work := []branch{{trial, big.NewRat(1, 1)}}, 0
	for ; fate.Rounds < rounds && len(dying) > 0; fate.Rounds++ {
		var next []branch
		places := map[string]int{}
		for _, from := range dying {
			err := everyFall(from, state.Book.RoundLength, func(to branch) error {
				work++
				if work > limits.OddsStates {
					return refusal.New(refusal.TooLarge, "the dice can fall in over %d ways, which is the limit: ask about fewer rounds",
						limits.OddsStates)
				}
				if fate.settle(to) {
					return nil
				}
				key := string(to.trial.AppendLikeness(nil))
				if place, met := places[key]; met {
					next[place].chance.Add(next[place].chance, to.chance)
				} else {
					places[key] = len(next)
					next = append(next, to)
				}
				return Cancelled(ctx)
			})
			if err != nil {
				return Fate{}, err
			}
		}
		dying = next
	}
	for _, left := range dying {
		fate.Undecided.Add(fate.Undecided, left.chance)
	}
	return fate, nil
}

// settle counts a branch that is no longer dying, and reports whether it was one.
func (f *Fate) settle(b branch) bool {
	switch state := b.trial.Character().State; {
	case state == engine.Dying:
		return false
	case !state.Alive():
		f.Dies.Add(f.Dies, b.chance)
	default:
		f.Lives.Add(f.Lives, b.chance)
		if state == engine.OK {
			f.Recovers.Add(f.Recovers, b.chance)
		}
	}
	return true
}

// everyFall passes some time once for each way that its dice can fall. Like an odometer, it turns the last roll first.
func everyFall(from branch, time gametime.Duration, reach func(branch) error) error {
	type wheel struct {
		spread
		at int
	}
	var wheels []wheel
	for {
		to, thrown := branch{from.trial.Fork(), new(big.Rat).Set(from.chance)}, 0
		to.trial.Load(func(amount dice.Amount) int64 {
			if thrown == len(wheels) {
				wheels = append(wheels, wheel{spread: spreadOf(amount)})
			}
			w := wheels[thrown]
			thrown++
			to.chance.Mul(to.chance, new(big.Rat).SetFrac(w.ways[w.at], w.falls))
			return w.least + int64(w.at)
		})
		if err := cmp.Or(to.trial.Pass(time, nil), reach(to)); err != nil {
			return err
		}
		for len(wheels) > 0 && wheels[len(wheels)-1].at == len(wheels[len(wheels)-1].ways)-1 {
			wheels = wheels[:len(wheels)-1]
		}
		if len(wheels) == 0 {
			return nil
		}
		wheels[len(wheels)-1].at++
	}
}
