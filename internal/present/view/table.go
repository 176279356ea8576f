package view

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Table makes the GM's views of one state, for callers such as pages that may not touch the state itself.
type Table struct{ state *engine.State }

func TableOf(state *engine.State) Table { return Table{state} }

// Book, Clock and ForPlayers give no secret away. Everything else that a Table gives is for the GM alone.
func (t Table) Book() *ruleset.Book          { return t.state.Book }
func (t Table) Clock() Clock                 { return Now(t.state) }
func (t Table) ForPlayers() (Players, error) { return ForPlayers(t.state) }

func (t Table) Status() (Status, error) { return ForGM(t.state) }
func (t Table) InFight() bool           { return t.state.Fight != nil }
func (t Table) Party() []Member         { return each(t.state.Party(), memberOf) }

// Named is a character in a list. A form shows the name and sends the id, which can never come to mean someone else.
type Named struct {
	ID   engine.ID
	Name string
}

// refsOf lists characters as one word of a command.
func refsOf(characters []Named) string {
	return strings.Join(each(characters, func(c Named) string { return c.ID.Ref() }), ",")
}

// Member is a character in one of the GM's lists.
type Member struct {
	Named
	State         engine.Vitality
	Monster, Away bool
	Hidden        bool
	Bleeding      int64
}

func memberOf(c *engine.Character) Member {
	return Member{Named{c.ID, c.Name}, c.State, c.Monster, c.Away, c.Hidden, c.Bleeding()}
}

// Find takes an id as a form sends it.
func (t Table) Find(id string) (Named, error) {
	if c := t.state.Character(engine.ID(id)); c != nil {
		return Named{c.ID, c.Name}, nil
	}
	return Named{}, usererror.New(usererror.NotFound, "that character is no longer in the campaign")
}

// Names are those that a command may mention: of characters, remedies, injuries, wounds, limbs and boosts.
func (t Table) Names() []string {
	names := engine.Names(t.state.Characters)
	for _, remedy := range t.state.Remedies {
		names = append(names, remedy.Name)
	}
	for _, c := range t.state.Characters {
		names = append(names, c.NamesOf(engine.Injured, engine.Bleeding, engine.Maimed, engine.Boosted)...)
	}
	return names
}

// Seat makes the views that one player has of their own character. None of them holds a secret.
type Seat struct {
	state *engine.State
	you   *engine.Character
}

func SeatOf(state *engine.State, you *engine.Character) Seat { return Seat{state, you} }

// Card takes whose turn it is from what the player sees, since the true answer would give a hidden monster away.
func (s Seat) Card(seen PlayerStatus) CardSource {
	source := cardSourceOf(s.state, s.you)
	source.place.Turn = seen.isTurnOf(s.you.ID)
	return source
}

// Uses is what the player may use, and on which of the party.
func (s Seat) Uses() (Uses, error) {
	state, you := s.state, s.you
	offers, err := offersOf(state, you)
	if err != nil {
		return Uses{}, err
	}
	barred := func(o Offer) bool {
		remedy := state.Remedy(o.Name)
		return !o.Plays || (o.Others && you.State != engine.OK) || (remedy != nil && !you.Has(remedy))
	}
	outOfReach := func(c *engine.Character) bool { return c == you || c.Away != you.Away }
	return usesOf(state, you, slices.DeleteFunc(offers, barred), slices.DeleteFunc(state.Party(), outOfReach), false)
}

// Fingerprint changes with the clock, the turn order that the player sees, the rules and their own character.
// It holds the character as it is stored, but for the GM's memo, so only its hash may be sent.
func (s Seat) Fingerprint(fight *SeenFight) ([]byte, error) {
	you := *s.you
	you.Note = ""
	return json.Marshal([]any{s.state.Clock, fight, you, s.state.Book.Text, s.state.Book.Settings})
}
