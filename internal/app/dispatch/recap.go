package dispatch

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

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
	err := r.Entries("", func(entry view.Entry) bool {
		if entry.Undone || entry.Target != 0 {
			return true
		}
		evening = append(evening, entry)
		return entry.Kind != view.EveningStart
	})
	if err != nil {
		return nil, err
	}
	slices.Reverse(evening)
	lines, err := view.Recap(r.State, evening)
	return Recap{lines, line.Has("markdown")}, err
}
