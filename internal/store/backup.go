package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// Backup writes a consistent copy to a file that must not exist yet.
func (s *Store) Backup(ctx context.Context, path string) error {
	if ending := companionEnding.FindString(path); ending != "" {
		return refusal.New(refusal.Invalid, "a file whose name ends in %s may be deleted by the campaign beside it: choose another name",
			ending)
	}
	done, err := s.turn(ctx)
	if err != nil {
		return err
	}
	defer done()
	return s.copyTo(ctx, s.db, path)
}

// companionEnding is what SQLite adds to a database's name for files of its own.
var companionEnding = regexp.MustCompile(`(?i)-(journal|wal|shm)$`)

func (s *Store) copyTo(ctx context.Context, from *sql.DB, path string) error {
	return files.Publish(path, func(draft string) error {
		if err := checkNoJournal(path); err != nil {
			return err
		}
		// SQLite would read a relative name that starts with "file:" as an address.
		draft, err := filepath.Abs(draft)
		if err != nil {
			return err
		}
		defer os.Remove(draft + journalEnding)
		// Cancelling would drop the connection, as in transact.
		_, err = from.ExecContext(context.WithoutCancel(ctx), "VACUUM INTO ?", draft)
		switch {
		case isDiskFault(err):
			return diskFault(path)
		case err != nil:
			return s.explain(err)
		}
		return syncFile(draft, path)
	})
}

func syncFile(draft, path string) error {
	file, err := os.OpenFile(draft, os.O_WRONLY, 0)
	if err == nil {
		err = errors.Join(file.Sync(), file.Close())
	}
	if err != nil {
		return files.Refuse("write", path, err)
	}
	return nil
}

const journalEnding = "-journal"

// checkNoJournal refuses a path whose earlier campaign was cut off in a write and
// then moved or deleted: SQLite would put that one's old pages into the new file.
func checkNoJournal(path string) error {
	journal, err := os.Open(path + journalEnding)
	if err != nil {
		return nil
	}
	defer journal.Close()
	// A journal that starts with a zero was never in force.
	var first [1]byte
	_, _ = journal.Read(first[:])
	if first[0] == 0 {
		return nil
	}
	return refusal.New(refusal.Conflict,
		"%q belongs to a campaign that had this name: "+
			"if you moved that campaign, move and rename this with it; else delete it", journal.Name())
}
