package recoup

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/ui/site"
)

// Publish writes a ruleset as a static site, as the command "rules publish" does, and
// gives the names of its files. The ruleset is a built-in name or a house-rule file, and
// the options are such as "power_level=epic". The folder is made if need be. If it holds
// a file of one of those names that an earlier Publish did not write, nothing is written.
func Publish(ctx context.Context, folder, name string, options ...string) ([]string, error) {
	line, err := command.ParseWords(append([]string{"adopt", name}, options...))
	if err != nil {
		return nil, public(err)
	}
	settings, err := line.Settings(options)
	if err != nil {
		return nil, public(err)
	}
	book, err := ruleset.Load(name, settings, workingFolder.FindRules)
	if err != nil {
		return nil, public(err)
	}
	site, err := site.Publish(ctx, book, folder)
	if err != nil {
		return nil, public(err)
	}
	return site.Names(), nil
}
