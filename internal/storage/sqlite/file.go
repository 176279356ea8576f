package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// inTurn waits for the one connection, in order of arrival, and first makes sure that it is still to the file at the store's path.
func (s *Store) inTurn(ctx context.Context, work func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case s.queue <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-s.queue }()
	if err := s.reopenIfTouched(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	return work()
}

// reopenIfTouched is needed because SQLite trusts its cache while the file's count of writes is the same,
// which is also true of a backup with as many writes that was copied over it.
func (s *Store) reopenIfTouched(ctx context.Context) error {
	if s.path == "" || s.closed {
		return nil
	}
	now, err := os.Stat(s.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return s.moved()
	case err != nil:
		return files.Refuse("read", s.path, err)
	case files.Unchanged(s.seen, now):
		return nil
	}
	if s.db != nil {
		_ = s.db.Close()
	}
	mode := "rw"
	// An administrator could write regardless, but the mark says that nobody should.
	if now.Mode().Perm()&0o222 == 0 {
		mode = "ro"
	}
	s.seen = nil
	if err := s.checkLeftoverJournal(ctx); err != nil {
		return err
	}
	if s.db, err = connect(s.path, mode); err != nil {
		return err
	}
	s.changes++
	if err = s.run(ctx, true, s.checkFile); err == nil {
		s.seen = now
	}
	return err
}

func (s *Store) checkFile(tx *Tx) error {
	var application, format, size int64
	tx.query(`SELECT application_id, user_version, page_count * page_size
		FROM pragma_application_id, pragma_user_version, pragma_page_count, pragma_page_size`).one(&application, &format, &size)
	info, err := os.Stat(s.path)
	switch {
	case err != nil:
		return files.Refuse("read", s.path, err)
	case info.Size() == 0:
		return damage(s.path, "is empty, and not a Recoup campaign",
			"if it is still being copied or synced, wait; else use a backup, or delete it")
	case application != applicationID || format < 1:
		return notCampaign(s.path)
	case format > Format:
		return s.tooNew(format)
	// SQLite would read the missing end of a last page as zeros.
	case info.Size() < size:
		return s.Damaged()
	}
	s.format, tx.format = format, format
	s.identity = tx.Identity()
	return nil
}

// CheckWhole reads every page of the file.
func (s *Store) CheckWhole(ctx context.Context) error {
	return s.inTurn(ctx, func() error {
		if !isWhole(context.WithoutCancel(ctx), s.db) {
			return s.Damaged()
		}
		return nil
	})
}

// CheckPlain refuses a file with triggers or views. Recoup makes none, and they could undo or disguise what it writes.
func (t *Tx) CheckPlain() {
	if t.query("SELECT type FROM sqlite_schema WHERE lower(type) NOT IN ('table', 'index')").first(new(string)) {
		t.fail(notCampaign(t.store.path))
	}
}

// Version differs from an earlier one if anything was committed in between, by any process.
func (s *Store) Version(ctx context.Context) (version int64, err error) {
	ctx = context.WithoutCancel(ctx)
	err = s.inTurn(ctx, func() error {
		// A file system with a coarse clock may not show another's write.
		var dataVersion int64
		err := s.db.QueryRowContext(ctx, "PRAGMA data_version").Scan(&dataVersion)
		if dataVersion != s.dataVersion {
			s.dataVersion = dataVersion
			s.changes++
		}
		version = s.changes
		return s.explain(err)
	})
	return version, err
}
