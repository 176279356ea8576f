package console

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/view"
)

// Recap is what has happened since the evening began. It holds no secret, so that it can be read aloud.
type Recap struct {
	Lines []string `json:"recap"`
}

func (r Recap) Text() string { return report.Lines(r.Lines) }

func recap(r *campaign.Reading) (Reply, error) {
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
	return Recap{lines}, err
}
