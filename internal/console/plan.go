package console

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/analysis"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/report"
)

type Plan struct {
	analysis.Plan
	// Saved is true if its watches are now the standing rota.
	Saved bool `json:"saved,omitempty"`
	timed bool
}

func (p Plan) Text() string {
	if p.Saved {
		return report.Plan(p.Plan, p.timed) + "These watches are now the standing rota.\n"
	}
	return report.Plan(p.Plan, p.timed)
}

func (p Plan) Verdict() []string { return report.Verdict(p.Plan, p.timed) }

func plan(ctx context.Context, request Request) (Reply, error) {
	state, err := request.state(ctx)
	if err != nil {
		return nil, err
	}
	wish := analysis.NightRequest{Target: analysis.FullTarget(state.Present()), Anyway: request.Line.Has("anyway")}
	if text, given := request.Line.Flag("target"); given {
		if wish.Target, err = analysis.ParseTarget(text, state); err != nil {
			return nil, err
		}
	}
	if text, given := request.Line.Flag("within"); given {
		if wish.Within, err = gametime.Parse(text, state.Book.RoundLength); err != nil {
			return nil, err
		} else if wish.Within == 0 {
			return nil, refusal.New(refusal.Invalid, "a night needs some length: try --within 8h")
		}
	}
	if names, given := request.Line.Flag("spare"); given {
		spared, err := command.NewCast(state.Party()).Who(names)
		if err != nil {
			return nil, err
		}
		wish.Spare = engine.IDs(spared)
	}
	answer, err := analysis.PlanNight(ctx, state, wish, request.Progress)
	reply := Plan{Plan: answer, timed: wish.Within > 0, Saved: request.Line.Has("save")}
	if err != nil || !reply.Saved {
		return reply, err
	}
	if answer.Rota == "" {
		return nil, refusal.New(refusal.Refused,
			"no night is needed, so there are no watches to save: add --within 8h, or set them with rota")
	}
	if request.Line, err = command.ParseWords([]string{"rota", answer.Rota}); err == nil {
		_, err = change(ctx, request)
	}
	return reply, err
}
