package campaign

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// PlayerVerbs are the changes that a player may make, to their own character.
var PlayerVerbs = []string{"damage", "spend", "heal", "sleep", "meditate", "rest", "active", "wake"}

// admit gives the asking player's character, or nil for the GM. It looks at the
// verb before any argument, so that a refusal can give nothing away.
func admit(state *engine.State, request Request) (*engine.Character, error) {
	if request.Player == "" {
		return nil, nil
	}
	player, err := PlayerOf(state, request.Player)
	if err == nil && !slices.Contains(PlayerVerbs, request.Line.Verb.Name) {
		err = OnlyGM(request.Line.Verb.Name)
	}
	return player, err
}

// PlayerOf finds the party member that an invitation is bound to.
func PlayerOf(state *engine.State, id engine.ID) (*engine.Character, error) {
	if c := state.Character(id); c != nil && !c.Monster {
		return c, nil
	}
	return nil, refusal.New(refusal.Forbidden, "your character is no longer in the party: ask the GM for a new link")
}

func OnlyGM(what string) error {
	return refusal.New(refusal.Forbidden, "only the GM can use %s: ask them", what)
}

// playerAction reads the line as if the monsters did not exist, and then checks what it came to.
func playerAction(state *engine.State, line command.Line, player *engine.Character) (engine.Action, error) {
	known := state.Only(state.Party()...)
	notYours := refusal.New(refusal.Forbidden, "you can act only for %s: write %s %s", player.Name, line.Verb.Name, phrase.Typed(player.Name))
	action, err := line.Action(known, nil)
	if err != nil && refusal.From(err).Code == refusal.NotFound {
		return nil, notYours
	} else if err != nil {
		return nil, err
	}
	var who []engine.ID
	switch action := action.(type) {
	case engine.Damage:
		who = action.Who
		_, err = known.KindCalled(action.Kind)
	case engine.Spend:
		who = action.Who
	case engine.Heal:
		who = action.Who
	case engine.SetActivity:
		who = action.Who
	default:
		return nil, refusal.New(refusal.Forbidden, "only the GM moves the clock: leave the duration out")
	}
	if !slices.Equal(who, []engine.ID{player.ID}) {
		return nil, notYours
	}
	return action, err
}
