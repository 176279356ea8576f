package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Folder is a Source on the user's disk; relative names start from it.
type Folder string

func (f Folder) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(string(f), name)
}

func (f Folder) Read(name string) ([]byte, error) {
	file, err := os.Open(f.Path(name))
	if err != nil {
		return nil, Refuse("read", name, err)
	}
	defer file.Close()
	// Not the file's stated size: a pipe has none.
	data, err := io.ReadAll(io.LimitReader(file, limits.FileBytes+1))
	switch {
	case err != nil:
		return nil, Refuse("read", name, err)
	case len(data) > limits.FileBytes:
		return nil, tooLarge(name)
	}
	return data, nil
}

func tooLarge(name string) error {
	return usererror.New(usererror.TooLarge, "%q is too large: the limit is %d MB", name, limits.FileBytes>>20)
}

// FindRules looks for an extended file beside the one that extends it.
func (f Folder) FindRules(name string, extendedBy ruleset.File) (ruleset.File, error) {
	if extendedBy.Path != "" {
		f = Folder(filepath.Dir(extendedBy.Path))
	}
	file, err := findRules(f, name, extendedBy)
	if err == nil && namesFile(name) {
		file.Path, err = filepath.Abs(f.Path(name))
	} else if err != nil && !namesFile(name) && Exists(f.Path(name+".toml")) {
		err = usererror.New(usererror.NotFound, "no built-in ruleset %s: to name the file, write %s",
			usererror.Quote(name), usererror.Quote(name+".toml"))
	}
	return file, err
}

// Exists is true of anything at a path, even a link that leads nowhere.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Create writes a file that must not exist yet, and leaves nothing behind if that fails.
func (f Folder) Create(name string, data []byte) error {
	file, err := os.OpenFile(f.Path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return Refuse("write", name, err)
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return Refuse("write", name, errors.Join(err, os.Remove(file.Name())))
	}
	return nil
}

// Refuse words the system's error about a file, and gives nil for none.
func Refuse(verb, name string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrExist):
		return usererror.New(usererror.Conflict, "%q already exists: choose another name, or delete it first", name)
	case errors.Is(err, fs.ErrNotExist):
		return usererror.New(usererror.NotFound, "cannot %s %q, as there is no such file or folder: check the name", verb, name)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return usererror.New(usererror.Storage, "cannot %s %q (%v): check the file and its folder", verb, name, err)
}

var device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)`)

// IsReserved is true of the names that Windows keeps for itself. They are avoided everywhere, since files travel.
func IsReserved(name string) bool { return device.MatchString(name) }
