package cli

import (
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// styled asks the classic console to obey colour codes, which it otherwise prints.
// One that will not is disguised as a plain writer, and those are sent no codes.
func styled(file *os.File) io.Writer {
	handle := windows.Handle(file.Fd())
	var mode uint32
	if windows.GetConsoleMode(handle, &mode) != nil {
		return file
	}
	if windows.SetConsoleMode(handle, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) != nil {
		return struct{ io.Writer }{file}
	}
	return file
}
