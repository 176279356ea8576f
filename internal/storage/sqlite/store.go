// Package sqlite keeps a campaign in one SQLite file. It knows nothing of the game.
package sqlite

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

const (
	// Format is the newest campaign format that this program reads.
	Format = 3
	// applicationID spells RCUP.
	applicationID = 0x52435550
	// A rollback journal, not WAL, because GMs copy and sync the one file. Writers take
	// the lock at once, since upgrading from a read lock fails without waiting.
	// With such a journal only EXTRA makes a commit outlast a power cut, and on macOS only with fullfsync.
	settings = "_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=synchronous(EXTRA)&_pragma=fullfsync(1)"
)

// Store is safe for concurrent use.
type Store struct {
	// path is "" in memory.
	path    string
	revoked revocations
	// queue holds one token while the connection, and all below, is in use.
	queue    chan struct{}
	db       *sql.DB
	prepared prepared
	// seen is the file as this store last left it.
	seen     fs.FileInfo
	format   int64
	identity Identity
	// changes counts those that it has noticed, and dataVersion is SQLite's own count of other connections'.
	changes, dataVersion int64
	closed               bool

	serving serving
}

func newStore(path string) *Store {
	return &Store{path: path, revoked: revocationsFor(path), queue: make(chan struct{}, 1), format: Format}
}

func addressOf(path, mode string) (string, error) {
	if path == "" {
		return ":memory:?" + settings, nil
	}
	absolute, err := filepath.Abs(path)
	// A Windows path starts with its drive, and not with the slash that an address needs.
	rooted := "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")
	address := url.URL{Scheme: "file", Path: rooted, RawQuery: "mode=" + mode + "&" + settings}
	return address.String(), err
}

func connect(path, mode string) (*sql.DB, error) {
	source, err := addressOf(path, mode)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", source)
	if err != nil {
		return nil, err
	}
	// One connection queues this process's work without busy waits, and is what a database in memory needs.
	db.SetMaxOpenConns(1)
	return db, nil
}

// missing points to a campaign beside the path, since one that was started on the pages is named as the GM named it.
func missing(path string) error {
	example := ""
	beside, _ := os.ReadDir(filepath.Dir(path))
	if i := slices.IndexFunc(beside, func(file fs.DirEntry) bool { return filepath.Ext(file.Name()) == ".recoup" }); i >= 0 {
		example = fmt.Sprintf(", such as %q", filepath.Join(filepath.Dir(path), beside[i].Name()))
	}
	return usererror.New(usererror.NotFound,
		"there is no campaign at %q: start one with recoup new RULESET, or name yours with --file%s", path, example)
}

// Open never creates or changes a file.
func Open(ctx context.Context, path string) (*Store, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, missing(path)
	case err != nil:
		return nil, files.Refuse("read", path, err)
	case !info.Mode().IsRegular():
		return nil, notCampaign(path)
	}
	s := newStore(path)
	if err := s.reopenIfTouched(ctx); err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Store) Close() error {
	defer s.serving.release()
	s.queue <- struct{}{}
	defer func() { <-s.queue }()
	s.closed = true
	if s.db == nil {
		return nil
	}
	return s.db.Close()
}

//go:embed schema.sql
var schema string

// Create makes a campaign, in memory if path is "". The file appears filled, or not at all.
func Create(ctx context.Context, path, seed string, fill func(*Tx) error) (*Store, error) {
	s := newStore("")
	s.identity = newIdentity()
	var err error
	if s.db, err = connect("", ""); err != nil {
		return nil, err
	}
	err = s.transact(ctx, false, func(tx *Tx) error {
		marks := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;", applicationID, Format)
		tx.exec(marks + schema + format3)
		tx.exec("INSERT INTO campaign (one, seed, identity) VALUES (1, ?, ?)", seed, string(s.identity))
		return fill(tx)
	})
	if err == nil && path == "" {
		return s, nil
	}
	if err == nil {
		err = s.Backup(ctx, path)
	}
	if err := errors.Join(err, s.Close()); err != nil {
		return nil, err
	}
	return Open(context.WithoutCancel(ctx), path)
}
