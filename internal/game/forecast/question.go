// Package forecast says when characters will have recovered. It plays the engine on copies and
// changes nothing. The JSON of its answers is promised; lengths of time are in game seconds.
package forecast

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Seed is not the campaign's, so that no answer shows the dice that are about to fall.
const Seed dice.Seed = "question"

// Progress hears how far slow work has got. It may be nil.
type Progress func(done, total int64)

// ErrCancelled is the answer to a question whose context ended first.
var ErrCancelled = usererror.New(usererror.Failed, "cancelled: nothing was changed")

// Cancelled gives ErrCancelled once the work should stop.
func Cancelled(ctx context.Context) error {
	if ctx.Err() != nil {
		return ErrCancelled
	}
	return nil
}

// Tell reports progress, unless the work is Cancelled.
func (p Progress) Tell(ctx context.Context, done, total int64) error {
	err := Cancelled(ctx)
	if err == nil && p != nil {
		p(done, total)
	}
	return err
}
