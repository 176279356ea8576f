package command

import (
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/rules"
)

var ruleVerbs = []*Verb{
	{
		Name: "rules", Summary: "List the built-in rulesets", Example: "rules",
	},
	{
		Name: "option", Args: "OPTION=VALUE...", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotOption},
		Summary: "Change an option from now on", Example: "option power_level=heroic",
		build: func(b *binder) engine.Action {
			book, err := b.state.Book.With(b.settings(b.Args))
			b.fail(err)
			return engine.Adopt{Book: book}
		},
	},
	{
		Name: "adopt", Args: "RULESET [OPTION=VALUE...]", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotRuleset, SlotOption},
		Summary: "Play by other rules from now on", Example: "adopt rmu@core",
		Details: "The past stays as played. Options of the same name keep their values. Refused if a character would lack a stat or lose a pool.",
		build: func(b *binder) engine.Action {
			settings := b.settings(b.Args[1:])
			book, err := rules.Load(b.Args[0], nil, b.finder)
			if err == nil {
				book, err = book.Inherit(b.state.Book, settings)
			}
			b.fail(err)
			return engine.Adopt{Book: book}
		},
	},
	markVerb("mark", "Give a condition that the ruleset declares", true),
	markVerb("unmark", "Take a condition away", false),
}

func markVerb(name, summary string, marked bool) *Verb {
	return &Verb{
		Name: name, Args: "WHO CONDITION", Least: 2, Most: 2, Changes: true, Slots: []Slot{SlotWho, SlotCondition},
		Summary: summary, Example: name + " party inn",
		build: func(b *binder) engine.Action { return engine.Mark{Who: b.who(), Condition: b.Args[1], Marked: marked} },
	}
}
