//go:build !unix

package files

import (
	"io/fs"
	"os"
)

// On Windows a new file gets its permissions from its folder, and fs.FileInfo does not count hard links.

func copyOwner(*os.File, fs.FileInfo) error { return nil }
func hasOtherNames(fs.FileInfo) bool        { return false }
