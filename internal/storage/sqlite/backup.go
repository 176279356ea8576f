package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// Backup writes a consistent copy to a file that must not exist yet.
func (s *Store) Backup(ctx context.Context, path string) error {
	if ending := companionEnding.FindString(path); ending != "" {
		return usererror.New(usererror.Invalid,
			"a file whose name ends in %s may be deleted by the campaign beside it: choose another name",
			ending)
	}
	return s.inTurn(ctx, func() error { return s.copyTo(ctx, s.db, path) })
}

// companionEnding is what SQLite adds to a database's name for files of its own.
var companionEnding = regexp.MustCompile(`(?i)-(journal|wal|shm)$`)

func (s *Store) copyTo(ctx context.Context, from *sql.DB, path string) error {
	return files.Publish(path, func(draft string) error {
		if err := checkNoJournal(path); err != nil {
			return err
		}
		return s.fill(ctx, from, draft, path)
	})
}

// CopyInto is Backup for an empty file that the caller has made.
func (s *Store) CopyInto(ctx context.Context, scratch string) error {
	return s.inTurn(ctx, func() error { return s.fill(ctx, s.db, scratch, filepath.Dir(scratch)) })
}

// fill copies the campaign into an empty draft. An error names the path that the draft is meant for.
func (s *Store) fill(ctx context.Context, from *sql.DB, draft, path string) error {
	// SQLite would read a relative name that starts with "file:" as an address.
	draft, err := filepath.Abs(draft)
	if err != nil {
		return err
	}
	s.restrict(draft)
	defer os.Remove(draft + journalEnding)
	// Cancelling would drop the connection, as in transact.
	ctx = context.WithoutCancel(ctx)
	if _, err = from.ExecContext(ctx, "VACUUM INTO ?", draft); err == nil {
		err = s.dropRevoked(ctx, draft)
	}
	switch {
	case isDiskFault(err):
		return diskFault(path)
	case err != nil:
		return s.explain(err)
	}
	return syncFile(draft, path)
}

// restrict lets nobody read a copy who could not read the campaign. Its owner may always write to it.
func (s *Store) restrict(draft string) {
	if info, err := os.Stat(draft); err == nil && s.seen != nil {
		// Memory sticks have no modes.
		_ = os.Chmod(draft, info.Mode().Perm()&(s.seen.Mode().Perm()|0o600))
	}
}

// dropRevoked takes out the links that were revoked in another copy of the campaign, since this one may leave the folder.
func (s *Store) dropRevoked(ctx context.Context, draft string) error {
	copied := &Store{path: draft, revoked: s.revoked}
	var err error
	if copied.db, err = connect(draft, "rw"); err != nil {
		return err
	}
	defer copied.db.Close()
	return copied.run(ctx, false, func(tx *Tx) error {
		tx.KeepInvitations(func(Invitation) bool { return true })
		return nil
	})
}

func syncFile(draft, path string) error {
	file, err := os.OpenFile(draft, os.O_WRONLY, 0)
	if err == nil {
		err = errors.Join(file.Sync(), file.Close())
	}
	return files.Refuse("write", path, err)
}
