package campaign

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// Identity tells a campaign from any other, whatever its file is called.
type Identity = sqlite.Identity

// Identity changes if another campaign takes the file's place.
func (c *Campaign) Identity(ctx context.Context) (Identity, error) { return c.store.Identity(ctx) }

// CopyInto is Backup for an empty file that the caller has made.
func (c *Campaign) CopyInto(ctx context.Context, scratch string) error {
	return c.store.CopyInto(ctx, scratch)
}

// Position says which campaign a file holds, and how far it has been played.
type Position struct {
	Identity Identity
	Entries  int64
	// Played is the real time of the last entry.
	Played time.Time
	// Links are those that work.
	Links []TokenHash
	// OlderFormat is true of a file whose Recoup kept no list of revoked links.
	OlderFormat bool
	// last is the last entry's record. It holds the exact time, so two copies that were played apart never share one.
	last json.RawMessage
}

// Position does not read the game's state, and so is quick.
func (c *Campaign) Position(ctx context.Context) (at Position, err error) {
	err = c.store.View(ctx, func(tx *sqlite.Tx) error {
		row := tx.Entry(tx.Head().Last)
		var last struct{ Given time.Time }
		if json.Unmarshal(row.Record, &last) != nil {
			return errMalformed
		}
		at = Position{Identity: tx.Identity(), Entries: row.Number, Played: last.Given.Local(), OlderFormat: tx.Older(), last: row.Record}
		at.Links = lists.Map(tx.Invitations(), func(link sqlite.Invitation) TokenHash { return TokenHash(link.Hash) })
		return nil
	})
	return at, c.explain(err)
}

// Includes reports whether this campaign's log has all that another file's has, so that nothing would be lost with that file.
func (c *Campaign) Includes(ctx context.Context, other Position) (bool, error) {
	return sqlite.Get(ctx, c.store, func(tx *sqlite.Tx) bool {
		for row := range tx.Entries("", other.Entries+1) {
			return row.Number == other.Entries && slices.Equal(row.Record, other.last)
		}
		return false
	})
}

// MakeSeparate checks a copy, and makes it a campaign of its own with a new identity. Of its links, only those given stay.
func (c *Campaign) MakeSeparate(ctx context.Context, links []TokenHash) error {
	if err := c.store.CheckWhole(ctx); err != nil {
		return err
	}
	return c.store.Update(ctx, c.reading(func(r *Reading) error {
		r.tx.CheckPlain()
		r.tx.MakeSeparate()
		r.tx.KeepInvitations(func(link sqlite.Invitation) bool { return slices.Contains(links, TokenHash(link.Hash)) })
		return nil
	}))
}

// BackupFolder gives the folder of daily backups and revoked links for a campaign's file.
func BackupFolder(file string) string { return sqlite.BackupFolder(file) }

// IsRevoked reports whether a token is on the list of revoked links in a file's BackupFolder.
func IsRevoked(file string, hash TokenHash) (bool, error) { return sqlite.Revoked(file, string(hash)) }

// Replace gives the campaign at a path the contents of the file at from, and reports whether it kept what was there at aside.
func Replace(ctx context.Context, path, from, aside string) (keptAside bool, err error) {
	return sqlite.Replace(ctx, path, from, aside)
}
