package console

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/compare"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// compareRules replies with a *compare.Comparison.
func compareRules(ctx context.Context, request Request) (Reply, error) {
	if request.Line.Has("csv") || request.Line.Has("svg") {
		return nil, refusal.New(refusal.Forbidden,
			"--csv and --svg write files, which only the terminal does: use it, or download them from the Compare page")
	}
	comparison, err := compare.Run(ctx, compare.Request{
		Line: request.Line, Files: request.Files, Progress: request.Progress,
		State: func() (*engine.State, error) { return request.state(ctx) },
	})
	if err != nil {
		return nil, err
	}
	return comparison, nil
}
