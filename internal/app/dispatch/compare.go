package dispatch

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// compareRules replies with a *compare.Comparison.
func compareRules(ctx context.Context, request Request) (Reply, error) {
	if request.Line.Has("csv") || request.Line.Has("svg") {
		return nil, usererror.New(usererror.Forbidden,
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
