package forecast

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Outlook is a character's future under one way of spending the time.
type Outlook struct {
	Way Way `json:"way"`
	// Label reads "asleep" or "on sleep 8h, active 16h".
	Label     string           `json:"label"`
	Routine   Routine          `json:"-"`
	Pools     []PoolOutlook    `json:"pools"`
	Penalties []PenaltyOutlook `json:"penalties"`
	// ComesRound is for one who is not conscious.
	ComesRound *When `json:"comes_round,omitempty"`
	// OutOfDanger is for one with a condition that holds the clock, such as a mortal wound.
	OutOfDanger *When `json:"out_of_danger,omitempty"`
	// StaysBehind is true on the road for one who is away. The waits are then those of going on as they are.
	StaysBehind bool `json:"stays_behind,omitempty"`
	// fit is when nothing is left to wait for, under each fall of the dice.
	fit []When
	// Steps is the work that it took.
	Steps int `json:"-"`
}

type PoolOutlook struct {
	Pool    string `json:"pool"`
	Label   string `json:"label"`
	Current int64  `json:"current"`
	Max     int64  `json:"max"`
	Full    When   `json:"full"`
}

type PenaltyOutlook struct {
	engine.Penalty
	// Label is its Name for people.
	Label string `json:"-"`
	// Eases is when it first grows less, and Lifts when it is gone.
	Eases When `json:"eases"`
	Lifts When `json:"lifts"`
}

// OutlookOf follows one character through one routine. It leaves Way unset.
func OutlookOf(ctx context.Context, state *engine.State, c *engine.Character, routine Routine) (Outlook, error) {
	return OutlookWithin(ctx, state, c, routine, limits.ForecastSteps)
}

// Glance is OutlookOf for a card, which is drawn at every change: what takes more than a moment to find is Later.
func Glance(ctx context.Context, state *engine.State, c *engine.Character, routine Routine) (Outlook, error) {
	steps := 500
	// Every round is a step for one who bleeds, and a night has thousands.
	if c.Bleeding() > 0 {
		steps = 50
	}
	return OutlookWithin(ctx, state, c, routine, steps)
}

// OutlookWithin gives Later for whatever takes more than so many steps to find.
func OutlookWithin(ctx context.Context, state *engine.State, c *engine.Character, routine Routine, steps int) (_ Outlook, err error) {
	defer usererror.Catch(&err)
	penalties := burdens(usererror.Must(state.Trial(c.ID, Seed)))
	outlook := Outlook{
		Label: routine.String(), Routine: routine,
		Pools: make([]PoolOutlook, len(c.Pools)), Penalties: make([]PenaltyOutlook, len(penalties)),
	}
	w := waiting{state: state, who: c, routine: routine, steps: steps, goals: []goal{fitGoal(state.Book)}}
	var answers []*When
	await := func(answer *When, name string, met func(*engine.Trial) bool) {
		answers, w.goals = append(answers, answer), append(w.goals, goal{name, met})
	}
	for i, pool := range c.Pools {
		outlook.Pools[i] = PoolOutlook{Pool: pool.Name, Label: state.Book.LabelOf(pool.Name), Current: pool.Current(), Max: pool.Max}
		await(&outlook.Pools[i].Full, pool.Name, isFull(pool.Name))
	}
	for i, penalty := range penalties {
		outlook.Penalties[i] = PenaltyOutlook{Penalty: penalty, Label: state.Book.LabelOf(penalty.Name)}
		await(&outlook.Penalties[i].Eases, penalty.Name, func(t *engine.Trial) bool { return valueNow(t, penalty) > penalty.Value })
		await(&outlook.Penalties[i].Lifts, penalty.Name, func(t *engine.Trial) bool { return valueNow(t, penalty) == 0 })
	}
	if c.State != engine.OK {
		outlook.ComesRound = new(When)
		await(outlook.ComesRound, state.Book.Damage.Pool, func(t *engine.Trial) bool { return t.Character().State == engine.OK })
	}
	if mark := dangerTo(state.Book, c); mark != "" && c.State.Alive() {
		outlook.OutOfDanger = new(When)
		await(outlook.OutOfDanger, mark, func(t *engine.Trial) bool {
			return t.Character().State.Alive() && dangerTo(state.Book, t.Character()) == ""
		})
	}
	samples, taken := w.samples(ctx)
	outlook.Steps, outlook.fit = taken, samples[0]
	for i, answer := range answers {
		*answer = Median(samples[i+1])
	}
	return outlook, nil
}

// Refill is the wait for one pool alone, and the steps that it took to find.
func Refill(
	ctx context.Context, state *engine.State, c *engine.Character, pool string, routine Routine, steps int,
) (_ When, taken int, err error) {
	defer usererror.Catch(&err)
	samples, taken := waiting{state: state, who: c, routine: routine, steps: steps, goals: []goal{{pool, isFull(pool)}}}.samples(ctx)
	return Median(samples[0]), taken, nil
}

func isFull(pool string) func(*engine.Trial) bool {
	return func(t *engine.Trial) bool {
		now := t.Character().Pool(pool)
		return now != nil && now.Taken() == 0
	}
}

// burdens adds up the penalties that share a name, such as two injuries to one leg, since nothing else tells them apart.
func burdens(t *engine.Trial) (summed []engine.Penalty) {
	for _, penalty := range t.Penalties() {
		switch same := slices.IndexFunc(summed, func(p engine.Penalty) bool { return alike(p, penalty) }); {
		case penalty.Value > 0:
		case same >= 0:
			summed[same].Value += penalty.Value
		default:
			summed = append(summed, penalty)
		}
	}
	return summed
}

func alike(a, b engine.Penalty) bool {
	return a.Kind == b.Kind && a.Name == b.Name && a.Scope == b.Scope
}

func valueNow(t *engine.Trial, penalty engine.Penalty) (value int64) {
	for _, now := range t.Penalties() {
		if alike(now, penalty) && now.Value < 0 {
			value += now.Value
		}
	}
	return value
}

// Full gives the wait for one of the character's pools.
func (o Outlook) Full(pool string) When {
	for _, outlook := range o.Pools {
		if outlook.Pool == pool {
			return outlook.Full
		}
	}
	return When{Outcome: Never, Reason: "has no such pool"}
}
