package cli

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/inconshreveable/mousetrap"
	"github.com/pkg/browser"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// arguments are the process's. A double click gives none and "Open with" gives only a campaign's file, and both mean serve.
func (t *program) arguments() ([]string, error) {
	args := os.Args[1:]
	if len(args) == 0 {
		if t.clicked = doubleClicked(); t.clicked {
			args = []string{"serve"}
		}
		return args, nil
	}
	file, rest := args[0], args[1:]
	if strings.HasPrefix(file, "-") || !strings.EqualFold(filepath.Ext(file), filepath.Ext(defaultFile)) {
		return args, nil
	}
	t.clicked = len(rest) == 0 && doubleClicked()
	if len(rest) == 0 || strings.HasPrefix(rest[0], "-") {
		// A slip in the name must not look like a campaign that has lost its party.
		if !files.Exists(file) {
			return nil, usererror.New(usererror.NotFound,
				"there is no campaign at %q: check the name, or start one with serve --file", file)
		}
		rest = append([]string{"serve"}, rest...)
	}
	return append([]string{"--file", file}, rest...), nil
}

func doubleClicked() bool {
	switch runtime.GOOS {
	case "windows":
		return mousetrap.StartedByExplorer()
	case "darwin":
		// Finder opens a terminal in the home folder, and types the program's whole path there.
		home, _ := os.UserHomeDir()
		folder, _ := os.Getwd()
		return filepath.IsAbs(os.Args[0]) && folder == home
	}
	// A file manager gives a desktop and no terminal. Whoever pipes the output wants to read the help.
	out, err := os.Stdout.Stat()
	piped := err == nil && out.Mode()&fs.ModeNamedPipe != 0
	desktop := os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
	terminal := os.Getenv("TERM") != "" && os.Getenv("TERM") != "dumb" && os.Getenv("TERM") != "linux"
	return desktop && !terminal && !piped
}

// ownFolder does not depend on where the program lies, which may be a temporary folder that a zip was opened into.
// It is not under Documents, which is often synced while it is written to, and for which macOS asks leave.
func ownFolder() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", usererror.New(usererror.Storage,
			"there is no home folder to keep campaigns in (%v): run recoup serve in a folder of your choice", err)
	}
	// On a disk that ignores case, a folder called Recoup could not lie beside the program.
	return filepath.Join(home, "Recoup campaigns"), nil
}

// hasOwnFile is true if RECOUP_FILE names a campaign, or one lies where the program started, as earlier releases left it.
func (t *program) hasOwnFile() bool {
	_, err := os.Stat(t.file)
	return err == nil || t.file != defaultFile
}

// keepInSight is for an error after a double click, whose window closes with the program, or never opened.
func (t *program) keepInSight(refused *usererror.Error) {
	if term.IsTerminal(os.Stdin.Fd()) {
		fmt.Fprint(t.err, "Press Enter to close this window. ")
		_, _ = bufio.NewReader(os.Stdin).ReadString('\n')
		return
	}
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	page := `<!doctype html><html lang="en"><meta charset="utf-8"><title>Recoup</title><h1>Recoup has stopped</h1><p>`
	_ = browser.OpenReader(strings.NewReader(page + html.EscapeString(refused.Message)))
}
