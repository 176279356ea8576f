package command

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

var rulesForms = []Form{
	{word: "show", args: "[RULESET] [OPTION=VALUE...]", most: 1, settings: true, flags: []string{"markdown"}},
	{word: "log", args: "[RULESET]", most: 1, flags: []string{"topic", "status", "since"}},
	{word: "diff", args: "[A [OPTION=VALUE...]] B [OPTION=VALUE...]", most: 2, settings: true},
	{word: "keep", writes: true},
	{word: "new", args: "FILE", first: "file", most: 1, flags: []string{"extends"}},
	{word: "check", args: "FILE", first: "file", most: 1},
	{word: "publish", args: "FOLDER [RULESET] [OPTION=VALUE...]", first: "folder", most: 2, settings: true},
	{
		word: "propose", args: "ID [FILE] [KEY=VALUE...]", first: "id", most: 2, settings: true,
		flags: []string{"summary", "topic", "reason", "link", "date"}, needs: "summary",
	},
	{word: "accept", args: "ID [FILE]", first: "id", most: 2, flags: []string{"into", "reason", "link", "date"}, needs: "into"},
	{word: "reject", args: "ID [FILE]", first: "id", most: 2, flags: []string{"reason", "link", "date"}},
}

// showIfARuleset tells "rules rmu", which means "rules show rmu", from a mistyped word.
func showIfARuleset(l Line) string {
	word := l.Word(0)
	if _, err := builtin.Find(word, ruleset.File{}); err == nil || word == adoption.Latest || strings.ContainsAny(word, `./\@+`) {
		return "show"
	}
	return ""
}

var ruleVerbs = []*Verb{
	{
		Name: "rules", Slow: true, Players: true, Forms: rulesForms, implied: showIfARuleset,
		Args: "[" + strings.Join(wordsOf(rulesForms), "|") + "] [RULESET [OPTION=VALUE...]]...",
		Most: Unbounded, Slots: []Slot{SlotWord, SlotRuleset},
		Flags: []Flag{
			{Name: "markdown", Summary: "with show, write Markdown"},
			{Name: "topic", Value: "TOPIC", Summary: "with log, only the decisions on this topic; with propose, its topic"},
			{Name: "status", Value: "STATUS", Summary: "with log, only those proposed, accepted or rejected"},
			{
				Name: "since", Value: "VERSION",
				Summary: `with log, only those after this version; "ours" is the one that the campaign plays`,
			},
			{Name: "extends", Value: "RULESET", Slot: SlotRuleset, Summary: "with new, the rules to build on (the campaign's if left out)"},
			{Name: "summary", Value: "TEXT", Summary: "with propose, the proposal in a sentence"},
			{Name: "into", Value: "VERSION", Summary: "with accept, a new version, or the newest"},
			{Name: "reason", Value: "TEXT", Summary: "with propose, accept and reject, why"},
			{Name: "link", Value: "URL", Summary: "with propose, accept and reject, where it was discussed"},
			{Name: "date", Value: "DATE", Summary: "with propose, accept and reject, such as 2025-04-12 (today if left out)"},
		},
		Summary: "List the rulesets, read or compare them, and write and publish house rules",
		Example: "rules diff rmu@draft-2 rmu@draft-3",
		Details: "Alone, it lists the built-in rulesets. `rules show [RULESET]` (or just `rules RULESET`) is a one-page reference and " +
			"`rules log [RULESET]` the decisions behind it; both are of the campaign's rules unless you name others. `rules diff " +
			"[A] B` tells how B plays differently from A, or from the campaign's rules, and what that means for the party. " +
			"`rules keep` stays with the campaign's copy, and stops the note about corrections. `rules " +
			"new FILE` starts a house-rule file, and `rules check FILE` lists every problem in one. `rules publish FOLDER " +
			"[RULESET]` writes a web site of the rules and their history. `rules propose ID [FILE] [KEY=VALUE...]`, `rules accept " +
			"ID [FILE]` and `rules reject ID [FILE]` record a decision in a house-rule file, which is the campaign's if left out.",
	},
	{
		Name: "option", News: view.RulesChange, Says: "The table changes its options",
		Args: "OPTION=VALUE...", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotOption},
		Summary: "Change an option from now on", Example: "option power_level=heroic",
		build: func(b *binder) engine.Action { return engine.Adopt{Book: must(b.state.Book.With(b.settings(b.Args)))} },
	},
	{
		Name: "adopt", News: view.RulesChange, Says: "The table changes its rules", saysInstead: ifATrial,
		Args: "RULESET [OPTION=VALUE...]", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotRuleset, SlotOption},
		Summary: "Play by other rules from now on", Example: "adopt rmu@core",
		Details: "The past stays as played. Options that the table has changed keep their values, and the rest follow the new defaults. " +
			"Refused if a character would lack a stat or lose a pool. " +
			"RULESET may be `latest`, for the campaign's own ruleset or file as it now stands, or `+PROPOSAL`, to " +
			"try one on top of the present rules; `-PROPOSAL` ends that trial. It lists what changes, so --dry-run is a preview.",
		build: func(b *binder) engine.Action {
			return engine.Adopt{Book: must(files.Table(b.state.Book, b.files).Open(b.Args[0], b.settings(b.Args[1:])))}
		},
	},
}
