package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"os"

	"modernc.org/sqlite"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// Replace gives the campaign at a path the contents of the file at from. What was there goes to aside, which must not exist yet.
// It reports whether there was anything to put aside.
func Replace(ctx context.Context, path, from, aside string) (keptAside bool, err error) {
	if files.Exists(path) {
		if err = replaceContents(ctx, path, from, aside); !usererror.IsDamage(err) {
			return err == nil, err
		}
	}
	source, err := Open(ctx, from)
	if err != nil {
		return false, err
	}
	defer source.Close()
	// SQLite cannot copy a damaged file, so it is moved. Its journal is part of it.
	for _, move := range [][2]string{{journalOf(path), aside + journalEnding}, {path, aside}} {
		if !files.Exists(move[0]) {
			continue
		}
		if err := os.Rename(move[0], move[1]); err != nil {
			return false, files.Refuse("move", move[0], err)
		}
	}
	return files.Exists(aside), source.Backup(ctx, path)
}

// replaceContents is one transaction on the campaign's own file, and not a rename, so it is safe beside a server and other writers.
func replaceContents(ctx context.Context, path, from, aside string) error {
	s, err := Open(ctx, path)
	if err != nil {
		return err
	}
	defer s.Close()
	// In this mode the lock outlasts the transaction, so no command can fall between the copy and the replacement.
	if _, err := s.db.ExecContext(ctx, "BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT"); err != nil {
		return s.explain(err)
	}
	if err := s.copyTo(ctx, s.db, aside); err != nil {
		return err
	}
	if err := overwrite(context.WithoutCancel(ctx), s.db, from); err != nil {
		return errors.Join(s.explain(err), os.Remove(aside))
	}
	return nil
}

// overwrite uses SQLite's online backup API, backwards.
func overwrite(ctx context.Context, db *sql.DB, from string) error {
	source, err := addressOf(from, "ro")
	if err != nil {
		return err
	}
	connection, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer connection.Close()
	return connection.Raw(func(driver any) error {
		restore, err := driver.(interface {
			NewRestore(string) (*sqlite.Backup, error)
		}).NewRestore(source)
		if err != nil {
			return err
		}
		const allPages = -1
		_, err = restore.Step(allPages)
		return cmp.Or(err, restore.Finish())
	})
}
