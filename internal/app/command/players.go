package command

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// player is the character whose player gave a line.
type player struct {
	*engine.Character
	// table is the whole state. The line itself is read without the monsters.
	table *engine.State
	// named is true once the line has turned out to be about this character.
	named bool
}

var errClock = usererror.New(usererror.Forbidden, "only the GM moves the clock: leave the duration out")

func OnlyGM(what string) error {
	return usererror.New(usererror.Forbidden, "only the GM can use %s: ask them", what)
}

// PlayerAction is Action for a line of a verb that has Players. It reads the line as if the monsters did not exist,
// and refuses one that is about anybody but the player's own character, or about nobody.
func (l Line) PlayerAction(state *engine.State, you *engine.Character, source files.Source) (engine.Action, error) {
	b := &binder{Line: l, state: state.Only(state.Party()...), files: source, player: &player{Character: you, table: state}}
	action, err := b.action()
	if err == nil && !b.player.named {
		return nil, OnlyGM(l.Verb.Name)
	}
	return action, err
}

// subjects sees every list of those whom a line is about, and so is where a player is held to their own character.
func (b *binder) subjects(who []engine.ID) []engine.ID {
	if b.player != nil {
		if b.player.named = slices.Equal(who, []engine.ID{b.player.ID}); !b.player.named {
			fail(b.notYours())
		}
	}
	return who
}

func (b *binder) notYours() error {
	return usererror.New(usererror.Forbidden, "you can act only for %s: write %s %s", b.player.Name, b.Verb.Name,
		phrase.Typed(b.player.Name))
}

func (b *binder) onlyGM(refusal error) {
	if b.player != nil {
		fail(refusal)
	}
}
