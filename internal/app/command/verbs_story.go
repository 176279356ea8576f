package command

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var storyVerbs = []*Verb{
	{
		Name: "note", Args: "TEXT", Least: 1, Most: Unbounded, Changes: true, News: view.StoryNote, Says: "A note", prose: true,
		Flags:   []Flag{{Name: "secret", Summary: "keep it from the players, and out of the recap"}},
		Summary: "Put a line in the log", Example: `note "The ferryman knows Brann's name"`,
		Details: "In a terminal, put the text in quotes, or the shell may drop everything from a # onwards, including --secret.",
		build: func(b *binder) engine.Action {
			text := strings.Join(strings.Fields(strings.Join(b.Args, " ")), " ")
			if text == "" {
				fail(b.Verb.Misused("the note is empty"))
			}
			return engine.Remark{Text: text}
		},
	},
	{
		Name: "memo", Args: "WHO TEXT|none", Least: 2, Most: Unbounded, Changes: true, Slots: whoThenText, Says: "A note on $1",
		prose:   true,
		Summary: "Keep the GM's own note on a character", Example: `memo Brann "Owes the ferryman 12 silver"`,
		Details: "It replaces the last one. status WHO shows it, and no player ever sees it.",
		build: func(b *binder) engine.Action {
			note := engine.SetNote{Who: b.who(), Text: strings.Join(strings.Fields(strings.Join(b.Args[1:], " ")), " ")}
			if strings.EqualFold(note.Text, ruleset.None) {
				note.Text = ""
			}
			return note
		},
	},
	{
		Name: "evening", Args: "[TITLE]", Most: Unbounded, Changes: true, News: view.EveningStart, Says: "A new evening", prose: true,
		Summary: "Mark the start of an evening's play", Example: `evening "The ford"`,
		Details: "log --recap tells what has happened since.",
		build: func(b *binder) engine.Action {
			if title := strings.TrimSpace(strings.Join(b.Args, " ")); title != "" {
				return engine.Remark{Text: "An evening begins: " + title}
			}
			return engine.Remark{Text: "An evening begins."}
		},
	},
	{
		Name: "date", Args: "DATE|none", Least: 1, Most: Unbounded, Changes: true, Says: "The date is set",
		Summary: "Say what today is", Example: "date 14 March 1492",
		Details: "It is in the ruleset's calendar, which a house rule can give, or else the ordinary one.",
		build: func(b *binder) engine.Action {
			if len(b.Args) == 1 && b.Word(0) == ruleset.None {
				return engine.SetDate{}
			}
			return engine.SetDate{Text: cmp.Or(strings.Join(b.Args, " "), " ")}
		},
	},
}
