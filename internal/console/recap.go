package console

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/view"
)

// Recap is what has happened since the evening began. It holds no secret, so that it can be read aloud.
type Recap struct {
	Lines    []string `json:"recap"`
	markdown bool
}

func (r Recap) Text() string {
	if r.markdown {
		return report.MarkdownRecap(r.Lines)
	}
	return report.Lines(r.Lines)
}

func recap(r *campaign.Reading, line command.Line) (Reply, error) {
	if err := line.RefuseFlags("does not go with --recap, which covers the whole evening", "last", "all"); err != nil {
		return nil, err
	}
	if len(line.Args) > 0 && engine.Fold(line.Args[0]) != engine.PartyWord {
		return nil, refusal.New(refusal.Usage, "--recap covers the whole party: leave out %s", refusal.Quote(line.Args[0]))
	}
	var evening []view.Entry
	err := r.Entries("", func(entry view.Entry) bool {
		if entry.Undone || entry.Target != 0 {
			return true
		}
		evening = append(evening, entry)
		return entry.Kind != command.Opens
	})
	if err != nil {
		return nil, err
	}
	slices.Reverse(evening)
	lines, err := view.Recap(r.State, evening)
	return Recap{lines, line.Has("markdown")}, err
}
