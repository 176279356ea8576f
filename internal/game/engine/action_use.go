package engine

import (
	"slices"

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
	Terms
	// Meanwhile starts an action that takes time without moving the clock.
	Meanwhile bool
	Anyway    bool
	// ByPlayer keeps the user to the remedies that it has been given, and leaves the clock alone.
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
		if user := g.Character(a.Who[0]); (remedy == nil && action == nil) ||
			(remedy != nil && !user.Has(remedy) && !a.takesFromFallen(g, remedy)) {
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

// takesFromFallen reports whether every patient is down, and carries the dose.
func (a Use) takesFromFallen(g *game, remedy *Remedy) bool {
	return len(a.On) > 0 && !slices.ContainsFunc(a.On, func(id ID) bool {
		return g.need(id).State == OK || g.need(id).DosesOf(remedy.Name) == 0
	})
}

// playRemedy takes a dose, or the cost, for each one whom it is used on.
func (a Use) playRemedy(g *game, remedy *Remedy) {
	for _, user := range a.Who {
		for _, target := range a.targetsOf(user) {
			one := a
			one.Who, one.On = []ID{user}, []ID{target}
			if a.ByPlayer && !g.need(user).Has(remedy) && !one.takesFromFallen(g, remedy) {
				refuse("%s has no %s left: the GM can give more", g.need(user).Name, remedy.Name)
			}
			one.playAction(g, g.usableOf(remedy))
		}
	}
}

func (a Use) playAction(g *game, action usable) {
	action.checkTerms(g.Book, a.Terms)
	atOnce := func(g *game) { a.begin(g, action, (*attempt).finish) }
	if action.Takes == nil {
		atOnce(g)
		return
	}
	for _, id := range a.Who {
		g.need(id).checkFree(&g.State)
	}
	if action.AtStart {
		a.playAtStart(g, action)
		return
	}
	// What one user does may leave the next nothing to do, and a roll may be wrong. That must be found out before the time has passed.
	meanwhile := a.Meanwhile || a.ByPlayer
	if len(a.Who) > 1 || meanwhile {
		_, _, err := apply(&g.State, atOnce, g.seed, nil, nil)
		check(err)
	}
	if meanwhile {
		a.begin(g, action, func(at *attempt) { at.startTask(at.time()) })
		g.endTasks(true)
		return
	}
	var time gametime.Duration
	var begun []*attempt
	a.begin(g, action, func(at *attempt) {
		time, begun = max(time, at.time()), append(begun, at)
	})
	Pass{Time: time, Keep: true, Anyway: a.Anyway}.play(g)
	eachAttempt(begun, func(at *attempt) {
		if user := at.who; at.canFinish() {
			at.finish()
		} else {
			user.tell(Fact{Kind: "unfinished", Name: action.Label})
		}
	})
}

// playAtStart plays an action such as first aid, whose effect comes first. Nobody bleeds to death just because it takes time.
func (a Use) playAtStart(g *game, action usable) {
	var begun []*attempt
	var times []gametime.Duration
	a.begin(g, action, func(at *attempt) {
		before := at.target.heldWounds()
		at.finish()
		at.held = lists.Without(at.target.heldWounds(), before...)
		begun, times = append(begun, at), append(times, at.time())
	})
	longest := slices.Max(times)
	pressing := slices.ContainsFunc(g.Characters, func(c *Character) bool {
		patient := slices.ContainsFunc(begun, func(at *attempt) bool { return at.target.ID == c.ID })
		return (!c.Monster || c.Spared || patient) && len(g.dangersTo(c, longest)) > 0
	})
	if !a.Meanwhile && !a.ByPlayer && g.Fight == nil && (!pressing || longest <= g.Book.RoundLength) {
		Pass{Time: longest, Keep: true, Anyway: true}.play(g)
		// Nobody expects hits back from the minutes that first aid takes.
		g.each(g.everyone(), func(s *sheet) { s.ledger.forgetShortfalls(NoRule) })
		return
	}
	for i, at := range begun {
		at.startTask(times[i])
	}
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
			at := action.attempt(user, target, a.Terms)
			attempts = append(attempts, &at)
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
