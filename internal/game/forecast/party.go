package forecast

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// PartyFit is a Fit, with what takes longest to come right.
type PartyFit struct {
	Fit
	// Who and What are "" if nothing ever comes right.
	Who, What string
}

// WhenFit answers for those present, staying put and marching on. No wait heals an untreated injury, so it does not wait for one.
func WhenFit(ctx context.Context, state *engine.State) (resting, marching PartyFit, err error) {
	defer usererror.Catch(&err)
	settled := *state
	settled.Characters = lists.Map(state.Characters, withInjuriesAsTheyAre)
	answer := foresee(ctx, &settled, settled.Present(), []Outlook{
		{Way: Resting, Routine: Routine{Activity: ruleset.Rest, Nights: true}},
		{Way: OnJourney, Routine: Routine{Activity: ruleset.Active, Nights: true}},
	}, nil)
	return answer.slowest(0), answer.slowest(1), nil
}

func withInjuriesAsTheyAre(c *engine.Character) *engine.Character {
	changed := *c
	changed.Conditions = slices.Clone(c.Conditions)
	for i := range changed.Conditions {
		if held := &changed.Conditions[i]; held.Untreated() {
			held.Leaves = held.Penalty
		}
	}
	return &changed
}

func (f Forecast) slowest(way int) PartyFit {
	found, longest := PartyFit{Fit: f.Fit[way]}, When{}
	weigh := func(who, what string, when When) {
		if when.Outcome == Happens && !when.Now() && (found.Who == "" || when.compare(longest) > 0) {
			found.Who, found.What, longest = who, what, when
		}
	}
	for _, prognosis := range f.Characters {
		outlook := prognosis.Outlooks[way]
		for _, pool := range outlook.Pools {
			weigh(prognosis.Name, pool.Label, pool.Full)
		}
		for _, penalty := range outlook.Penalties {
			if penalty.Kind != engine.FromPool {
				weigh(prognosis.Name, penalty.Label, penalty.Lifts)
			}
		}
	}
	return found
}
