package files

import "golang.org/x/sys/unix"

// swap exchanges two files in one step. Some disks cannot.
func swap(a, b string) error { return unix.RenamexNp(a, b, unix.RENAME_SWAP) }
