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

func (p search) stay(ctx context.Context) stay {
	length := cmp.Or(p.Within, longestNight)
	s := stay{end: p.state}
	for idle := 0; s.nights < limits.PlanNights && !s.stalled; {
		p.tick()
		before := s.end
		night := newCampers(before, p.Target, p.Spare).best(ctx, length, false)
		if night == nil {
			s.stalled = true
			return s
		}
		s.first, s.nights, s.end = cmp.Or(s.first, night), s.nights+1, play(before, night.camp())
		if night.cost.suffices() {
			return s
		}
		s.end = play(s.end, engine.Pass{Time: gametime.Day - length, Anyway: true})
		if reached(s.end, p.Target) {
			return s
		}
		idle++
		if p.gained(before, s.end) {
			idle = 0
		}
		s.stalled = idle >= idleNights
	}
	return s
}

func play(state *engine.State, action engine.Action) *engine.State {
	after, _, err := engine.Apply(state, action, forecast.Seed)
	usererror.Check(err)
	return after
}

// gained reports whether anyone who was short of the target got something back.
func (p search) gained(before, after *engine.State) bool {
	return slices.ContainsFunc(before.Characters, func(c *engine.Character) bool {
		return p.Target.short(c) > 0 && forecast.GainedSince(c, after.Character(c.ID))
	})
}

// beyondOneNight counts the nights. If they never reach the target, it plans for as much of it as they do reach.
func (p search) beyondOneNight(ctx context.Context) Plan {
	s := p.stay(ctx)
	switch {
	case s.first == nil:
		usererror.Fail(errNoSentry)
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
		reason := s.whyShort(ctx, c, aim.Pool)
		// One who only loses, as by bleeding, gets no further than the start.
		reaches := lowered[i].Points
		if start := p.state.Character(c.ID).Pool(aim.Pool); start != nil {
			reaches = max(reaches, start.Current())
		}
		plan.OutOfReach = append(plan.OutOfReach, Shortfall{c.Name, aim.Pool, p.state.Book.LabelOf(aim.Pool), reaches, reason})
	}
	if p.Within > 0 || !s.stalled {
		return p.describe(s.first, plan)
	}
	if reached(p.state, lowered) {
		return p.describe(nil, plan)
	}
	return p.describe(cmp.Or(p.seek(ctx, lowered), s.first), plan)
}

func (s stay) whyShort(ctx context.Context, c *engine.Character, pool string) string {
	when, _, err := forecast.Refill(ctx, s.end, c, pool, forecast.Only(ruleset.Sleep), limits.ForecastSteps)
	usererror.Check(err)
	switch {
	case when.Outcome == forecast.Never:
		return when.Reason
	case !s.stalled:
		return fmt.Sprintf("the rest takes over %d nights", limits.PlanNights)
	case len(s.end.Characters) == 1:
		return "there is nobody to share the watch with"
	}
	return "the night and its watches leave too little unbroken sleep"
}

// checkSize tries each member's longest night, and refuses a search that would not end in a minute or so.
func (p search) checkSize() error {
	party := newCampers(p.state, p.Target, p.Spare)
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
		usererror.Check(trial.Pass(cmp.Or(p.Within, longestNight), count))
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
