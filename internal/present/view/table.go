package view

import (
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
