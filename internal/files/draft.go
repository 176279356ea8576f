package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/recoup-rpg/recoup/internal/refusal"
)

// DraftBeside names a hidden file in a path's folder, where it can be written whole and then given the path.
func DraftBeside(path string) string {
	return filepath.Join(filepath.Dir(path), ".recoup-"+rand.Text()[:10]+".tmp")
}

// Replace writes a file whole or, if that fails, leaves the old one as it was.
func (f Folder) Replace(name string, data []byte) error {
	path, mode := f.Path(name), fs.FileMode(0o666)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode().Perm(); !info.Mode().IsRegular() || mode&0o222 == 0 {
			return refusal.New(refusal.Storage, "%q is read-only, or is not a file: choose another name", name)
		}
	}
	draft, err := os.OpenFile(DraftBeside(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return Refuse("write", name, err)
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err == nil {
		return nil
	}
	_ = os.Remove(draft.Name())
	// On Windows, a spreadsheet program holds its open file against all others.
	if moving, ok := errors.AsType[*os.LinkError](err); ok {
		return refusal.New(refusal.Storage, "cannot replace %q (%v): close it in any program that has it open", name, moving.Err)
	}
	return Refuse("write", name, err)
}
