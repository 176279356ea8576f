package files

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// ErrChanged is what Rewrite gives for a file that somebody else has saved since it was read.
var ErrChanged = usererror.New(usererror.Conflict, "another program keeps saving the file, so nothing was written: try again")

// Rewrite is Replace for a ruleset file of the user's own, which keeps its encoding. was is its text when it was read.
func (f Folder) Rewrite(name, was, text string) error {
	old, err := f.Read(name)
	if err != nil {
		return err
	}
	if now, err := rulesText(old); err != nil || now != was {
		return ErrChanged
	}
	for mark, saved := range marked {
		if bytes.HasPrefix(old, []byte(mark)) {
			if text, err = saved.NewEncoder().String(text); err != nil {
				return Refuse("write", name, err)
			}
		}
	}
	// An editor takes no lock, and may save while the new text is going to the disk.
	return f.replace(name, []byte(text), old)
}

// lockWait is as long as a command waits for a campaign.
const lockWait = 30 * time.Second

// WithLock does work while no other Recoup does so for the same file, by whatever symbolic link it is named.
// The lock is a hidden file beside it, because a lock on the file itself would not outlast its replacement.
func WithLock(ctx context.Context, path string, work func() error) error {
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	folder, name := filepath.Split(Folder("").realPath(path))
	for {
		lock := flock.New(filepath.Join(folder, "."+Shorten(name)+".lock"), flock.SetPermissions(0o666))
		if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); ctx.Err() != nil {
			_ = lock.Close()
			return usererror.New(usererror.Conflict, "another command is still changing %q, so nothing was written: try again", path)
		} else if err != nil {
			return Refuse("write", path, err)
		}
		if isAtItsPath(lock) {
			err := work()
			// Windows cannot remove an open file. The empty file then stays, which does no harm.
			_, _ = os.Remove(lock.Path()), lock.Close()
			return err
		}
		_ = lock.Close()
	}
}

// isAtItsPath is false if the last holder removed the file between its being opened and locked.
func isAtItsPath(lock *flock.Flock) bool {
	held, heldErr := lock.Stat()
	named, namedErr := os.Stat(lock.Path())
	return heldErr == nil && namedErr == nil && os.SameFile(held, named)
}
