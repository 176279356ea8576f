package store

import (
	"errors"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/recoup-rpg/recoup/internal/refusal"
)

func notCampaign(path string) error {
	return refusal.New(refusal.Storage, "%q is not a Recoup campaign: name another file with --file", path)
}

// Damaged is the error for a file whose contents make no sense.
func (s *Store) Damaged() error {
	return refusal.New(refusal.Storage, "%q is damaged or cut short: use a backup, or copy it again from where it came", s.path)
}

// explain words SQLite's errors, and passes others on.
func (s *Store) explain(err error) error {
	fault, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	const primaryCode = 0xff
	switch fault.Code() & primaryCode {
	case sqlite3.SQLITE_NOTADB:
		return notCampaign(s.path)
	case sqlite3.SQLITE_CORRUPT:
		return s.Damaged()
	case sqlite3.SQLITE_FULL:
		return refusal.New(refusal.Storage, "the disk is full, so nothing was saved: free some space and try again")
	case sqlite3.SQLITE_IOERR:
		return refusal.New(refusal.Storage, "the disk failed or is full, so nothing was saved: check the one that holds %q and try again", s.path)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return refusal.New(refusal.Storage, "%q or its folder is read-only or locked to you, so nothing was saved: allow writing, or work on a copy", s.path)
	case sqlite3.SQLITE_BUSY:
		return refusal.New(refusal.Storage, "another program is keeping %q locked: close it and try again", s.path)
	}
	return refusal.New(refusal.Storage, "%q cannot be used (%v): try a backup", s.path, fault)
}
