package odds

import (
	"math/big"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// defender is an assault on one version of the character.
type defender struct {
	Assault
	book  *ruleset.Book
	start *engine.Trial
	// contact is the weakness dice that each blow adds, or none.
	contact dice.Amount
}

func (o Assault) defenders(state *engine.State) []defender {
	alone := state.Only(o.Who)
	defenders := []defender{o.defenderIn(alone)}
	if o.Sweep == nil {
		return defenders
	}
	for _, value := range o.Sweep.Values {
		setting := ruleset.Setting{Name: o.Sweep.Name, Value: value}
		next, err := o.defenderWith(alone, setting)
		if err != nil {
			usererror.Fail(usererror.Wrap("with "+setting.String()+", ", err, ""))
		}
		defenders = append(defenders, next)
	}
	return defenders
}

// defenderWith changes an option, or else a stat or a pool.
func (o Assault) defenderWith(state *engine.State, setting ruleset.Setting) (_ defender, err error) {
	defer usererror.Catch(&err)
	var action engine.Action = engine.Set{Who: engine.IDs(state.Characters), Settings: []ruleset.Setting{setting}}
	if _, err := state.Book.OptionCalled(setting.Name); err == nil {
		action = engine.Adopt{Book: usererror.Must(state.Book.With([]ruleset.Setting{setting}))}
	}
	varied, _, err := engine.Apply(state, action, forecast.Seed)
	usererror.Check(err)
	return o.defenderIn(varied), nil
}

func (o Assault) defenderIn(state *engine.State) defender {
	trial := usererror.Must(state.Trial(o.Who.ID, forecast.Seed))
	// The odds do not follow the falls of a trigger's dice one by one.
	trial.Load(dice.Amount.Average)
	// A blow of nothing finds out whether it can be struck at all.
	usererror.Check(trial.Fork().Strike(engine.Damage{Parts: []engine.BlowPart{{}}}))
	if trial.Dropped() && trial.KnockedOut() {
		usererror.Fail(usererror.New(usererror.Refused, "%s has already dropped to zero: heal first, or name someone else", o.Who.Name))
	}
	b := defender{Assault: o, book: state.Book, start: trial}
	if standing := trial.Standing(); slices.Contains(standing.Weaknesses, o.Kind) {
		b.contact = standing.WeaknessDice
	}
	return b
}

// roundSteps is a round. Attacks with the same dice share their moves.
func (b defender) roundSteps() []*roundStep {
	var roundSteps []*roundStep
	byDice := map[string]*roundStep{}
	for _, attack := range b.Attacks {
		if byDice[attack.String()] == nil {
			byDice[attack.String()] = attackStep(attack, b.Kind, b.contact)
		}
		roundSteps = append(roundSteps, byDice[attack.String()])
	}
	end := &roundStep{chances: []chance{{(*engine.Trial).EndRound, big.NewInt(1)}}, falls: big.NewInt(1)}
	return append(roundSteps, end)
}

func (b defender) weigh(tell func(round int64)) Chances {
	f, roundSteps := &fight{isDown: (*engine.Trial).Dropped, trials: []*engine.Trial{dropped: nil}, known: map[string]int{}}, b.roundSteps()
	if b.start.Dropped() {
		f.isDown = (*engine.Trial).KnockedOut
	}
	f.stateOf(b.start)
	now, spare := weights{dropped: {}, *big.NewInt(1)}, weights{dropped: {}}
	// All three count falls of every die so far: all of them, those with a drop, and those by the drop's round.
	falls, down, roundsDown := big.NewInt(1), new(big.Int), new(big.Int)
	var drops Drops
	for round := int64(1); round <= b.Rounds && down.Cmp(falls) < 0; round++ {
		going := func() { tell(round - 1) }
		going()
		fell := new(big.Int)
		for _, step := range roundSteps {
			now, spare = f.advance(now, spare, step, going), now
			for _, count := range []*big.Int{falls, down, roundsDown, fell} {
				count.Mul(count, step.falls)
			}
			fell.Add(fell, &now[dropped])
		}
		drops = append(drops, new(big.Rat).SetFrac(fell, falls))
		down.Add(down, fell)
		roundsDown.Add(roundsDown, fell.Mul(fell, big.NewInt(round)))
	}
	for len(drops) > 0 && drops[len(drops)-1].Sign() == 0 {
		drops = drops[:len(drops)-1]
	}
	chances := Chances{Drops: drops, Standing: new(big.Rat).SetFrac(new(big.Int).Sub(falls, down), falls)}
	if down.Sign() > 0 {
		mean, _ := new(big.Rat).SetFrac(roundsDown, down).Float64()
		chances.Mean = &mean
	}
	return chances
}
