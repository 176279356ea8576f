//go:build !windows

package cli

import (
	"io"
	"os"
)

// styled has nothing to do: these systems' terminals obey colour codes unasked.
func styled(file *os.File) io.Writer { return file }
