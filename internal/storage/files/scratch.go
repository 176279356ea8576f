package files

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// WithScratch lends work an empty hidden file in a folder, which only its owner can read. The file is then deleted, unless
// work has renamed it. If the program is killed first, ClearDrafts deletes it.
func WithScratch(folder string, work func(scratch string) error) error {
	return withDraft(folder, 0o600, folder, work)
}

// withDraft is WithScratch with any mode. Its errors are about the name.
func withDraft(folder string, mode fs.FileMode, name string, work func(draft string) error) error {
	draft, err := newDraft(folder, mode)
	if err == nil {
		defer os.Remove(draft.Name())
		err = draft.Close()
	}
	if err != nil {
		return Refuse("write", name, err)
	}
	return work(draft.Name())
}

// Shorten cuts a name so that a date and an ending still fit in the 255 bytes that disks allow for a file's name.
func Shorten(name string) string {
	const mostBytes = 200
	if len(name) <= mostBytes {
		return name
	}
	return strings.ToValidUTF8(name[:mostBytes], "")
}

// FreeName gives stem+ending or, if that is taken, stem-2+ending and so on.
func FreeName(stem, ending string, taken func(path string) bool) string {
	path := stem + ending
	for number := 2; taken(path); number++ {
		path = fmt.Sprint(stem, "-", number, ending)
	}
	return path
}

// Unchanged reports whether a file is as it was when it was last looked at, if it ever was.
func Unchanged(then, now fs.FileInfo) bool {
	return then != nil && os.SameFile(then, now) && then.Size() == now.Size() && then.ModTime().Equal(now.ModTime())
}
