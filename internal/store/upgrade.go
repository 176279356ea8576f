package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// upgrades raise a file from each format to the next. Parts are never rewritten, since undo brings old ones back:
// a format that changes only what they may hold needs no statement.
var upgrades = map[int64]string{1: ""}

// upgrade backs an older file up and raises its format, in the transaction of the write that needs it.
// It gives the backup's path, or "".
func (s *Store) upgrade(tx *Tx) (backup string, err error) {
	if tx.format == Format {
		return "", nil
	}
	stem := strings.TrimSuffix(s.path, filepath.Ext(s.path))
	for attempt := 1; ; attempt++ {
		if backup = fmt.Sprintf("%s.format-%d%s", stem, tx.format, filepath.Ext(s.path)); attempt > 1 {
			backup = fmt.Sprintf("%s.format-%d-%d%s", stem, tx.format, attempt, filepath.Ext(s.path))
		}
		if _, err := os.Lstat(backup); err != nil {
			break
		}
	}
	// This transaction has written nothing yet, and keeps all others from writing, so a second connection reads the old file whole.
	old, err := connect(s.path, "ro")
	if err != nil {
		return "", err
	}
	if err := errors.Join(s.copyTo(tx.ctx, old, backup), old.Close()); err != nil {
		return "", fmt.Errorf("nothing was saved, as the campaign could not first be backed up in its old format: %w", err)
	}
	for ; tx.format < Format && err == nil; tx.format++ {
		err = tx.exec(fmt.Sprintf("PRAGMA user_version = %d; %s", tx.format+1, upgrades[tx.format]))
	}
	return backup, err
}

// Upgrade must come before a transaction's first write of anything that an older Recoup might misread.
// It gives the name of the backup that it made, or "".
func (t *Tx) Upgrade() (backup string, err error) {
	if backup, err = t.store.upgrade(t); backup == "" {
		return "", err
	}
	t.backup = backup
	return filepath.Base(backup), err
}

// Older reports whether the file is still in an earlier format.
func (t *Tx) Older() bool { return t.format < Format }
