package sqlite

import (
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/recoup-rpg/recoup/internal/storage/files"
)

//go:embed format3.sql
var format3 string

// upgrades raise a file from each format to the next. Parts are never rewritten, since undo brings old ones back:
// a format that changes only what they may hold needs no statement.
var upgrades = map[int64]string{1: "", 2: format3}

// Upgrade backs an older file up and raises its format. It must come before a transaction's first write of anything
// that an older Recoup might misread. It gives the name of the backup that it made, or "".
func (t *Tx) Upgrade() (backup string) {
	if !t.Older() || t.err != nil {
		return ""
	}
	// This transaction has written nothing yet, and keeps all others from writing, so a second connection reads the old file whole.
	old, err := connect(t.store.path, "ro")
	path := freeBackupPath(t.store.path, t.format)
	if err == nil {
		err = errors.Join(t.store.copyTo(t.ctx, old, path), old.Close())
	}
	if err != nil {
		t.fail(fmt.Errorf("nothing was saved, as the campaign could not first be backed up in its old format: %w", err))
		return ""
	}
	t.backup = path
	t.raiseFormat(t.Identity())
	return filepath.Base(path)
}

func (t *Tx) raiseFormat(identity Identity) {
	for ; t.err == nil && t.Older(); t.format++ {
		t.exec(fmt.Sprintf("PRAGMA user_version = %d; %s", t.format+1, upgrades[t.format]))
	}
	t.exec("UPDATE campaign SET identity = ?", string(identity))
}

// freeBackupPath gives campaign.format-1.recoup or, if that is taken, campaign.format-1-2.recoup and so on.
func freeBackupPath(campaign string, format int64) string {
	ending := filepath.Ext(campaign)
	stem := filepath.Join(filepath.Dir(campaign), files.Shorten(strings.TrimSuffix(filepath.Base(campaign), ending)))
	return files.FreeName(fmt.Sprint(stem, ".format-", format), ending, files.Exists)
}

// Older reports whether the file is still in an earlier format.
func (t *Tx) Older() bool { return t.format < Format }
