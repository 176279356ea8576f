package sqlite

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

const journalEnding = "-journal"

// journalOf follows a symbolic link, as SQLite does.
func journalOf(path string) string {
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
	}
	return path + journalEnding
}

// hasJournal is true during a write, and after a crash in one. A journal that starts with a zero was never in force.
func hasJournal(path string) bool { return fourBytesAt(journalOf(path), 0)[0] != 0 }

// fourBytesAt gives zeros for what cannot be read.
func fourBytesAt(path string, offset int64) []byte {
	found := make([]byte, 4)
	if file, err := os.Open(path); err == nil {
		_, _ = file.ReadAt(found, offset)
		_ = file.Close()
	}
	return found
}

// checkNoJournal refuses a path whose earlier campaign was cut off in a write and
// then moved or deleted: SQLite would put that one's old pages into the new file.
func checkNoJournal(path string) error {
	if !hasJournal(path) {
		return nil
	}
	return usererror.New(usererror.Conflict,
		"%q belongs to a campaign that had this name: "+
			"if you moved that campaign, move and rename this with it; else delete it", journalOf(path))
}

// awaitsRollback tells a crash's journal from a running writer's: only the first stops a connection that may not write.
func awaitsRollback(ctx context.Context, path string) bool {
	if !hasJournal(path) {
		return false
	}
	db, err := connect(path, "ro")
	if err != nil {
		return false
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, "SELECT count(*) FROM sqlite_schema")
	fault, ok := errors.AsType[*sqlite.Error](err)
	return ok && fault.Code() == sqlite3.SQLITE_READONLY_ROLLBACK
}

// journalTrial keeps this process's other stores off a file while it is copied, since closing a file drops all the process's locks on it.
var journalTrial sync.Mutex

// checkLeftoverJournal tries a crash's journal on a copy first. SQLite would apply it to whatever file now has the name,
// and so damage a backup that was copied over the campaign.
func (s *Store) checkLeftoverJournal(ctx context.Context) error {
	if !hasJournal(s.path) {
		return nil
	}
	journalTrial.Lock()
	defer journalTrial.Unlock()
	if !awaitsRollback(ctx, s.path) {
		return nil
	}
	var fits bool
	err := files.WithScratch(filepath.Dir(s.path), func(trial string) (err error) {
		defer os.Remove(trial + journalEnding)
		if err := errors.Join(copyBytes(journalOf(s.path), trial+journalEnding), copyBytes(s.path, trial)); err != nil {
			return files.Refuse("check", journalOf(s.path), err)
		}
		fits = rollsBackWhole(ctx, trial)
		return nil
	})
	// Another process may have used the journal meanwhile, and then the trial says nothing.
	if fits || !awaitsRollback(ctx, s.path) {
		return nil
	}
	if err != nil {
		return err
	}
	return damage(s.path, fmt.Sprintf("does not match %q, which a crash left behind", journalOf(s.path)),
		"if you copied a backup over the campaign, delete that journal; "+
			"otherwise use recoup restore BACKUP")
}

func copyBytes(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

func rollsBackWhole(ctx context.Context, path string) bool {
	before := commitsOf(path)
	db, err := connect(path, "rw")
	if err != nil {
		return false
	}
	whole := isWhole(ctx, db)
	_ = db.Close()
	// Pages from two files can add up to a sound database, but a file's own journal takes back one commit at most.
	return whole && before-commitsOf(path) <= 1
}

// commitsOf reads the "file change counter" in SQLite's header.
func commitsOf(path string) uint32 {
	const offset = 24
	return binary.BigEndian.Uint32(fourBytesAt(path, offset))
}

func isWhole(ctx context.Context, db *sql.DB) bool {
	var verdict string
	return db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict) == nil && verdict == "ok"
}
