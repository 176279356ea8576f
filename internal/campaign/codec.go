package campaign

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/campaign/format2"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/store"
)

// The state is stored in parts, so that an entry holds only what it touched.
const (
	clockPart       = "clock"
	rulesPart       = "rules"
	rosterPart      = "roster"
	fightPart       = "fight"
	characterPrefix = "character/"
	// bestiaryPart is large, and is read only for the commands that need it.
	bestiaryPart = "bestiary"
)

// plainParts are stored as the state holds them, and left out while they are empty.
var plainParts = []struct {
	name  string
	field func(*engine.State) any
}{
	{"night", func(s *engine.State) any { return &s.Night }},
	{"rota", func(s *engine.State) any { return &s.Rota }},
	{"remedies", func(s *engine.State) any { return &s.Remedies }},
	{"calendar", func(s *engine.State) any { return &s.Calendar }},
}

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

var (
	errMalformed = errors.New("malformed part")
	errNewer     = refusal.New(refusal.Storage, "this campaign holds something that only a newer Recoup knows: install one")
)

// unpack refuses a field that it does not know, which the next write would drop.
func unpack(data json.RawMessage, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(into); {
	case err == nil:
		return nil
	case json.Unmarshal(data, into) == nil:
		return errNewer
	}
	return errMalformed
}

func (c *codec) decode(parts store.Parts) (*engine.State, error) {
	state := &engine.State{}
	var roster storedRoster
	var fight *storedFight
	err := cmp.Or(unpack(parts[clockPart], &state.Clock), unpack(parts[rosterPart], &roster), c.compile(parts[rulesPart]))
	known := []string{clockPart, rosterPart, rulesPart, fightPart, bestiaryPart}
	optional := func(name string, into any) {
		known = append(known, name)
		if parts[name] != nil {
			err = cmp.Or(err, unpack(parts[name], into))
		}
	}
	optional(fightPart, &fight)
	optional(bestiaryPart, &state.Bestiary)
	for _, part := range plainParts {
		optional(part.name, part.field(state))
	}
	for name := range parts {
		if !strings.HasPrefix(name, characterPrefix) && !slices.Contains(known, name) {
			err = cmp.Or(err, errNewer)
		}
	}
	if err != nil {
		return nil, err
	}
	state.Book, state.Retired = c.book, roster.Retired
	for _, id := range roster.Order {
		stored := &storedCharacter{}
		if err := unpack(parts[characterPrefix+string(id)], stored); err != nil {
			return nil, err
		}
		state.Characters = append(state.Characters, stored.current(state))
	}
	state.Fight = fight.current(state)
	keepMarch(state)
	return state, nil
}

func (c *codec) compile(data json.RawMessage) error {
	if c.book != nil && bytes.Equal(data, c.compiled) {
		return nil
	}
	var stored storedRules
	if err := unpack(data, &stored); err != nil {
		return err
	}
	book, err := format2.Rules(stored.Files).Open(stored.Options)
	if err != nil {
		// They were sound when they were stored, and no check ever grows stricter.
		return refusal.New(refusal.Storage, "this campaign's rules need a newer Recoup: install one (%v)", err)
	}
	c.compiled, c.book = data, book
	return nil
}

// patchBetween lists the parts that differ between two states, of which parts is the first as stored.
func patchBetween(parts store.Parts, before, after *engine.State) ([]edit, error) {
	fresh := store.Parts{}
	var err error
	put := func(name string, value any) {
		data, failed := json.Marshal(value)
		if string(data) == "null" {
			data = nil
		}
		fresh[name], err = data, errors.Join(err, failed)
	}
	put(clockPart, after.Clock)
	put(rosterPart, storedRoster{engine.IDs(after.Characters), after.Retired})
	put(fightPart, after.Fight)
	for _, part := range plainParts {
		put(part.name, part.field(after))
	}
	if after.Book != before.Book {
		put(rulesPart, storedRules{after.Book.Text, after.Book.Settings})
	}
	if after.Bestiary != before.Bestiary {
		put(bestiaryPart, after.Bestiary)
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
