package sqlite

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(value string) func(*Tx) error {
	return func(tx *Tx) error {
		tx.Put("clock", []byte(value))
		return nil
	}
}

func created(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Create(t.Context(), path, "seed", put("1"))
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func opened(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func wantClock(t *testing.T, s *Store, want string) {
	t.Helper()
	parts, err := Get(t.Context(), s, func(tx *Tx) Parts { return tx.PartsUnder("") })
	check(t, err)
	if got := string(parts["clock"]); got != want {
		t.Errorf("got %.20q, want %q", got, want)
	}
}

func wantStorageError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || usererror.From(err).Code != usererror.Storage || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want a storage error with %q", err, cause)
	}
}

func TestPathsWithOddCharacters(t *testing.T) {
	names := []string{"Éowen's 龍 night.recoup", "100%25 & #1.recoup", "a=b;c+d", "-x"}
	if runtime.GOOS != "windows" {
		names = append(names, "what?mode=memory", ":memory:", "file:other.recoup", `"back\slash"`)
	}
	for _, name := range names {
		t.Chdir(t.TempDir())
		check(t, created(t, name).Update(t.Context(), put("2")))
		check(t, opened(t, name).Backup(t.Context(), name+"2"))
		wantClock(t, opened(t, name+"2"), "2")
		if entries, _ := os.ReadDir("."); len(entries) != 2 || entries[0].Name() != name {
			t.Errorf("%s: the folder has %v", name, entries)
		}
	}
}

func TestAFailureStoresNothing(t *testing.T) {
	path, errLate := filepath.Join(t.TempDir(), "c"), errors.New("late")
	failLate := func(tx *Tx) error { return errors.Join(put("2")(tx), errLate) }
	if _, err := Create(t.Context(), path, "seed", failLate); !errors.Is(err, errLate) {
		t.Fatalf("got %v", err)
	}
	s := created(t, path)
	if err := s.Update(t.Context(), failLate); !errors.Is(err, errLate) {
		t.Fatalf("got %v", err)
	}
	wantClock(t, s, "1")
}

// SQLite answers a limit on pages as it does a disk with no room.
func TestFullDatabase(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c")
	s := created(t, path)
	before, err := os.ReadFile(path)
	check(t, err)
	_, err = s.db.Exec("PRAGMA max_page_count = 1")
	check(t, err)
	wantStorageError(t, s.Update(t.Context(), put(strings.Repeat("9", 50_000))), "disk is full")
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the file has changed")
	}
	check(t, s.Update(t.Context(), put("2")))
	wantClock(t, s, "2")
}

func TestVersionFollowsEveryWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c")
	s := created(t, path)
	version := func() int64 {
		v, err := s.Version(t.Context())
		check(t, err)
		return v
	}
	for _, writer := range []*Store{s, opened(t, path)} {
		before := version()
		wantClock(t, writer, "1")
		if version() != before {
			t.Error("reading changed the version")
		}
		check(t, writer.Update(t.Context(), put("2")))
		if version() == before {
			t.Error("a write went unseen")
		}
		check(t, writer.Update(t.Context(), put("1")))
	}
}

func TestAFileUpgradedWhileOpenIsNotWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c")
	s := created(t, path)
	_, err := opened(t, path).db.Exec("PRAGMA user_version = 99")
	check(t, err)
	wantStorageError(t, s.Update(t.Context(), put("2")), "newer Recoup")
}

// A syncing program renames a file into place, and cp writes over one. SQLite alone would notice neither,
// as both files here have had as many writes.
func TestAFileReplacedWhileOpenIsFollowed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be replaced here")
	}
	copyOver := func(from, to string) error {
		data, err := os.ReadFile(from)
		return errors.Join(err, os.WriteFile(to, data, 0o666))
	}
	for name, replace := range map[string]func(from, to string) error{"renamed": os.Rename, "copied": copyOver} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "c")
			s, other := created(t, path), created(t, path+"2")
			check(t, s.Update(t.Context(), put("2")))
			check(t, other.Update(t.Context(), put("3")))
			wantClock(t, s, "2")
			before, err := s.Version(t.Context())
			check(t, errors.Join(err, replace(path+"2", path)))
			if after, err := s.Version(t.Context()); err != nil || after == before {
				t.Errorf("the change went unseen: %v", err)
			}
			wantClock(t, s, "3")
			check(t, s.Update(t.Context(), put("4")))
			wantClock(t, opened(t, path), "4")
		})
	}
}

func TestAFileMovedWhileOpenIsNeitherReadNorWritten(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be moved here")
	}
	path := filepath.Join(t.TempDir(), "c")
	s := created(t, path)
	check(t, os.Rename(path, path+"2"))
	wantStorageError(t, s.View(t.Context(), func(*Tx) error { return nil }), "moved")
	wantStorageError(t, s.Update(t.Context(), put("2")), "moved")
	check(t, os.Rename(path+"2", path))
	wantClock(t, s, "1")
}

func TestCommitsAreSetToOutlastAPowerCut(t *testing.T) {
	const extra = 3
	var synchronous, fullSync int
	s := created(t, filepath.Join(t.TempDir(), "c"))
	check(t, s.db.QueryRow("PRAGMA synchronous").Scan(&synchronous))
	check(t, s.db.QueryRow("PRAGMA fullfsync").Scan(&fullSync))
	if synchronous != extra || fullSync != 1 {
		t.Errorf("synchronous is %d and fullfsync %d", synchronous, fullSync)
	}
}

func TestAWriteThatIsCancelledIsNotCommitted(t *testing.T) {
	s := created(t, "")
	ctx, cancel := context.WithCancel(t.Context())
	err := s.Update(ctx, func(tx *Tx) error {
		cancel()
		return put("2")(tx)
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantClock(t, s, "1")
}

func TestAnUpgradeThatFailsLeavesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c")
	s := created(t, path)
	_, err := s.db.Exec("PRAGMA user_version = 1; DROP TABLE link_request; ALTER TABLE campaign DROP COLUMN identity")
	check(t, err)
	failure := errors.New("failure")
	if err := s.Update(t.Context(), func(tx *Tx) error {
		tx.Upgrade()
		check(t, errors.Join(put("2")(tx), tx.Err()))
		return failure
	}); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	if names, _ := filepath.Glob(path + "*"); len(names) != 1 || opened(t, path).format != 1 {
		t.Errorf("there are %q, in format %d", names, opened(t, path).format)
	}
	wantClock(t, s, "1")
}

func TestAFailedStatementFailsItsTransaction(t *testing.T) {
	s := created(t, "")
	err := s.Update(t.Context(), func(tx *Tx) error {
		tx.Put("clock", []byte("2"))
		tx.Entry(99)
		tx.Put("clock", []byte("3"))
		if parts := tx.PartsUnder(""); len(parts) > 0 {
			t.Errorf("it went on to read %s", parts)
		}
		return errors.New("only a consequence")
	})
	wantStorageError(t, err, "damaged")
	wantStorageError(t, s.Update(t.Context(), func(tx *Tx) error {
		tx.Put("clock", []byte("4"))
		tx.Entry(99)
		return nil
	}), "damaged")
	wantClock(t, s, "1")
}
