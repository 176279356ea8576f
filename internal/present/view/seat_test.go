package view_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

// tappable gives the lines of an offer's buttons, less those for a companion's injuries, of which a player knows nothing.
func tappable(state *engine.State, you *engine.Character, offer view.Offer) (lines []string) {
	if offer.Barred != "" || offer.Hidden || offer.Asks {
		return nil
	}
	remedy, action := state.Remedy(offer.Name), state.Book.Action(offer.Name)
	treats := (remedy != nil && len(remedy.Treats) > 0) || (remedy == nil && action.About == "injury")
	for _, target := range offer.On {
		if target.ID == you.ID || !treats {
			lines = append(lines, target.Line)
		}
	}
	for _, option := range offer.Options {
		if len(offer.On) == 0 {
			lines = append(lines, option.Line)
		}
	}
	if len(offer.On)+len(offer.Options) == 0 {
		lines = append(lines, offer.Line)
	}
	return lines
}

func tap(state *engine.State, you *engine.Character, text string) error {
	line, err := command.Parse(text)
	if err != nil {
		return err
	}
	action, err := line.PlayerAction(state, you, files.Upload{})
	if err == nil {
		_, _, err = engine.Apply(state, action, gametest.Seed)
	}
	return err
}

func TestNoButtonOnAPhoneIsRefused(t *testing.T) {
	randomgame.Seed(20)
	taps := 0
	for _, rules := range append([]string{randomgame.Acting}, randomgame.Rulesets...) {
		t.Run(rules, rapid.MakeCheck(func(t *rapid.T) {
			game := randomgame.NewGame(t, rules)
			state := gametest.Start(t, game.House, game.Lines...)
			for _, text := range game.Commands(t, 8) {
				state, _ = gametest.Try(state, text)
				players, err := view.ForPlayers(state)
				gametest.Must(t, err)
				for _, you := range state.Party() {
					own, err := view.SeatOf(state, you).Own(players)
					gametest.Must(t, err)
					for _, offer := range slices.Concat(own.Timely.Offers, own.Endings.Offers, own.Uses.Offers) {
						for _, line := range tappable(state, you, offer) {
							if taps++; tap(state, you, line) != nil {
								t.Fatalf("%s is offered %q: %v", you.Name, line, tap(state, you, line))
							}
						}
					}
				}
			}
		}))
	}
	if taps < 500 {
		t.Errorf("only %d buttons were tried", taps)
	}
}
