package compare

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
)

// playSweep takes the values in a scattered order, each under every ruleset, so
// that progress is even although large values and some rulesets take far longer.
func (q *question) playSweep(ctx context.Context, c *Comparison) error {
	order, failures := make([]uint, len(c.values)), map[*Side][]error{}
	places := map[string]int{}
	for i, value := range c.values {
		order[i], places[value] = uint(i), i
	}
	slices.SortFunc(order, func(a, b uint) int { return cmp.Compare(bits.Reverse(a), bits.Reverse(b)) })
	for _, side := range c.Rulesets {
		failures[side] = make([]error, len(c.values))
	}
	for done, i := range order {
		if err := q.Progress.Tell(ctx, int64(done), int64(len(order))); err != nil {
			return err
		}
		for _, side := range c.Rulesets {
			state, err := q.drained(side.book, c.values[i])
			if err == nil {
				err = side.foresee(ctx, state, state.Characters[0], Subject{Value: c.values[i]})
			}
			failures[side][i] = err
		}
	}
	for _, side := range c.Rulesets {
		slices.SortStableFunc(side.Pools, func(a, b *Result) int { return places[a.Value] - places[b.Value] })
		for i, err := range failures[side] {
			if err != nil {
				side.noteAt(c.values[i], err)
			}
		}
	}
	return q.Progress.Tell(ctx, 1, 1)
}

// checkSweep takes the middle value's work for that of each, and refuses a sweep that would not end in a minute or so.
func (q *question) checkSweep(ctx context.Context, c *Comparison) error {
	var need int64
	for _, side := range c.Rulesets {
		cost := side.book.StepCost(side.routine.Activity)
		for _, stretch := range side.routine.Parts {
			cost = max(cost, side.book.StepCost(stretch.Activity))
		}
		cost *= len(c.values)
		// What cannot be played costs nothing, and is reported in its turn.
		if state, err := q.drained(side.book, c.values[len(c.values)/2]); err == nil {
			steps := min(limits.ForecastSteps, limits.SweepSteps/cost+1)
			outlook, _ := forecast.OutlookWithin(ctx, state, state.Characters[0], side.routine, steps)
			need += int64(outlook.Steps) * int64(cost)
		}
		if need > limits.SweepSteps {
			return usererror.New(usererror.TooLarge,
				"that sweep would take at least %s steps, and the limit is %s: "+
					"try a larger step, fewer rulesets, or a routine with longer parts",
				humanize.Comma(need), humanize.Comma(limits.SweepSteps))
		}
	}
	return nil
}
