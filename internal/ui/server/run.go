package server

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

func (s *Server) Run(r *pages.Request, line command.Line, key string) (dispatch.Reply, error) {
	if line.Slow() {
		done, err := s.QueueSlowWork(r)
		if err != nil {
			return nil, err
		}
		defer done()
	}
	reply, err := s.run(r, line, key)
	if err == nil && r.Then != nil {
		err = r.Then(reply)
	}
	return reply, err
}

func (s *Server) run(r *pages.Request, line command.Line, key string) (dispatch.Reply, error) {
	if line.Writes() {
		s.clearNews()
		defer s.hub.wake.ring()
	}
	if line.Verb.Kind == command.Starts && r.IsGM() && !s.Served().Open {
		if !r.Host {
			return nil, pages.ErrOnlyHost
		}
		return s.create(r, line)
	}
	return dispatch.Run(r.Context(), dispatch.Request{
		Line: line, Campaign: r.Campaign, Files: r.Files(), Role: r.Role, Key: key, Progress: r.Progress,
	})
}

// QueueSlowWork waits for a turn at slow work. Players have a queue of their own, so that they cannot keep the GM waiting.
func (s *Server) QueueSlowWork(r *pages.Request) (done func(), err error) {
	if !r.IsGM() {
		return s.playersQuestions.enter(r.Context())
	}
	return s.gmQuestions.enter(r.Context())
}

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
