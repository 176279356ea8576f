package campaign

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// The state is stored in parts, so that an entry holds only what it touched.
const (
	clockPart       = "clock"
	rosterPart      = "roster"
	fightPart       = "fight"
	characterPrefix = "character/"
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

type storedRoster struct {
	Order   []engine.ID `json:"order"`
	Retired []engine.ID `json:"retired,omitempty"`
}

var (
	errMalformed = errors.New("malformed part")
	errNewer     = usererror.New(usererror.Storage, "this campaign holds something that only a newer Recoup knows: install one")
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

// decodeLogged is for records and patches, and ignores a field that it does not know.
func decodeLogged[T any](data []byte) (value T, err error) {
	if json.Unmarshal(data, &value) != nil {
		return *new(T), errMalformed
	}
	return value, nil
}

func (c *codec) decode(parts sqlite.Parts) (*engine.State, error) {
	state := &engine.State{}
	var roster storedRoster
	var fight *storedFight
	err := cmp.Or(unpack(parts[clockPart], &state.Clock), unpack(parts[rosterPart], &roster), c.compile(parts))
	known := []string{clockPart, rosterPart, rulesPart}
	optional := func(name string, into any) {
		known = append(known, name)
		if parts[name] != nil {
			err = cmp.Or(err, unpack(parts[name], into))
		}
	}
	optional(fightPart, &fight)
	for _, part := range plainParts {
		optional(part.name, part.field(state))
	}
	for name := range parts {
		isUnder := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
		if !slices.ContainsFunc([]string{characterPrefix, textPrefix, bestiaryPart}, isUnder) && !slices.Contains(known, name) {
			err = cmp.Or(err, errNewer)
		}
	}
	if err != nil {
		return nil, err
	}
	state.Book, state.Retired = c.book, roster.Retired
	if err := c.decodeCharacters(state, roster.Order, parts); err != nil {
		return nil, err
	}
	state.Fight = fight.current(state)
	keepMarch(state)
	return state, nil
}

// decoded is a character with the bytes that it came from. Nothing changes a state's character in place, so readings can share it.
type decoded struct {
	from      json.RawMessage
	character *engine.Character
}

// decodeCharacters reads only those that have changed since the last time, which after most commands is one.
func (c *codec) decodeCharacters(state *engine.State, order []engine.ID, parts sqlite.Parts) error {
	kept := make(map[engine.ID]decoded, len(order))
	for _, id := range order {
		data := parts[characterPrefix+string(id)]
		known, is := c.characters[id]
		if is && bytes.Equal(known.from, data) {
			kept[id], state.Characters = known, append(state.Characters, known.character)
			continue
		}
		stored := &storedCharacter{}
		if err := unpack(data, stored); err != nil {
			return err
		}
		known = decoded{data, stored.current(state)}
		// The injuries of format 1 are read by the clock and the rules, which may change without them.
		if state.Characters = append(state.Characters, known.character); len(stored.Injuries) == 0 {
			kept[id] = known
		}
	}
	c.characters = kept
	return nil
}
