package campaign

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// edit is one part before and after an entry; a part that is not there is nil.
type edit struct {
	Part   string          `json:"part"`
	Before json.RawMessage `json:"before,omitempty"`
	After  json.RawMessage `json:"after,omitempty"`
}

// patch is all that an entry changed.
type patch []edit

func (p patch) reversed() patch {
	return lists.Map(p, func(forward edit) edit { return edit{forward.Part, forward.After, forward.Before} })
}

func (p patch) after() sqlite.Parts {
	parts := sqlite.Parts{}
	for _, edit := range p {
		parts[edit.Part] = edit.After
	}
	return parts
}

// partWriter gathers the parts of a new state, beside those that the old one was read from.
type partWriter struct {
	stored, fresh sqlite.Parts
	err           error
}

func (w *partWriter) put(name string, value any) {
	data, err := json.Marshal(value)
	if string(data) == "null" {
		data = nil
	}
	w.fresh[name], w.err = data, errors.Join(w.err, err)
}

// removeUnder removes the stored parts whose names start with a prefix, unless they are put again.
func (w *partWriter) removeUnder(prefix string) {
	for name := range w.stored {
		if strings.HasPrefix(name, prefix) {
			w.fresh[name] = nil
		}
	}
}

// patchBetween lists the parts that differ between two states, of which parts is the first as stored.
func patchBetween(parts sqlite.Parts, before, after *engine.State) (patch, error) {
	w := &partWriter{stored: parts, fresh: sqlite.Parts{}}
	w.put(clockPart, after.Clock)
	w.put(rosterPart, storedRoster{engine.IDs(after.Characters), after.Retired})
	w.put(fightPart, after.Fight)
	for _, part := range plainParts {
		w.put(part.name, part.field(after))
	}
	if after.Book != before.Book {
		w.putRules(after.Book)
	}
	if after.Bestiary != before.Bestiary {
		w.putBestiary(after.Bestiary.Kept())
	}
	earlier, later := before.ByID(), after.ByID()
	for _, character := range before.Characters {
		if later[character.ID] == nil {
			w.put(characterPrefix+string(character.ID), nil)
		}
	}
	for _, character := range after.Characters {
		if earlier[character.ID] != character {
			w.put(characterPrefix+string(character.ID), character)
		}
	}
	edits := patch{}
	for _, name := range slices.Sorted(maps.Keys(w.fresh)) {
		if !bytes.Equal(w.fresh[name], parts[name]) {
			edits = append(edits, edit{name, parts[name], w.fresh[name]})
		}
	}
	return edits, w.err
}
