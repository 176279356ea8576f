package files

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

var draftName = regexp.MustCompile(`^\.recoup-[A-Z2-7]{10}\.tmp(-journal)?$`)

// newDraft makes a hidden file in a folder, where it can be written
// whole and then given its name. It clears away those that killed runs left.
func newDraft(folder string, mode fs.FileMode) (*os.File, error) {
	ClearDrafts(folder)
	return os.OpenFile(filepath.Join(folder, ".recoup-"+rand.Text()[:10]+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// ClearDrafts deletes the drafts that killed runs left in a folder. One that nobody has written to for an hour is such a draft.
func ClearDrafts(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !draftName.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// Publish has write fill an empty file, and then gives that a path which must
// not exist yet. However the program ends, the path holds all of it or nothing.
func Publish(path string, write func(draft string) error) error {
	if Exists(path) {
		return Refuse("write", path, fs.ErrExist)
	}
	return withDraft(filepath.Dir(path), 0o666, path, func(draft string) error {
		if err := write(draft); err != nil {
			return err
		}
		// Unlike a rename, a link fails if another has taken the path meanwhile.
		if os.Link(draft, path) != nil {
			// Memory sticks have no links. Claiming the path first still refuses a rival.
			if err := Folder("").Create(path, nil); err != nil {
				return err
			}
			if err := os.Rename(draft, path); err != nil {
				return Refuse("write", path, errors.Join(err, os.Remove(path)))
			}
		}
		SyncFolder(filepath.Dir(path))
		return nil
	})
}

// SyncFolder makes a new name in it outlast a power cut. Not every system can sync a folder.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}

const databaseMark = "SQLite format 3\x00"

// IsDatabase is true of a campaign, and of any other SQLite file.
func IsDatabase(content []byte) bool { return bytes.HasPrefix(content, []byte(databaseMark)) }

// CheckReplaceable refuses a name behind which is a campaign, or anything but a file that may be written.
func (f Folder) CheckReplaceable(name string) error {
	info, err := os.Stat(f.Path(name))
	if err != nil && Exists(f.Path(name)) {
		return usererror.New(usererror.Storage, "%q is a link to a file that is not there: fix the link, or choose another name", name)
	} else if err != nil {
		return nil // Writing says what is wrong with such a name.
	}
	if !info.Mode().IsRegular() || info.Mode().Perm()&0o222 == 0 {
		return usererror.New(usererror.Storage, "%q is read-only, or is not a file: choose another name", name)
	}
	file, err := os.Open(f.Path(name))
	if err != nil {
		return Refuse("read", name, err)
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(databaseMark))))
	if IsDatabase(start) {
		return usererror.New(usererror.Conflict, "%q is a campaign or another database, which is never overwritten: choose another name",
			name)
	}
	return Refuse("read", name, err)
}

// Replace writes a file whole or, if that fails, leaves the old one as it was. It never replaces a campaign.
// The file keeps its mode, its owner and its links.
func (f Folder) Replace(name string, data []byte) error { return f.replace(name, data, nil) }

// replace gives ErrChanged if expected is not nil, and is not what the file holds at the last moment.
func (f Folder) replace(name string, data, expected []byte) error {
	if err := f.CheckReplaceable(name); err != nil {
		return err
	}
	path, mode := f.realPath(name), fs.FileMode(0o666)
	old, err := os.Stat(path)
	exists := err == nil
	if exists {
		mode = old.Mode().Perm()
	}
	draft, err := newDraft(filepath.Dir(path), mode)
	if err != nil {
		return Refuse("write", name, err)
	}
	defer os.Remove(draft.Name())
	if exists {
		// The umask has taken bits from the mode. Memory sticks have no modes or owners, and refuse both calls.
		_, _ = copyOwner(draft, old), draft.Chmod(mode)
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return Refuse("write", name, err)
	}
	switch {
	case expected != nil && !holds(path, expected):
		return ErrChanged
	case exists && hasOtherNames(old):
		return overwrite(path, data, draft.Name())
	case expected != nil && swap(draft.Name(), path) == nil:
		// A rename would lose a save that came just after the check. A swap keeps that file, to look at and put back.
		// Syncing first also lets an editor finish a write that the swap held up.
		SyncFolder(filepath.Dir(path))
		if !holds(draft.Name(), expected) {
			return cmp.Or(swap(draft.Name(), path), ErrChanged)
		}
	default:
		if moving, failed := errors.AsType[*os.LinkError](os.Rename(draft.Name(), path)); failed {
			// On Windows, a spreadsheet program holds its open file against all others.
			return usererror.New(usererror.Storage, "cannot replace %q (%v): close it in any program that has it open", name, moving.Err)
		}
	}
	SyncFolder(filepath.Dir(path))
	return nil
}

func holds(path string, expected []byte) bool {
	now, err := Folder("").Read(path)
	return err == nil && bytes.Equal(now, expected)
}

// realPath follows symbolic links.
func (f Folder) realPath(name string) string {
	if target, err := filepath.EvalSymlinks(f.Path(name)); err == nil {
		return target
	}
	return f.Path(name)
}

// overwrite writes into the file itself, since a rename would leave its hard links with the old text.
// The draft has shown that the disk has room, and gives that room back first.
func overwrite(path string, data []byte, draft string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return Refuse("write", path, err)
	}
	_ = os.Remove(draft)
	if _, err = file.Write(data); err == nil {
		err = file.Truncate(int64(len(data)))
	}
	return Refuse("write", path, errors.Join(err, file.Sync(), file.Close()))
}
