package browser

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
)

const skipped = "SKIPPED: the browser tests, as no Chrome or Chromium was found. Install one, or name it in $CHROME."

// findBrowser gives "" if there is none.
func findBrowser() string {
	places := []string{os.Getenv("CHROME"), "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"}
	switch runtime.GOOS {
	case "darwin":
		for _, name := range []string{"Google Chrome", "Chromium"} {
			app := filepath.Join("Applications", name+".app", "Contents", "MacOS", name)
			places = append(places, "/"+app, filepath.Join(os.Getenv("HOME"), app))
		}
	case "windows":
		for _, folder := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			places = append(places, filepath.Join(os.Getenv(folder), "Google", "Chrome", "Application", "chrome.exe"))
		}
	}
	return firstOnPath(places...)
}

func firstOnPath(places ...string) string {
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path
		}
	}
	return ""
}

// announceSkip writes past go test, which shows nothing of a package that passes: to that command's own output, or else the terminal.
var announceSkip = sync.OnceFunc(func() {
	for _, name := range []string{fmt.Sprintf("/proc/%d/fd/2", os.Getppid()), "/dev/tty", "CONOUT$"} {
		if out, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0); err == nil {
			fmt.Fprintln(out, skipped)
			_ = out.Close()
			return
		}
	}
})
