package dispatch

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/chart"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
)

type Forecast struct {
	forecast.Forecast
	state *engine.State
}

// Figure charts one of the forecast's characters, from the same moment as its figures.
func (f Forecast) Figure(ctx context.Context, prognosis forecast.Prognosis) (chart.Figure, error) {
	return chart.ForecastFigure(ctx, f.state, prognosis)
}

func (f Forecast) Text() string { return terminal.Forecast(f.Forecast) }

func answerForecast(ctx context.Context, request Request, state *engine.State) (Reply, error) {
	who, err := request.foreseen(state)
	if err != nil {
		return nil, err
	}
	ways := forecast.Ways{Journey: request.Line.Has("journey") || len(state.Rota) > 0, NoNights: request.Line.TurnsOff("nights")}
	if text, given := request.Line.Flag("routine"); given {
		routine, err := forecast.ParseRoutine(text, state.Book)
		if err != nil {
			return nil, err
		}
		ways.Routine = &routine
	}
	answer, err := forecast.Foresee(ctx, state, who, ways, request.Progress)
	return Forecast{answer, state}, err
}

// foreseen resolves a player's names among the party alone, so that a refusal gives no monster away.
func (r Request) foreseen(state *engine.State) ([]*engine.Character, error) {
	switch names := r.Line.Args; {
	case !r.IsGM():
		for _, name := range names {
			if _, err := r.subject(state, name); err != nil {
				return nil, err
			}
		}
		return []*engine.Character{state.Character(r.Player)}, nil
	case len(names) > 0:
		return command.NewCast(state.Characters).Who(names...)
	case len(state.Party()) > 0:
		return state.Party(), nil
	case len(state.Characters) > 0:
		return state.Characters, nil
	}
	return nil, command.ErrNoParty
}
