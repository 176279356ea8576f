package sqlite

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

func damage(path, fault, advice string) error {
	return usererror.FileError{Path: path, Fault: fault, Advice: advice, Damaged: true}
}

func (s *Store) unusable(fault, advice string) error {
	return usererror.FileError{Path: s.path, Fault: fault, Advice: advice}
}

func notCampaign(path string) error {
	return damage(path, "is not a Recoup campaign", "name another file with --file")
}

// Damaged is the error for a file whose contents make no sense.
func (s *Store) Damaged() error {
	return damage(s.path, "is damaged or cut short", "restore a backup, or copy it again from where it came")
}

func (s *Store) tooNew(format int64) error {
	return s.unusable(fmt.Sprintf("is in format %d, and this Recoup reads up to %d", format, Format), "install a newer Recoup")
}

// primaryCode masks the detail out of one of SQLite's codes.
const primaryCode = 0xff

func isDiskFault(err error) bool {
	fault, ok := errors.AsType[*sqlite.Error](err)
	return ok && fault.Code()&primaryCode == sqlite3.SQLITE_IOERR
}

func diskFault(path string) error {
	return usererror.New(usererror.Storage,
		"the disk is full or has failed, so nothing was saved: check the one that holds %q and try again",
		path)
}

// explain words SQLite's errors, and passes others on.
func (s *Store) explain(err error) error {
	fault, ok := errors.AsType[*sqlite.Error](err)
	switch {
	case !ok:
		return err
	case fault.Code() == sqlite3.SQLITE_READONLY_DBMOVED:
		return s.moved()
	}
	switch fault.Code() & primaryCode {
	case sqlite3.SQLITE_NOTADB:
		return notCampaign(s.path)
	case sqlite3.SQLITE_CORRUPT:
		return s.Damaged()
	case sqlite3.SQLITE_FULL:
		return usererror.New(usererror.Storage, "the disk is full, so nothing was saved: free some space and try again")
	case sqlite3.SQLITE_IOERR:
		return diskFault(s.path)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return s.unusable("or its folder is read-only or locked to you, so nothing was saved", "allow writing, or work on a copy")
	case sqlite3.SQLITE_BUSY:
		return usererror.New(usererror.Storage, "another program is keeping %q locked: close it and try again", s.path)
	}
	return s.unusable(fmt.Sprintf("cannot be used (%v)", fault), "try a backup")
}

func (s *Store) moved() error {
	return s.unusable("was moved, deleted or replaced while it was open, so nothing was saved", "put it back, or start Recoup again")
}
