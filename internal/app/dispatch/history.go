package dispatch

import (
	"cmp"
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

const usualLogLength = 50

type Log struct {
	view.Log
	markdown bool
}

func (l Log) Text() string {
	if l.markdown {
		return terminal.MarkdownLog(l.Log)
	}
	return terminal.Log(l.Log)
}

func log(ctx context.Context, request Request) (Reply, error) {
	line := request.Line
	last, err := logLength(line)
	if err != nil {
		return nil, err
	}
	return request.read(ctx, func(r *campaign.Reading) (Reply, error) {
		if line.Has("recap") && !request.IsGM() {
			return nil, command.OnlyGM("--recap")
		} else if line.Has("recap") {
			return recap(r, line)
		}
		var id engine.ID
		if len(line.Args) > 0 && (!request.IsGM() || engine.Fold(line.Args[0]) != engine.PartyWord) {
			c, err := request.subject(r.State, line.Args[0])
			if err != nil {
				return nil, err
			}
			id = c.ID
		}
		if !request.IsGM() {
			return Log{r.PlayerLog(request.Player, last), line.Has("markdown")}, nil
		}
		return Log{r.Log(id, last), line.Has("markdown")}, nil
	})
}

// logLength gives 0 for the whole log.
func logLength(line command.Line) (int, error) {
	if text, given := line.Flag("last"); given {
		last, err := exact.ParseWhole("--last", text, 1, limits.Amount)
		return int(last), cmp.Or(err, line.RefuseFlags("does not go with --last", "all"))
	}
	if line.Has("all") || line.Has("markdown") {
		return 0, nil
	}
	return usualLogLength, nil
}

type Why struct{ view.Why }

func (w Why) Text() string { return terminal.Why(w.Why) }

func why(ctx context.Context, request Request) (Reply, error) {
	return request.read(ctx, func(r *campaign.Reading) (Reply, error) {
		c, err := request.subject(r.State, request.Line.Args[0])
		if err != nil {
			return nil, err
		}
		seen, err := view.InFull(r.State, c)
		if err != nil {
			return nil, err
		}
		pools := seen.InOrder()
		if len(request.Line.Args) > 1 {
			written, err := r.State.Only(c).PoolCalled(request.Line.Args[1])
			if err != nil {
				return nil, err
			}
			if c.Pool(written.ID) == nil {
				return nil, usererror.New(usererror.NotFound, "%s has no %s: %s", c.Name, written.Label, usererror.Hint("", seen.PoolOrder))
			}
			pools = []view.Pool{seen.Pools[written.ID]}
		}
		ledgers := view.NewWhy(seen, pools)
		if ledgers.ForPlayer = !request.IsGM(); ledgers.ForPlayer {
			r.PlayerEntries(c.ID, ledgers.Add)
		} else {
			r.Entries(c.ID, ledgers.Add)
		}
		return Why{*ledgers}, nil
	})
}

// Recap is what has happened since the evening began. It holds no secret, so that it can be read aloud.
type Recap struct {
	Lines    []string `json:"recap"`
	markdown bool
}

func (r Recap) Text() string {
	if r.markdown {
		return terminal.MarkdownRecap(r.Lines)
	}
	return terminal.Lines(r.Lines)
}

func recap(r *campaign.Reading, line command.Line) (Reply, error) {
	if err := line.RefuseFlags("does not go with --recap, which covers the whole evening", "last", "all"); err != nil {
		return nil, err
	}
	if len(line.Args) > 0 && engine.Fold(line.Args[0]) != engine.PartyWord {
		return nil, usererror.New(usererror.Usage, "--recap covers the whole party: leave out %s", usererror.Quote(line.Args[0]))
	}
	var evening []view.Entry
	r.Entries("", func(entry view.Entry) bool {
		if entry.Undone || entry.Target != 0 {
			return true
		}
		evening = append(evening, entry)
		return entry.Kind != view.EveningStart
	})
	slices.Reverse(evening)
	lines, err := view.Recap(r.State, evening)
	return Recap{lines, line.Has("markdown")}, err
}
