package dispatch

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/odds"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/game/recovery"
	"github.com/recoup-rpg/recoup/internal/present/chart"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/wording"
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
	ways := forecast.Ways{Journey: request.Line.Has("journey") || len(state.Rota) > 0, NoNights: request.Line.Value("nights") == "off"}
	if text, given := request.Line.Flag("routine"); given {
		routine, err := forecast.ParseRoutine(text, state.Book)
		if err != nil {
			return nil, err
		}
		ways.Routine = &routine
	}
	answer, err := forecast.Foresee(ctx, state, who, ways, request.Progress)
	if err != nil {
		return nil, err
	}
	// What companions know and carry is not a player's to see, so a player is helped only by their own character.
	var helpers []engine.ID
	if !request.IsGM() {
		helpers = engine.IDs(who)
	}
	healing, helps, err := recovery.WithHealing(ctx, state, engine.IDs(who), helpers)
	if helps {
		answer.Fit = append(answer.Fit, healing)
	}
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

type Odds struct{ odds.Odds }

func (o Odds) Text() string { return terminal.Odds(o.Odds) }

type Fate struct{ odds.Fate }

func (f Fate) Text() string { return terminal.Lines(wording.Fate(f.Fate)) }

func answerOdds(ctx context.Context, request Request, state *engine.State) (Reply, error) {
	assault, err := request.Line.Assault(state)
	if err != nil {
		return nil, err
	}
	if len(assault.Attacks) == 0 {
		fate, err := odds.WeighFate(ctx, state, assault.Who, assault.Rounds)
		return Fate{fate}, err
	}
	answer, err := odds.Weigh(ctx, state, assault, request.Progress)
	return Odds{answer}, err
}

// compareRules replies with a *compare.Comparison.
func compareRules(ctx context.Context, request Request) (Reply, error) {
	if request.Line.Has("csv") || request.Line.Has("svg") {
		return nil, usererror.New(usererror.Forbidden,
			"--csv and --svg write files, which only the terminal does: use it, or download them from the Compare page")
	}
	return compare.Run(ctx, compare.Request{
		Line: request.Line, Files: request.Files, Progress: request.Progress,
		State: func() (*engine.State, error) { return request.state(ctx) },
	})
}
