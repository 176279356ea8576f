package dispatch

import (
	"context"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// RulesToPublish opens the rules that rules publish makes a site of. With no name, that is the campaign's house rules as
// their file now stands, or the built-in rules that it plays; either way with the table's options.
func RulesToPublish(ctx context.Context, request Request, named command.Named) (*ruleset.Book, error) {
	s := request.library(ctx)
	switch {
	case !adoption.IsOurs(named.Name):
		s.Playing = nil
	case s.Playing == nil && usererror.From(s.absent).Code == usererror.NotFound:
		return nil, usererror.New(usererror.NotFound,
			"there is no campaign here, so name the rules to publish, as in: rules publish site house.toml")
	case s.Playing != nil && named.Name == "" && s.Playing.Text[0].Builtin:
		named.Name = "@" + s.Playing.Text[0].Version
		if s.Playing.Text[0].Version == "" {
			named.Name = s.Playing.Text[0].Name
		}
	case named.Name == "":
		named.Name = adoption.Latest
	}
	book, err := s.open(named)
	if err != nil || s.Playing == nil || book.Text[0].Builtin || book.Text[0].Path != "" {
		return book, err
	}
	// Publishing cannot store an id in a copy that only the campaign holds.
	c, err := request.Campaign()
	if err != nil {
		return nil, err
	}
	text := slices.Clone(book.Text)
	if text[0].Text, err = c.IdentifyRules(ctx, text[0]); err != nil {
		return nil, err
	}
	return text.Open(book.Settings)
}
