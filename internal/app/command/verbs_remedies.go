package command

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var remedyVerbs = []*Verb{
	{
		Name: "use", Args: "WHO ACTION [CHOICE] [AMOUNT]", Least: 2, Most: 4, Changes: true, Slots: []Slot{SlotWho, SlotUsable, SlotText},
		Flags: []Flag{
			{Name: "on", Value: "WHO", Slot: SlotWho, Summary: "someone else to use it on"},
			{Name: "injury", Value: "NAME", Slot: SlotAilment, Summary: "the injury to use it on (the worst that is waiting, if left out)"},
			{Name: "wound", Value: "NAME", Slot: SlotWound, Summary: "the bleeding wound to use it on (the worst, if left out)"},
			rolledFlag, modifierFlag,
			{Name: "for", Value: "DURATION", Slot: SlotDuration, Summary: "how long its effect lasts, if the action asks"},
			{Name: "passed", Summary: "the check succeeded, whatever the dice"},
			{Name: "failed", Summary: "the check failed"},
			{Name: "meanwhile", Summary: "start it without moving the clock; it finishes as time passes"},
			anywayFlag,
		},
		Players: true, Says: "$1 uses $2",
		Summary: "Use a remedy or an action of the ruleset, or make a roll that is owed", Example: "use Aria redleaf --on Brann --rolled 9",
		Details: "rules show lists the ruleset's actions, and remedy the table's own. A helper with no dose uses the patient's. " +
			"Someone who is busy with an action can start no other that takes time, and damage breaks it off. " +
			"A player's action never moves the clock.",
		build: buildUse,
	},
	{
		Name: "dismiss", Args: "WHO [ROLL]", Least: 1, Most: 2, Changes: true, Slots: []Slot{SlotWho, SlotOwed},
		Says:    "$1 need not roll",
		Summary: "Drop a roll that is owed, or all of them", Example: "dismiss party",
		build: func(b *binder) engine.Action { return engine.Dismiss{Who: b.who(), Name: strings.Join(b.Args[1:], "")} },
	},
	{
		Name: "stop", Args: "WHO", Least: 1, Most: 1, Changes: true, Slots: []Slot{SlotWho}, Players: true,
		Says:    "$1 stops",
		Summary: "Break off an action that is under way", Example: "stop Aria",
		build: func(b *binder) engine.Action { return engine.Stop{Who: b.who()} },
	},
	{
		Name: "remedy", Args: "[NAME EFFECT=VALUE...|NAME none]", Most: Unbounded, Changes: true, Slots: []Slot{SlotRemedy, SlotText},
		lists: isBare, Says: "The remedy $1 is made",
		saysInstead: byWord(1, map[string]string{ruleset.None: "The remedy $1 is removed"}),
		Summary:     "Make the table's own herb, potion or spell, or list them", Example: "remedy redleaf heal=2d6 stanch=4",
		Details: "The effects are heal, pool, rounds, natural, stanch, unstun, treats, up_to, days, days_as, care, mark, raises, for, " +
			"and a condition to lower, as in fatigue=30. One with a cost is a spell, paid from the usual pool unless from names another; " +
			"any other takes a dose.",
		build: buildRemedy,
	},
	{
		Name: "give", Args: "WHO REMEDY [N|none]", Least: 2, Most: 3, Changes: true, Slots: []Slot{SlotWho, SlotRemedy, SlotText},
		Says: "$1 is given $3 of $2", saysInstead: byWord(2, map[string]string{"": "$1 is given $2", ruleset.None: "$1 loses $2"}),
		Summary: "Hand out doses, or teach a spell", Example: "give Aria redleaf 3",
		Details: "With no number it is one dose, or the spell. A minus takes doses back, and none takes the spell or every dose away. " +
			"A player sees and uses only what their character has been given; the GM can cast any spell for anyone.",
		build: func(b *binder) engine.Action {
			give := engine.Give{Who: b.who(), Remedy: b.Args[1], None: b.Word(2) == ruleset.None}
			if len(b.Args) > 2 && !give.None {
				give.Count = new(must(dice.Parse(b.Args[2])))
			}
			return give
		},
	},
}

func buildUse(b *binder) engine.Action {
	use := engine.Use{Who: b.who(), Name: b.Args[1], Terms: b.terms(), Meanwhile: b.Has("meanwhile"), Anyway: b.Has("anyway")}
	if on, given := b.Flag("on"); given {
		use.On = b.others([]string{on})
	}
	if text, given := b.Flag("for"); given {
		if use.For = b.duration(text); use.For == 0 {
			fail(usererror.New(usererror.Invalid, "it must last some time: give at least 1s, or no length at all"))
		}
	}
	if use.About = cmp.Or(b.Value("injury"), b.Value("wound")); b.Has("injury") && b.Has("wound") {
		fail(b.Verb.clash("name an injury or a wound, not both", "--injury", "--wound"))
	}
	if use.ByPlayer = b.player != nil; use.ByPlayer {
		check(b.player.mayUse(use.Name))
	}
	rest, action := b.Args[2:], b.state.Book.ActionCalled(use.Name)
	if action != nil && action.Choice != nil && b.state.Remedy(use.Name) == nil && len(rest) > 0 {
		// A plain number is the amount, unless it is a choice or there is no amount to give.
		_, notNumber := exact.Parse(rest[0])
		if len(rest) > 1 || notNumber != nil || !action.TakesAmount() || action.Choice.ChoiceCalled(rest[0]) >= 0 {
			use.Choice, rest = must(action.Choice.Read(rest[0])), rest[1:]
		}
	}
	if len(rest) > 1 {
		fail(b.Verb.Misused("%s is one word too many (a name with spaces goes in double quotes)", usererror.Quote(rest[1])))
	} else if len(rest) == 1 {
		use.Amount = new(b.amount(rest[0]))
	}
	return use
}

// mayUse keeps from one who is down what the rules allow only so that the GM can speak for a helper, such as a potion.
func (p *player) mayUse(name string) error {
	switch action := p.table.Book.ActionCalled(name); {
	case action == nil || p.table.AsKnownTo(p.Character).Remedy(name) != nil:
	case !action.Players:
		return OnlyGM(action.Label)
	case p.State != engine.OK && action.Target != ruleset.OnSelf:
		return usererror.New(usererror.Forbidden, "%s is %s, and cannot use %s: a companion or the GM can", p.Name, p.State, action.Label)
	}
	return nil
}

func buildRemedy(b *binder) engine.Action {
	if len(b.Args) == 2 && b.Word(1) == ruleset.None {
		return engine.Withdraw{Name: b.Args[0]}
	}
	if len(b.Args) < 2 || strings.Contains(b.Args[0], "=") {
		fail(b.Verb.Misused("a remedy needs a name, and what it does"))
	}
	return engine.Prescribe{Remedy: must(b.state.ReadRemedy(b.Args[0], b.settings(b.Args[1:])))}
}
