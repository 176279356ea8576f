package campaign

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/store"
)

// The state is stored in parts, so that an entry holds only what it touched.
const (
	clockPart       = "clock"
	rulesPart       = "rules"
	rosterPart      = "roster"
	nightPart       = "night"
	fightPart       = "fight"
	characterPrefix = "character/"
)

type storedRules struct {
	Files   rules.Text      `json:"files"`
	Options []rules.Setting `json:"options"`
}

type storedRoster struct {
	Order   []engine.ID `json:"order"`
	Retired []engine.ID `json:"retired,omitempty"`
}

// edit is one part before and after an entry; a part that is not there is nil.
type edit struct {
	Part   string          `json:"part"`
	Before json.RawMessage `json:"before,omitempty"`
	After  json.RawMessage `json:"after,omitempty"`
}

// codec turns parts into a state and back. It keeps the last rules that it compiled.
type codec struct {
	compiled json.RawMessage
	book     *rules.Book
}

var errMalformed = errors.New("malformed part")

func (c *codec) decode(parts store.Parts) (*engine.State, error) {
	state := &engine.State{}
	var roster storedRoster
	err := errors.Join(
		json.Unmarshal(parts[clockPart], &state.Clock), json.Unmarshal(parts[rosterPart], &roster),
		json.Unmarshal(parts[nightPart], &state.Night), json.Unmarshal(parts[fightPart], &state.Fight),
		c.compile(parts[rulesPart]),
	)
	if err != nil {
		return nil, errMalformed
	}
	state.Book, state.Retired = c.book, roster.Retired
	for _, id := range roster.Order {
		character := &engine.Character{}
		if err := json.Unmarshal(parts[characterPrefix+string(id)], character); err != nil {
			return nil, errMalformed
		}
		state.Characters = append(state.Characters, character)
	}
	return state, nil
}

func (c *codec) compile(data json.RawMessage) error {
	if c.book != nil && bytes.Equal(data, c.compiled) {
		return nil
	}
	var stored storedRules
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	book, err := stored.Files.Open(stored.Options)
	if err == nil {
		c.compiled, c.book = data, book
	}
	return err
}

// patchBetween lists the parts that differ between two states, of which parts is the first as stored.
func patchBetween(parts store.Parts, before, after *engine.State) ([]edit, error) {
	fresh := store.Parts{}
	var err error
	put := func(name string, value any) {
		data, failed := json.Marshal(value)
		fresh[name], err = data, errors.Join(err, failed)
	}
	put(clockPart, after.Clock)
	put(rosterPart, storedRoster{engine.IDs(after.Characters), after.Retired})
	put(nightPart, after.Night)
	put(fightPart, after.Fight)
	if after.Book != before.Book {
		put(rulesPart, storedRules{after.Book.Text, after.Book.Settings})
	}
	earlier, later := before.ByID(), after.ByID()
	for _, character := range before.Characters {
		if later[character.ID] == nil {
			fresh[characterPrefix+string(character.ID)] = nil
		}
	}
	for _, character := range after.Characters {
		if earlier[character.ID] != character {
			put(characterPrefix+string(character.ID), character)
		}
	}
	edits := []edit{}
	for _, name := range slices.Sorted(maps.Keys(fresh)) {
		if !bytes.Equal(fresh[name], parts[name]) {
			edits = append(edits, edit{name, parts[name], fresh[name]})
		}
	}
	return edits, err
}
