package backups

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func wantLinks(t *testing.T, path string, want int) {
	t.Helper()
	if got := len(must(positionOf(t.Context(), path)).Links); got != want {
		t.Errorf("%s has %d links that work, want %d", filepath.Base(path), got, want)
	}
}

func TestARevokedLinkStaysRevoked(t *testing.T) {
	for name, goBack := range map[string]func(t *testing.T, cat *Catalogue, path string, backup Backup) string{
		"opened as a copy": func(t *testing.T, cat *Catalogue, _ string, backup Backup) string {
			return must(cat.OpenBackup(t.Context(), backup.ID)).File
		},
		"opened where it lies": func(_ *testing.T, _ *Catalogue, _ string, backup Backup) string { return backup.Path },
		"restored": func(t *testing.T, _ *Catalogue, path string, backup Backup) string {
			return must(Restore(t.Context(), path, backup.Path)).File
		},
		"restored after a loss": func(t *testing.T, _ *Catalogue, path string, backup Backup) string {
			check(t, os.Remove(path))
			return must(Restore(t.Context(), path, backup.Path)).File
		},
		"copied over the campaign": func(t *testing.T, _ *Catalogue, path string, backup Backup) string {
			copyFile(t, backup.Path, path)
			return path
		},
		"restored in a folder that the campaign moved to": func(t *testing.T, _ *Catalogue, path string, backup Backup) string {
			moved := filepath.Join(t.TempDir(), "a.recoup")
			copyFile(t, path, moved)
			copyFile(t, backup.Path, moved+"2")
			return must(Restore(t.Context(), moved, moved+"2")).File
		},
	} {
		t.Run(name, func(t *testing.T) {
			cat, path := folderWith(t, "add Aria hits=5", "invite Aria", "invite --gm")
			check(t, BackUp(t.Context(), path))
			play(t, path, "revoke --gm")
			wantLinks(t, goBack(t, cat, path, cat.backups(t.Context())[0]), 1)
		})
	}
}

func TestALinkThatAnEarlierReleaseRevokedIsNotRestored(t *testing.T) {
	cat := must(In(t.TempDir()))
	path, backup := filepath.Join(cat.Folder, "a.recoup"), filepath.Join(cat.backupFolder(), "a 2020-03-01.recoup")
	copyFile(t, format2, path)
	play(t, path, "invite --gm", "invite --screen")
	copyFile(t, path, backup)
	all := len(must(positionOf(t.Context(), path)).Links)
	// This is all that its revoke did.
	alter(t, path, "DELETE FROM invitation WHERE number = (SELECT max(number) FROM invitation)")
	opened := must(cat.OpenBackup(t.Context(), IDOf(backup)))
	if wantLinks(t, opened.File, all-1); opened.LinksEnded != 1 {
		t.Errorf("it says that %d links ended", opened.LinksEnded)
	}
	check(t, os.Remove(path))
	wantLinks(t, must(Restore(t.Context(), path, backup)).File, 0)
}

func TestABackupFromElsewhereStartsWithNoLinks(t *testing.T) {
	_, away := folderWith(t, "invite --gm")
	cat := must(In(t.TempDir()))
	uploaded := must(cat.Receive(t.Context(), "a.recoup", bytes.NewReader(must(os.ReadFile(away)))))
	restored := must(Restore(t.Context(), filepath.Join(cat.Folder, "b.recoup"), away))
	for _, path := range []string{uploaded, restored.File} {
		if wantLinks(t, path, 0); must(positionOf(t.Context(), path)).Identity == must(positionOf(t.Context(), away)).Identity {
			t.Errorf("%s has its backup's identity", path)
		}
	}
	wantLinks(t, away, 1)
}
