package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/view"
)

// Forecast is when characters will have recovered.
type Forecast struct {
	Characters []Prognosis `json:"characters"`
	Fit        []Fit       `json:"fit,omitempty"`
	// Nights is false if every way but the journey is kept up without a break, however long.
	Nights bool `json:"nights,omitempty"`
}

// Prognosis is one character's forecast.
type Prognosis struct {
	ID       engine.ID       `json:"id"`
	Name     string          `json:"name"`
	State    engine.Vitality `json:"state"`
	Activity rules.Activity  `json:"activity"`
	Bleeding int64           `json:"bleeding,omitempty"`
	Outlooks []Outlook       `json:"outlooks"`
}

// Way is how the time is spent.
type Way string

const (
	AsNow     Way = "as_now"
	Resting   Way = "resting"
	Asleep    Way = "asleep"
	OnRoutine Way = "routine"
	OnJourney Way = "journey"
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
	view.Penalty
	// Eases is when it first grows less, and Lifts when it is gone.
	Eases When `json:"eases"`
	Lifts When `json:"lifts"`
	// settles is when an injury that never lifts is as well as it will be.
	settles When
}

// Ways are those that a forecast tries besides as now, resting and asleep.
type Ways struct {
	// Routine may be nil.
	Routine Routine
	Journey bool
	// Nights puts them into each wait of a day or more.
	Nights bool
}

// Foresee gives each character's outlook under each way.
func Foresee(ctx context.Context, state *engine.State, who []*engine.Character, asked Ways, progress Progress) (Forecast, error) {
	ways := []Outlook{{Way: AsNow}, {Way: Resting, Routine: Only(rules.Rest)}, {Way: Asleep, Routine: Only(rules.Sleep)}}
	if asked.Routine != nil {
		ways = append(ways, Outlook{Way: OnRoutine, Routine: asked.Routine})
	}
	for i := 0; asked.Nights && i < len(ways); i++ {
		ways[i].Routine = ways[i].Routine.WithNights()
	}
	if asked.Journey {
		ways = append(ways, Outlook{Way: OnJourney, Label: "on the road", Routine: forDays(rules.Active)})
	}
	forecast, err := foresee(ctx, state, who, ways, progress)
	forecast.Nights = asked.Nights
	return forecast, err
}

func foresee(ctx context.Context, state *engine.State, who []*engine.Character, ways []Outlook, progress Progress) (Forecast, error) {
	forecast := Forecast{Characters: []Prognosis{}}
	for i, c := range who {
		prognosis := Prognosis{ID: c.ID, Name: c.Name, State: c.State, Activity: c.Activity, Bleeding: c.Bleeding()}
		for j, way := range ways {
			if err := progress.Tell(ctx, int64(i*len(ways)+j), int64(len(who)*len(ways))); err != nil {
				return Forecast{}, err
			}
			outlook, err := OutlookOf(ctx, state, c, way.Routine)
			if err != nil {
				return Forecast{}, err
			}
			outlook.Way, outlook.Label = way.Way, cmp.Or(way.Label, outlook.Label)
			prognosis.Outlooks = append(prognosis.Outlooks, outlook)
		}
		forecast.Characters = append(forecast.Characters, prognosis)
	}
	forecast.Fit = fitOf(state, forecast.Characters)
	return forecast, nil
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
func OutlookWithin(ctx context.Context, state *engine.State, c *engine.Character, routine Routine, steps int) (Outlook, error) {
	trial, err := state.Trial(c.ID, Seed)
	if err != nil {
		return Outlook{}, err
	}
	penalties := burdens(trial)
	outlook := Outlook{
		Label: routine.String(), Routine: routine,
		Pools: make([]PoolOutlook, len(c.Pools)), Penalties: make([]PenaltyOutlook, len(penalties)),
	}
	w := waiting{state: state, who: c, routine: routine, steps: steps}
	var answers []*When
	await := func(answer *When, pool string, met func(*engine.Trial) bool) {
		answers, w.goals = append(answers, answer), append(w.goals, goal{pool, met})
	}
	for i, pool := range c.Pools {
		outlook.Pools[i] = PoolOutlook{Pool: pool.Name, Label: state.Book.Pool(pool.Name).Label, Current: pool.Current(), Max: pool.Max}
		await(&outlook.Pools[i].Full, pool.Name, func(t *engine.Trial) bool {
			now := t.Character().Pool(pool.Name)
			return now != nil && now.Taken() == 0
		})
	}
	for i, penalty := range penalties {
		outlook.Penalties[i].Penalty = view.Penalty(penalty)
		await(&outlook.Penalties[i].Eases, penalty.Name, func(t *engine.Trial) bool { return valueNow(t, penalty) > penalty.Value })
		await(&outlook.Penalties[i].Lifts, penalty.Name, func(t *engine.Trial) bool { return valueNow(t, penalty) == 0 })
		await(&outlook.Penalties[i].settles, penalty.Name, func(t *engine.Trial) bool { return hasSettled(t.Character(), penalty.Name) })
	}
	if c.State != engine.OK {
		outlook.ComesRound = new(When)
		await(outlook.ComesRound, state.Book.Damage.Pool, func(t *engine.Trial) bool { return t.Character().State == engine.OK })
	}
	waits, taken, err := w.waits(ctx)
	outlook.Steps = taken
	for i, wait := range waits {
		*answers[i] = wait
	}
	return outlook, err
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

// Row is one thing to wait for, under each of a prognosis's outlooks.
type Row struct {
	// What reads "hits 10/20 full" or "hits penalty -10 lifts".
	What  string
	Waits []When
}

// Rows turns the outlooks into a table, less what needs no waiting.
func (p Prognosis) Rows() []Row {
	var rows []Row
	add := func(what string, of func(Outlook) When) {
		row := Row{What: what}
		for _, outlook := range p.Outlooks {
			row.Waits = append(row.Waits, of(outlook))
		}
		if !row.Waits[0].Now() {
			rows = append(rows, row)
		}
	}
	first := p.Outlooks[0]
	if first.ComesRound != nil {
		add("comes round", func(o Outlook) When { return *o.ComesRound })
	}
	for i, pool := range first.Pools {
		add(fmt.Sprintf("%s %d/%d full", pool.Pool, pool.Current, pool.Max), func(o Outlook) When { return o.Pools[i].Full })
	}
	for i, penalty := range first.Penalties {
		name := fmt.Sprintf("%s penalty %d", penalty.Name, penalty.Value)
		if slices.ContainsFunc(p.Outlooks, func(o Outlook) bool { return o.Penalties[i].Eases.compare(o.Penalties[i].Lifts) != 0 }) {
			add(name+" eases", func(o Outlook) When { return o.Penalties[i].Eases })
		}
		add(name+" lifts", func(o Outlook) When { return o.Penalties[i].Lifts })
	}
	return rows
}
