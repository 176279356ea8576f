package dispatch

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/odds"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/wording"
)

type Odds struct{ odds.Odds }

func (o Odds) Text() string { return terminal.Odds(o.Odds) }

type Fate struct{ odds.Fate }

func (f Fate) Text() string { return terminal.Lines(wording.Fate(f.Fate)) }

const usualRounds = 100

func answerOdds(ctx context.Context, request Request) (Reply, error) {
	state, err := request.state(ctx)
	if err != nil {
		return nil, err
	}
	line := request.Line
	assault := odds.Assault{Rounds: usualRounds, Kind: line.Value("kind")}
	if assault.Who, err = command.NewCast(state.Characters).One(line.Args[0]); err != nil {
		return nil, err
	}
	for _, word := range line.Args[1:] {
		attack, err := dice.ParseUnsigned(word)
		if err != nil {
			return nil, err
		}
		assault.Attacks = append(assault.Attacks, attack)
	}
	if text, given := line.Flag("rounds"); given {
		if assault.Rounds, err = exact.ParseWhole("the rounds", text, 1, limits.OddsRounds); err != nil {
			return nil, err
		}
	}
	if len(assault.Attacks) == 0 {
		if line.Has("sweep") || line.Has("kind") {
			return nil, line.Verb.Misused("the attacks' dice are missing")
		}
		fate, err := odds.WeighFate(ctx, state, assault.Who, assault.Rounds)
		return Fate{fate}, err
	}
	if text, given := line.Flag("sweep"); given {
		sweep, err := forecast.ParseSweep(text)
		if err != nil {
			return nil, err
		}
		assault.Sweep = &sweep
	}
	answer, err := odds.Weigh(ctx, state, assault, request.Progress)
	return Odds{answer}, err
}
