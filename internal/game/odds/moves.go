package odds

import (
	"math/big"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// fight is the states that a fighter can be in, and the moves between them.
// The engine plays each move once, however many rounds lead through it.
type fight struct {
	isDown func(*engine.Trial) bool
	// trials holds each state met so far. The first stands for all that have dropped.
	trials []*engine.Trial
	known  map[string]int
	key    []byte
	// scratch is the trial on which moves are played, or nil before the first.
	scratch *engine.Trial
}

const dropped = 0

// roundStep is one part of a round: an attack, or the round's end.
type roundStep struct {
	chances []chance
	// falls is the sum of the chances' ways.
	falls *big.Int
	// moves is by the state that they start from, and nil until that is first met.
	moves [][]move
}

// chance is one way that a step can go.
type chance struct {
	play func(*engine.Trial) error
	ways *big.Int
}

type move struct {
	to   int
	ways *big.Int
	// sameWays as the move before spares a product: dice are symmetrical, so half of all moves have it.
	// The first has it if it is 1.
	sameWays bool
}

func attackStep(amount dice.Amount, kind string, contact dice.Amount) *roundStep {
	blows, touches := spreadOf(amount), spreadOf(contact)
	b := &roundStep{falls: new(big.Int).Mul(blows.falls, touches.falls)}
	for i, blowWays := range blows.ways {
		for j, touchWays := range touches.ways {
			blow := engine.Damage{Parts: []engine.BlowPart{{Amount: dice.Fixed(blows.least + int64(i)), Kind: kind}}, Attack: true}
			if !contact.IsFixed() {
				blow.Contact = new(dice.Fixed(touches.least + int64(j)))
			}
			strike := func(t *engine.Trial) error { return t.Strike(blow) }
			b.chances = append(b.chances, chance{strike, new(big.Int).Mul(blowWays, touchWays)})
		}
	}
	return b
}

// stateOf numbers a trial, alike for any two that the rest of the fight would treat alike.
func (f *fight) stateOf(trial *engine.Trial) int {
	if f.isDown(trial) {
		return dropped
	}
	f.key = trial.AppendLikeness(f.key[:0])
	if state, met := f.known[string(f.key)]; met {
		return state
	}
	if len(f.trials) > limits.OddsStates {
		usererror.Fail(usererror.New(usererror.TooLarge,
			"%s can be in over %d states in that fight, which is the limit: ask about fewer rounds",
			trial.Character().Name, limits.OddsStates))
	}
	f.known[string(f.key)] = len(f.trials)
	f.trials = append(f.trials, trial.Fork())
	return len(f.trials) - 1
}

func (f *fight) movesFrom(from int, b *roundStep) (moves []move) {
	if f.scratch == nil {
		f.scratch = f.trials[from].Fork()
	}
	places, trial := map[int]int{}, f.scratch
	for _, chance := range b.chances {
		trial.Rewind(f.trials[from])
		usererror.Check(chance.play(trial))
		to := f.stateOf(trial)
		if place, met := places[to]; met {
			moves[place].ways = new(big.Int).Add(moves[place].ways, chance.ways)
		} else {
			places[to] = len(moves)
			moves = append(moves, move{to: to, ways: chance.ways})
		}
	}
	slices.SortFunc(moves, func(a, b move) int { return a.ways.Cmp(b.ways) })
	last := big.NewInt(1)
	for i := range moves {
		moves[i].sameWays, last = moves[i].ways.Cmp(last) == 0, moves[i].ways
	}
	return moves
}

// weights is, for each state, how many falls of all the dice so far lead to it.
// They share one denominator, so that no fraction is reduced until the end.
type weights []big.Int

// advance plays a step from every state in now, into next, whose numbers it reuses.
func (f *fight) advance(now, next weights, b *roundStep, going func()) weights {
	for i := range next {
		next[i].SetInt64(0)
	}
	for len(b.moves) < len(now) {
		b.moves = append(b.moves, nil)
	}
	multiple := new(big.Int)
	for from := range now {
		weight := &now[from]
		if from == dropped || weight.Sign() == 0 {
			continue
		}
		// A move's first playing is the slow part.
		if b.moves[from] == nil {
			going()
			b.moves[from] = f.movesFrom(from, b)
		}
		for len(next) < len(f.trials) {
			next = append(next, big.Int{})
		}
		product := weight
		for _, move := range b.moves[from] {
			if !move.sameWays {
				product = multiple.Mul(weight, move.ways)
			}
			next[move.to].Add(&next[move.to], product)
		}
	}
	return next
}
