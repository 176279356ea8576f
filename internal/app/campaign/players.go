package campaign

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// admit gives the asking player's character, or nil for the GM. It looks at the
// verb before any argument, so that a refusal can give nothing away.
func admit(state *engine.State, request Request) (*engine.Character, error) {
	if request.IsGM() {
		return nil, nil
	}
	player, err := PlayerOf(state, request.Player)
	if err == nil && !request.Line.Verb.Players {
		err = OnlyGM(request.Line.Verb.Name)
	}
	return player, err
}

// PlayerOf finds the party member that an invitation is bound to.
func PlayerOf(state *engine.State, id engine.ID) (*engine.Character, error) {
	if c := state.Character(id); c != nil && !c.Monster {
		return c, nil
	}
	return nil, usererror.New(usererror.Forbidden, "your character is no longer in the party: ask the GM for a new link")
}

func OnlyGM(what string) error {
	return usererror.New(usererror.Forbidden, "only the GM can use %s: ask them", what)
}

// playerAction reads the line as if the monsters did not exist, and then checks what it came to.
func playerAction(state *engine.State, line command.Line, player *engine.Character) (engine.Action, error) {
	known := state.Only(state.Party()...)
	notYours := usererror.New(usererror.Forbidden, "you can act only for %s: write %s %s",
		player.Name, line.Verb.Name, phrase.Typed(player.Name))
	action, err := line.Action(known, command.Outside{})
	if err != nil && usererror.From(err).Code == usererror.NotFound {
		return nil, notYours
	} else if err != nil {
		return nil, err
	}
	if use, is := action.(engine.Use); is {
		use.ByPlayer = true
		action = use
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
	case engine.Initiative:
		who, err = action.Who(), mayRoll(state, action, player)
	case engine.Use:
		who, err = action.Who, mayUse(known, action, player)
	case engine.Critical:
		return nil, OnlyGM("a critical")
	case engine.Leave:
		return nil, OnlyGM("initiative none")
	default:
		return nil, usererror.New(usererror.Forbidden, "only the GM moves the clock: leave the duration out")
	}
	if !slices.Equal(who, []engine.ID{player.ID}) {
		return nil, notYours
	}
	return action, err
}

// mayRoll lets a player enter a roll where one is wanted, and never start a fight or change a roll that is in.
// It goes by what the players can see, so that it tells of no hidden fight.
func mayRoll(state *engine.State, roll engine.Initiative, player *engine.Character) error {
	if !view.OwesRoll(state, player.ID) {
		return usererror.New(usererror.Forbidden, "no roll is wanted from %s just now: ask the GM", player.Name)
	}
	if roll.Rolls[0].Amount != nil && state.Book.Initiative != nil {
		return usererror.New(usererror.Forbidden, "give the dice as they fell, with --rolled, and your bonus is added for you")
	}
	return nil
}

// mayUse keeps from one who is down what the rules allow only so that the GM can speak for a helper, such as a potion.
func mayUse(known *engine.State, use engine.Use, player *engine.Character) error {
	switch action := known.Book.ActionCalled(use.Name); {
	case action == nil || known.AsKnownTo(player).Remedy(use.Name) != nil:
	case !action.Players:
		return OnlyGM(action.Label)
	case player.State != engine.OK && action.Target != ruleset.OnSelf:
		return usererror.New(usererror.Forbidden, "%s is %s, and cannot use %s: a companion or the GM can", player.Name, player.State,
			action.Label)
	}
	return nil
}
