// Package rulesets holds the built-in ruleset files.
package rulesets

import (
	"embed"
	"strings"

	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

//go:embed *.toml
var files embed.FS

// Names lists the rulesets that a table can play, oldest edition first. The
// other embedded files are what these have in common.
var Names = []string{
	"rm2", "rm2-companion", "rmss", "rmss-book",
	"rmu@draft-1", "rmu@draft-2", "rmu@draft-3", "rmu@core", "dicemob", "5e@2014", "5e@2024",
}

// Find is the rules.Finder that knows only the built-in files.
func Find(name string, _ rules.File) (rules.File, error) {
	lower := strings.ToLower(name)
	text, err := files.ReadFile(lower + ".toml")
	if err != nil {
		return rules.File{}, refusal.Unknown("built-in ruleset", name, append([]string{"rmu", "5e"}, Names...))
	}
	return rules.File{Name: lower, Builtin: true, Text: string(text)}, nil
}

// All opens every built-in ruleset with its default options.
func All() ([]*rules.Book, error) {
	books := make([]*rules.Book, len(Names))
	for i, name := range Names {
		var err error
		if books[i], err = rules.Load(name, nil, Find); err != nil {
			return nil, err
		}
	}
	return books, nil
}
