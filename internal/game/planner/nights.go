package planner

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// idleNights in a row that bring nothing back end the count.
const idleNights = 3

// stay is night after night, each with the best rota for the party as it then is.
type stay struct {
	first  *rota
	nights int
	end    *engine.State
	// stalled tells that more nights would bring nothing.
	stalled bool
}

func (p search) stay(ctx context.Context) (stay, error) {
	length := cmp.Or(p.Within, longestNight)
	s := stay{end: p.state}
	for idle := 0; s.nights < limits.PlanNights && !s.stalled; {
		if err := p.tick(); err != nil {
			return s, err
		}
		before := s.end
		party, err := newCampers(before, p.Target, p.Spare)
		if err != nil {
			return s, err
		}
		night, err := party.best(ctx, length, false)
		if err != nil || night == nil {
			s.stalled = true
			return s, err
		}
		s.first, s.nights = cmp.Or(s.first, night), s.nights+1
		s.end, _, err = engine.Apply(before, night.camp(), forecast.Seed)
		if err != nil || night.cost.suffices() {
			return s, err
		}
		s.end, _, err = engine.Apply(s.end, engine.Pass{Time: gametime.Day - length, Anyway: true}, forecast.Seed)
		if err != nil || reached(s.end, p.Target) {
			return s, err
		}
		idle++
		if p.gained(before, s.end) {
			idle = 0
		}
		s.stalled = idle >= idleNights
	}
	return s, nil
}

// gained reports whether anyone who was short of the target got something back.
func (p search) gained(before, after *engine.State) bool {
	return slices.ContainsFunc(before.Characters, func(c *engine.Character) bool {
		return p.Target.short(c) > 0 && forecast.GainedSince(c, after.Character(c.ID))
	})
}

// beyondOneNight counts the nights. If they never reach the target, it plans for as much of it as they do reach.
func (p search) beyondOneNight(ctx context.Context) (Plan, error) {
	s, err := p.stay(ctx)
	switch {
	case err != nil:
		return Plan{}, err
	case s.first == nil:
		return Plan{}, errNoSentry
	case reached(s.end, p.Target):
		return p.describe(s.first, Plan{Nights: &s.nights})
	}
	var plan Plan
	lowered := slices.Clone(p.Target)
	for i, aim := range p.Target {
		c := s.end.Character(aim.Who)
		if aim.short(c) == 0 {
			continue
		}
		lowered[i] = Aim{Who: aim.Who, Pool: aim.Pool, Points: c.Pool(aim.Pool).Current()}
		reason, err := p.whyShort(ctx, s, c, aim.Pool)
		if err != nil {
			return Plan{}, err
		}
		// One who only loses, as by bleeding, gets no further than the start.
		reaches := lowered[i].Points
		if start := p.state.Character(c.ID).Pool(aim.Pool); start != nil {
			reaches = max(reaches, start.Current())
		}
		plan.OutOfReach = append(plan.OutOfReach, Shortfall{c.Name, aim.Pool, p.state.Book.Pool(aim.Pool).Label, reaches, reason})
	}
	if p.Within > 0 || !s.stalled {
		return p.describe(s.first, plan)
	}
	if reached(p.state, lowered) {
		return p.describe(nil, plan)
	}
	night, err := p.seek(ctx, lowered)
	if err != nil {
		return Plan{}, err
	}
	return p.describe(cmp.Or(night, s.first), plan)
}

func (p search) whyShort(ctx context.Context, s stay, c *engine.Character, pool string) (string, error) {
	switch when, _, err := forecast.Refill(ctx, s.end, c, pool, forecast.Only(ruleset.Sleep), limits.ForecastSteps); {
	case err != nil:
		return "", err
	case when.Outcome == forecast.Never:
		return when.Reason, nil
	case !s.stalled:
		return fmt.Sprintf("the rest takes over %d nights", limits.PlanNights), nil
	case len(s.end.Characters) == 1:
		return "there is nobody to share the watch with", nil
	}
	return "the night and its watches leave too little unbroken sleep", nil
}

// checkSize tries each member's longest night, and refuses a search that would not end in a minute or so.
func (p search) checkSize() error {
	party, err := newCampers(p.state, p.Target, p.Spare)
	if err != nil {
		return err
	}
	// Forking a trial and changing its activity cost about as much as a few steps.
	const overhead = 3
	var steps int64
	count := func() bool {
		steps++
		return steps < limits.SearchSteps
	}
	for _, trial := range party.trials {
		if party.untroubled(trial.Character()) {
			continue
		}
		steps += overhead
		trial.Do(ruleset.Sleep)
		if err := trial.Pass(cmp.Or(p.Within, longestNight), count); err != nil {
			return err
		}
	}
	turns := int64(party.sentries * (party.sentries + 3) / 2)
	// Matching sentries to watches is cheap beside a step, but is done even for those who are whole.
	matching := turns * int64(party.sentries*len(party.trials)) / 100
	if need := (steps*turns + matching) * p.mostNights(); need > limits.SearchSteps {
		advice := "choose the watches yourself"
		if slices.ContainsFunc(p.state.Characters, func(c *engine.Character) bool { return c.Bleeding() > 0 }) {
			advice = "stanch the bleeding, or " + advice
		}
		return usererror.New(usererror.TooLarge, "planning for this party of %d would take up to %s steps, and the limit is %s: %s",
			len(party.trials), humanize.Comma(need), humanize.Comma(limits.SearchSteps), advice)
	}
	return nil
}
