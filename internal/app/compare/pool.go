package compare

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Pool follows a pool to full during one activity, in campaigns of one character that each have their own rules.
func Pool(ctx context.Context, pool string, activity ruleset.Activity, states ...*engine.State) (Row, error) {
	c := &Comparison{}
	for _, state := range states {
		side := &Side{book: state.Book, routine: forecast.Only(activity)}
		if err := side.foresee(ctx, state, state.Characters[0], Subject{}); err != nil {
			return Row{}, err
		}
		side.Pools = slices.DeleteFunc(side.Pools, func(result *Result) bool { return result.Pool != pool })
		c.Rulesets = append(c.Rulesets, side)
	}
	if err := c.drawWayToFull(ctx); err != nil {
		return Row{}, err
	}
	if rows := c.Rows(); len(rows) > 0 {
		return rows[0], nil
	}
	return Row{}, nil
}
