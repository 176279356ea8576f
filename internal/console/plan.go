package console

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/analysis"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/report"
)

type Plan struct {
	analysis.Plan
	timed bool
}

func (p Plan) Text() string      { return report.Plan(p.Plan, p.timed) }
func (p Plan) Verdict() []string { return report.Verdict(p.Plan, p.timed) }

func plan(ctx context.Context, request Request) (Reply, error) {
	state, err := request.state(ctx)
	if err != nil {
		return nil, err
	}
	wish := analysis.Wish{Target: analysis.FullTarget(state.Party()), Anyway: request.Line.Has("anyway")}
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
	answer, err := analysis.PlanNight(ctx, state, wish, request.Progress)
	return Plan{answer, wish.Within > 0}, err
}
