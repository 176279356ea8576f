package console

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/publish"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// Site makes what rules publish writes. With no name, that is the campaign's house rules as
// their file now stands, or the built-in rules that it plays; either way with the table's options.
func Site(ctx context.Context, request Request, named NamedRules) (publish.Site, error) {
	s := request.library(ctx)
	switch {
	case !isOurs(named.Name):
		s.ours = nil
	case s.ours == nil && refusal.From(s.absent).Code == refusal.NotFound:
		return nil, refusal.New(refusal.NotFound,
			"there is no campaign here, so name the rules to publish, as in: rules publish site house.toml")
	case s.ours != nil && named.Name == "" && s.ours.Text[0].Builtin:
		named.Name = "@" + s.ours.Text[0].Version
		if s.ours.Text[0].Version == "" {
			named.Name = s.ours.Text[0].Name
		}
	case named.Name == "":
		named.Name = files.Latest
	}
	book, err := s.open(named)
	if err == nil && s.ours != nil {
		// What the table left at a default is no choice of its own, and must not hide a newer one.
		book, err = book.With(append(book.NewDefaults(s.ours), named.Settings...))
	}
	if err != nil {
		return nil, err
	}
	return publish.New(ctx, book)
}
