package dispatch

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/wording"
)

type Plan struct {
	planner.Plan
	// Saved is true if its watches are now the standing rota.
	Saved bool `json:"saved,omitempty"`
	timed bool
}

func (p Plan) Text() string {
	if p.Saved {
		return terminal.Plan(p.Plan, p.timed) + "These watches are now the standing rota.\n"
	}
	return terminal.Plan(p.Plan, p.timed)
}

func (p Plan) Verdict() []string { return wording.Verdict(p.Plan, p.timed) }

func plan(ctx context.Context, request Request, state *engine.State) (Reply, error) {
	asked, err := request.Line.NightRequest(state)
	if err != nil {
		return nil, err
	}
	answer, err := planner.PlanNight(ctx, state, asked, request.Progress)
	command.WritePlan(&answer, state, asked.Anyway)
	reply := Plan{Plan: answer, timed: asked.Within > 0, Saved: request.Line.Has("save")}
	if err != nil || !reply.Saved {
		return reply, err
	}
	if answer.Rota == "" {
		return nil, usererror.New(usererror.Refused,
			"no night is needed, so there are no watches to save: add --within 8h, or set them with rota")
	}
	if request.Line, err = command.ParseWords([]string{"rota", answer.Rota}); err == nil {
		_, err = change(ctx, request)
	}
	return reply, err
}
