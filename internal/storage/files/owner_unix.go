//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner sets the group by itself first, since only root may give a file to another user.
func copyOwner(to *os.File, from fs.FileInfo) error {
	stat := from.Sys().(*syscall.Stat_t)
	if err := to.Chown(-1, int(stat.Gid)); err != nil {
		return err
	}
	return to.Chown(int(stat.Uid), -1)
}

func hasOtherNames(file fs.FileInfo) bool { return file.Sys().(*syscall.Stat_t).Nlink > 1 }
