// Package builtin holds the built-in ruleset files.
package builtin

import (
	"embed"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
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
func Find(name string, _ ruleset.File) (ruleset.File, error) {
	lower := strings.ToLower(name)
	text, err := files.ReadFile(lower + ".toml")
	if err != nil {
		return ruleset.File{}, usererror.Unknown("built-in ruleset", name, append([]string{"rmu", "5e"}, Names...))
	}
	return ruleset.File{Name: lower, Builtin: true, Text: string(text)}, nil
}

// All opens every built-in ruleset with its default options.
func All() ([]*ruleset.Book, error) {
	books := make([]*ruleset.Book, len(Names))
	for i, name := range Names {
		var err error
		if books[i], err = ruleset.Load(name, nil, Find); err != nil {
			return nil, err
		}
	}
	return books, nil
}
