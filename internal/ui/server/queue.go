package server

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
)

// queue lets one work at a time, and some more wait.
type queue struct{ working, present chan struct{} }

func newQueue() queue {
	return queue{make(chan struct{}, 1), make(chan struct{}, 1+limits.WaitingQuestions)}
}

func (q queue) enter(ctx context.Context) (done func(), err error) {
	select {
	case q.present <- struct{}{}:
	default:
		return nil, usererror.New(usererror.Busy, "too many questions are waiting (the limit is %d): ask again in a moment",
			limits.WaitingQuestions)
	}
	select {
	case q.working <- struct{}{}:
		return func() {
			<-q.working
			<-q.present
		}, nil
	case <-ctx.Done():
		<-q.present
		return nil, forecast.ErrCancelled
	}
}
