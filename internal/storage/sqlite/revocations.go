package sqlite

import (
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// BackupFolderName is the folder, beside campaigns, that holds their daily backups and their revoked links.
const BackupFolderName = "recoup-backups"

// BackupFolder gives that folder for a campaign, or for a backup that lies in it.
func BackupFolder(file string) string {
	if absolute, err := filepath.Abs(file); err == nil {
		file = absolute
	}
	folder := filepath.Dir(file)
	if strings.EqualFold(filepath.Base(folder), BackupFolderName) {
		return folder
	}
	return filepath.Join(folder, BackupFolderName)
}

// revocations is a folder with an empty file for each revoked link, named by the hash of its token. It is outside the
// campaigns, so that no older copy of one can bring a link back. One file for each needs no lock, and syncs without conflict.
// It is "" for a campaign in memory.
type revocations string

func revocationsFor(file string) revocations {
	if file == "" {
		return ""
	}
	return revocations(filepath.Join(BackupFolder(file), "revoked-links"))
}

// isHash keeps what an uploaded file holds from naming a path.
func isHash(text string) bool { return isHex(text, sha256.Size) }

// Revoked reports whether a token has been revoked in any campaign of a file's folder.
func Revoked(file, hash string) (bool, error) { return revocationsFor(file).has(hash) }

func (r revocations) has(hash string) (bool, error) {
	if r == "" || !isHash(hash) {
		return false, nil
	}
	_, err := os.Lstat(filepath.Join(string(r), hash))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return false, nil
	}
	return err == nil, files.Refuse("read", string(r), err)
}

func (r revocations) add(hashes []string) error {
	if r == "" {
		return nil
	}
	err := os.MkdirAll(string(r), 0o700)
	for _, hash := range hashes {
		if err == nil && isHash(hash) {
			err = os.WriteFile(filepath.Join(string(r), hash), nil, 0o600)
		}
	}
	if err != nil {
		return files.Refuse("write", string(r), err)
	}
	// Any of the three may be new.
	backups := filepath.Dir(string(r))
	for _, folder := range []string{string(r), backups, filepath.Dir(backups)} {
		files.SyncFolder(folder)
	}
	return nil
}
