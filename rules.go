package recoup

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/rules/builtin"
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
