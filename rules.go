package recoup

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/ui/site"
)

// Rules is what a campaign plays by.
type Rules struct {
	// ID is such as "rmu@draft-3", or the name that a house-rule file gives itself.
	ID      string
	Name    string
	Options []Option
	// Reference is the rules in plain sentences, as the command "rules show" prints them.
	Reference string
}

// Option is one of a ruleset's choices, as it is now set.
type Option struct {
	Name  string
	Value string
}

// Rules reads the campaign's own copy of its rules.
func (c *Campaign) Rules(ctx context.Context) (Rules, error) {
	state, err := c.campaign.State(ctx)
	if err != nil {
		return Rules{}, public(err)
	}
	reference, err := c.Run(ctx, "rules show")
	if err != nil {
		return Rules{}, err
	}
	rules := Rules{ID: state.Book.ID, Name: state.Book.Name, Reference: reference.Text}
	for _, setting := range state.Book.Settings {
		rules.Options = append(rules.Options, Option(setting))
	}
	return rules, nil
}

// Rulesets lists the names of the built-in rulesets.
func Rulesets() []string { return slices.Clone(builtin.Names) }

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
