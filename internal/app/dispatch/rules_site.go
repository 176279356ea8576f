package dispatch

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/ui/site"
)

// Site makes what rules publish writes. With no name, that is the campaign's house rules as
// their file now stands, or the built-in rules that it plays; either way with the table's options.
func Site(ctx context.Context, request Request, named NamedRules) (site.Site, error) {
	s := request.library(ctx)
	switch {
	case !isOurs(named.Name):
		s.ours = nil
	case s.ours == nil && usererror.From(s.absent).Code == usererror.NotFound:
		return nil, usererror.New(usererror.NotFound,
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
	return site.New(ctx, book)
}
