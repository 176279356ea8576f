package campaign

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

const storyLength = 10

// stories keeps each player's Story until an entry comes that could change it, since most commands are about someone else.
type stories struct {
	byPlayer map[engine.ID]view.Story
	// These say what the stories are true of. A record holds its exact time, so no other log has the same newest entry.
	newest   sqlite.Entry
	calendar *engine.Calendar
}

// Story is the end of a player's log, as their page shows it. Its lists are shared, and must not be changed.
func (r *Reading) Story(you engine.ID) view.Story {
	if !r.storiesChecked {
		r.storiesChecked = true
		r.dropStaleStories()
	}
	story, known := r.stories.byPlayer[you]
	if !known {
		story = view.StoryOf(r.PlayerLog(you, storyLength), r.rulesNews(you))
	}
	if r.err == nil && r.tx.Err() == nil {
		r.stories.byPlayer[you] = story
	}
	return story
}

func (r *Reading) dropStaleStories() {
	was, kept := *r.stories, r.stories.byPlayer
	*r.stories = stories{byPlayer: map[engine.ID]view.Story{}, calendar: r.State.Calendar}
	for row := range r.rows("") {
		if r.stories.newest.Record == nil {
			r.stories.newest = sqlite.Entry{Number: row.Number, Record: slices.Clone(row.Record)}
		}
		if row.Number <= was.newest.Number {
			if bytes.Equal(row.Record, was.newest.Record) && reflect.DeepEqual(was.calendar, r.State.Calendar) {
				r.stories.byPlayer = kept
			}
			return
		}
		played, err := r.recent.read(row)
		if !r.check(err) || len(kept) == 0 || row.Target != 0 || played.isNews() {
			return
		}
		for _, change := range played.Outcome.Changes {
			delete(kept, change.ID)
		}
	}
}
