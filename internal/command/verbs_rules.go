package command

import (
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/rules"
)

var ruleVerbs = []*Verb{
	{
		Name: "rules", Kind: Ponders, Players: true, Args: "[show|log|diff|new|check] [RULESET [OPTION=VALUE...]]...", Most: Unbounded, Slots: []Slot{SlotWord, SlotRuleset},
		Flags: []Flag{
			{Name: "markdown", Summary: "with show, write Markdown"},
			{Name: "topic", Value: "TOPIC", Summary: "with log, only the decisions on this topic"},
			{Name: "status", Value: "STATUS", Summary: "with log, only those proposed, accepted or rejected"},
			{Name: "since", Value: "VERSION", Summary: `with log, only those after this version; "ours" is the one that the campaign plays`},
			{Name: "extends", Value: "RULESET", Slot: SlotRuleset, Summary: "with new, the rules to build on (the campaign's if left out)"},
		},
		Summary: "List the rulesets, read or compare them, and write house rules", Example: "rules diff rmu@draft-2 rmu@draft-3",
		Details: "Alone, it lists the built-in rulesets. `rules show [RULESET]` (or just `rules RULESET`) is a one-page reference and `rules log [RULESET]` the decisions behind it; both are of the campaign's rules unless you name others. " +
			"`rules diff [A] B` tells how B plays differently from A, or from the campaign's rules, and what that means for the party. " +
			"`rules new FILE` starts a house-rule file, and `rules check FILE` lists every problem in one.",
	},
	{
		Name: "option", Kind: Adopts, Says: "The table changes $1+",
		Args: "OPTION=VALUE...", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotOption},
		Summary: "Change an option from now on", Example: "option power_level=heroic",
		build: func(b *binder) engine.Action {
			book, err := b.state.Book.With(b.settings(b.Args))
			b.fail(err)
			return engine.Adopt{Book: book}
		},
	},
	{
		Name: "adopt", Kind: Adopts, Says: "The table takes up $1",
		Args: "RULESET [OPTION=VALUE...]", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotRuleset, SlotOption},
		Summary: "Play by other rules from now on", Example: "adopt rmu@core",
		Details: "The past stays as played. Options of the same name keep their values. Refused if a character would lack a stat or lose a pool. " +
			"RULESET may be `latest`, for the campaign's own ruleset or file as it now stands, or `+PROPOSAL`, to try one on top of the present rules. " +
			"It lists what changes, so --dry-run is a preview.",
		build: func(b *binder) engine.Action {
			book, err := OpenRules(b.Args[0], b.settings(b.Args[1:]), b.state.Book, b.Rules)
			b.fail(err)
			return engine.Adopt{Book: book}
		},
	},
}

// OpenRules finds rules as a campaign would adopt them. ours is nil outside one.
// A name that is only @VERSION or +PROPOSAL, or empty, means the campaign's own copy.
func OpenRules(name string, settings []rules.Setting, ours *rules.Book, finder rules.Finder) (book *rules.Book, err error) {
	if ours == nil {
		return rules.Load(name, settings, finder)
	}
	switch wanted := rules.ParseReference(name); {
	case name == "":
		book = ours
	case wanted.Name == "":
		book, err = ours.Text.At(wanted).OpenStrictly(nil)
	default:
		book, err = rules.Load(name, nil, finder)
	}
	if err != nil {
		return nil, err
	}
	return book.Inherit(ours, settings)
}
