package files

import (
	"os"
	"path/filepath"
	"strings"
)

// WithScratch lends work an empty hidden file in a folder, which only its owner can read. The file is then deleted, unless
// work has renamed it. If the program is killed first, ClearDrafts deletes it.
func WithScratch(folder string, work func(scratch string) error) error {
	scratch, err := draftBeside(filepath.Join(folder, "scratch"), 0o600)
	if err != nil {
		return Refuse("write", folder, err)
	}
	defer os.Remove(scratch.Name())
	if err := scratch.Close(); err != nil {
		return Refuse("write", folder, err)
	}
	return work(scratch.Name())
}

// Shorten cuts a name so that a date and an ending still fit in the 255 bytes that disks allow for a file's name.
func Shorten(name string) string {
	const mostBytes = 200
	if len(name) <= mostBytes {
		return name
	}
	return strings.ToValidUTF8(name[:mostBytes], "")
}
