package forecast

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Forecast is when characters will have recovered.
type Forecast struct {
	Characters []Prognosis `json:"characters"`
	Fit        []Fit       `json:"fit,omitempty"`
	// Nights is false if every way is kept up without a break, however long.
	Nights bool `json:"nights,omitempty"`
}

// Prognosis is one character's forecast.
type Prognosis struct {
	ID       engine.ID        `json:"id"`
	Name     string           `json:"name"`
	State    engine.Vitality  `json:"state"`
	Activity ruleset.Activity `json:"activity"`
	Bleeding int64            `json:"bleeding,omitempty"`
	Away     bool             `json:"away,omitempty"`
	Outlooks []Outlook        `json:"outlooks"`
}

// Way is how the time is spent.
type Way string

const (
	AsNow     Way = "as_now"
	Resting   Way = "resting"
	Asleep    Way = "asleep"
	OnRoutine Way = "routine"
	OnJourney Way = "journey"
	// WithHealing is what recover does. It is only ever in Fit, after the ways that each character has an outlook for.
	WithHealing Way = "with_healing"
)

// Ways are those that a forecast tries besides as now, resting and asleep.
type Ways struct {
	// Routine may be nil.
	Routine *Routine
	Journey bool
	// NoNights keeps each way up without a break, as --no-sleep does.
	NoNights bool
}

// Foresee gives each character's outlook under each way.
func Foresee(ctx context.Context, state *engine.State, who []*engine.Character, asked Ways, progress Progress) (_ Forecast, err error) {
	defer usererror.Catch(&err)
	ways := []Outlook{{Way: AsNow}, {Way: Resting, Routine: Only(ruleset.Rest)}, {Way: Asleep, Routine: Only(ruleset.Sleep)}}
	if asked.Routine != nil {
		ways = append(ways, Outlook{Way: OnRoutine, Routine: *asked.Routine})
	}
	if asked.Journey {
		ways = append(ways, Outlook{Way: OnJourney, Label: "on the road", Routine: Only(ruleset.Active)})
	}
	for i := range ways {
		ways[i].Label = cmp.Or(ways[i].Label, ways[i].Routine.String())
		ways[i].Routine.Nights = !asked.NoNights && len(ways[i].Routine.Parts) == 0
	}
	answer := foresee(ctx, state, who, ways, progress)
	answer.Nights = !asked.NoNights
	return answer, nil
}

func foresee(ctx context.Context, state *engine.State, who []*engine.Character, ways []Outlook, progress Progress) Forecast {
	answer, byWay := Forecast{Characters: []Prognosis{}}, make([][]Outlook, len(ways))
	for i, c := range who {
		prognosis := Prognosis{ID: c.ID, Name: c.Name, State: c.State, Activity: c.Activity, Bleeding: c.Bleeding(), Away: c.Away}
		for j, way := range ways {
			usererror.Check(progress.Tell(ctx, int64(i*len(ways)+j), int64(len(who)*len(ways))))
			if way.StaysBehind = c.Away && way.Way == OnJourney; way.StaysBehind {
				way.Routine.Activity = ""
			}
			outlook := usererror.Must(OutlookOf(ctx, state, c, way.Routine))
			outlook.Way, outlook.Label, outlook.StaysBehind = way.Way, way.Label, way.StaysBehind
			byWay[j] = append(byWay[j], outlook)
			prognosis.Outlooks = append(prognosis.Outlooks, outlook)
		}
		answer.Characters = append(answer.Characters, prognosis)
	}
	for j, way := range ways {
		fit := fitOf(ctx, state, who, byWay[j])
		fit.Way, fit.Label = way.Way, way.Label
		answer.Fit = append(answer.Fit, fit)
	}
	return answer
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
		waits := lists.Map(p.Outlooks, func(o Outlook) When {
			if o.StaysBehind {
				return When{Outcome: behind}
			}
			return of(o)
		})
		if !waits[0].Now() {
			rows = append(rows, Row{what, waits})
		}
	}
	first := p.Outlooks[0]
	if first.ComesRound != nil {
		add("wakes up", func(o Outlook) When { return *o.ComesRound })
	}
	if first.OutOfDanger != nil {
		add("out of danger", func(o Outlook) When { return *o.OutOfDanger })
	}
	for i, pool := range first.Pools {
		add(fmt.Sprintf("%s %d/%d full", pool.Label, pool.Current, pool.Max), func(o Outlook) When { return o.Pools[i].Full })
	}
	for i, penalty := range first.Penalties {
		name := fmt.Sprintf("%s penalty %d", penalty.Label, penalty.Value)
		if slices.ContainsFunc(p.Outlooks, func(o Outlook) bool { return o.Penalties[i].Eases.compare(o.Penalties[i].Lifts) != 0 }) {
			add(name+" eases", func(o Outlook) When { return o.Penalties[i].Eases })
		}
		add(name+" lifts", func(o Outlook) When { return o.Penalties[i].Lifts })
	}
	return rows
}
