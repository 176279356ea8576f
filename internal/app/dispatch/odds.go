package dispatch

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/odds"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/wording"
)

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
