// Package store keeps a campaign in one SQLite file. It knows nothing of the game.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

const (
	// Format is the newest campaign format that this program reads.
	Format = 1
	// applicationID spells RCUP.
	applicationID = 0x52435550
	// A rollback journal, not WAL, because GMs copy and sync the one file. Writers take
	// the lock at once, since upgrading from a read lock fails without waiting.
	settings = "_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=synchronous(FULL)"
)

// Store is safe for concurrent use.
type Store struct {
	db *sql.DB
	// path is "" in memory.
	path    string
	commits atomic.Int64
}

func connect(path, mode string) (*Store, error) {
	source := ":memory:?" + settings
	if path != "" {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: "mode=" + mode + "&" + settings}
		source = address.String()
	}
	db, err := sql.Open("sqlite", source)
	if err != nil {
		return nil, err
	}
	// One connection queues this process's work without busy waits, and is what a database in memory needs.
	db.SetMaxOpenConns(1)
	return &Store{db: db, path: path}, nil
}

// Open never creates or changes a file.
func Open(ctx context.Context, path string) (*Store, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, refusal.New(refusal.NotFound, "there is no campaign at %q: start one with recoup new RULESET, or name yours with --file", path)
	case err != nil:
		return nil, files.Refuse("read", path, err)
	case !info.Mode().IsRegular():
		return nil, notCampaign(path)
	}
	mode := "rw"
	// An administrator could write regardless, but the mark says that nobody should.
	if info.Mode().Perm()&0o222 == 0 {
		mode = "ro"
	}
	s, err := connect(path, mode)
	if err != nil {
		return nil, err
	}
	if err := s.View(ctx, s.checkFile); err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Store) checkFile(tx *Tx) error {
	var application, format, size int64
	err := tx.row(`SELECT application_id, user_version, page_count * page_size
		FROM pragma_application_id, pragma_user_version, pragma_page_count, pragma_page_size`).Scan(&application, &format, &size)
	if err != nil {
		return err
	}
	info, err := os.Stat(s.path)
	switch {
	case err != nil:
		return files.Refuse("read", s.path, err)
	case info.Size() == 0:
		return refusal.New(refusal.Storage, "%q is empty, and not a Recoup campaign: if it is still being copied or synced, wait; else use a backup, or delete it", s.path)
	case application != applicationID || format < 1:
		return notCampaign(s.path)
	case format > Format:
		return s.tooNew(format)
	// SQLite would read the missing end of a last page as zeros.
	case info.Size() < size:
		return s.Damaged()
	}
	return nil
}

func (s *Store) Close() error { return s.db.Close() }

// Version differs from an earlier one if anything was committed in between, by any process.
func (s *Store) Version(ctx context.Context) (int64, error) {
	var others int64
	own := s.commits.Load()
	err := s.db.QueryRowContext(context.WithoutCancel(ctx), "PRAGMA data_version").Scan(&others)
	return own + others, s.explain(err)
}
