package engine

import (
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Use plays an action of the ruleset, or one of the table's remedies.
type Use struct {
	Who  []ID
	Name string
	// On is empty for the user itself.
	On []ID
	// Amount is nil for the action's own.
	Amount *dice.Amount
	// Rolled is the total of the dice as they fell at the table, or nil.
	Rolled *int64
	Anyway bool
	// ByPlayer keeps the user to the remedies that it has been given.
	ByPlayer bool
}

// Usables names all that use knows.
func (s *State) Usables() []string {
	return append(lists.Map(s.Remedies, Remedy.name), ruleset.IDs(s.Book.Actions)...)
}

func (a Use) play(g *game) {
	remedy, action := g.Remedy(a.Name), g.Book.ActionCalled(a.Name)
	if a.ByPlayer {
		// The refusal is the same for a remedy that is someone else's secret as for one that does not exist.
		if user := g.Character(a.Who[0]); (remedy == nil && action == nil) || (remedy != nil && !user.Has(remedy)) {
			fail(g.AsKnownTo(user).lacksUsable(user, a.Name))
		}
	}
	switch {
	case remedy != nil:
		a.playRemedy(g, remedy)
	case action != nil:
		a.playAction(g, usable{Action: action})
	case len(g.Usables()) == 0:
		failf(usererror.NotFound, "there is nothing to use yet: make a herb, potion or spell with remedy")
	default:
		fail(usererror.Unknown("action or remedy", a.Name, g.Usables()))
	}
}

// playRemedy takes a dose, or the cost, for each one whom it is used on.
func (a Use) playRemedy(g *game, remedy *Remedy) {
	for _, user := range a.Who {
		for _, target := range a.targetsOf(user) {
			one := a
			one.Who, one.On = []ID{user}, []ID{target}
			one.playAction(g, remedy.usable())
		}
	}
}

func (a Use) playAction(g *game, action usable) {
	action.checkAmount(g.Book, a.Amount)
	atOnce := func(g *game) { a.begin(g, action, (*attempt).finish) }
	if action.Takes == nil {
		atOnce(g)
		return
	}
	// What one user does may leave the next nothing to do, and that must be found out before the time has passed.
	if len(a.Who) > 1 {
		_, _, err := apply(&g.State, atOnce, g.seed, nil, nil)
		check(err)
	}
	var time gametime.Duration
	var begun []*attempt
	a.begin(g, action, func(at *attempt) {
		time, begun = max(time, at.who.length(action.Label, action.Takes, &at.moment)), append(begun, at)
	})
	Pass{Time: time, Keep: true, Anyway: a.Anyway}.play(g)
	eachAttempt(begun, func(at *attempt) {
		if user := at.who; user.State.Alive() && at.target.State.Alive() && (user.State == OK || action.WhileDown) {
			at.finish()
		} else {
			user.tell(Fact{Kind: "unfinished", Name: action.Label})
		}
	})
}

func (a Use) targetsOf(user ID) []ID {
	if len(a.On) == 0 {
		return []ID{user}
	}
	return a.On
}

// begin has each user in turn pay for an action and start it. All of a user's targets are checked first, since it pays only once.
func (a Use) begin(g *game, action usable, start func(*attempt)) {
	g.each(a.Who, func(user *sheet) {
		var attempts []*attempt
		g.each(a.targetsOf(user.ID), func(target *sheet) {
			at := action.attempt(user, target, a.Amount)
			at.rolled, attempts = a.Rolled, append(attempts, &at)
			check(at.refusal())
		})
		eachAttempt(attempts, func(at *attempt) {
			if at == attempts[0] {
				at.pay()
			}
			start(at)
		})
	})
}

// lacksUsable refuses a player, and needs the state as that player knows it.
func (s *State) lacksUsable(user *Character, name string) error {
	usable := lists.Map(s.Remedies, Remedy.name)
	for _, action := range s.Book.Actions {
		if action.Players && Fold(action.ID) != Fold(name) {
			usable = append(usable, action.ID)
		}
	}
	if len(usable) == 0 {
		return refusal("%s has no %s to use: ask the GM for it", user.Name, usererror.Quote(name))
	}
	return refusal("%s has no %s to use: ask the GM for it, or %s", user.Name, usererror.Quote(name), usererror.Hint("", usable))
}

// eachAttempt plays something for each, with the target's triggers after the user's.
func eachAttempt(attempts []*attempt, play func(*attempt)) {
	for _, at := range attempts {
		at.target.together(func() {
			at.who.together(func() { play(at) })
		})
	}
}
