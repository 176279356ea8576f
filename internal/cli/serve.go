package cli

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/inconshreveable/mousetrap"
	"github.com/pkg/browser"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/web"
)

// arguments are the process's, or "serve" for one started by a double click.
func arguments() []string {
	if len(os.Args) == 1 && doubleClicked() {
		return []string{"serve"}
	}
	return os.Args[1:]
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

func (t *terminal) serve(ctx context.Context, line command.Line) error {
	address, _ := line.Flag("addr")
	public, _ := line.Flag("public-url")
	server, err := web.Listen(ctx, web.Config{File: t.file, Address: address, LAN: line.Has("lan"), PublicURL: public})
	if err != nil {
		return err
	}
	fmt.Fprintln(t.out, server.Link())
	fmt.Fprintf(t.err, "The table is open at the GM's link above, for %s. Press Ctrl+C to close it.\n", oneLine(t.file))
	for _, address := range server.Reachable() {
		fmt.Fprintf(t.err, "Players can connect at %s, each with a link from the Players page.\n", address)
	}
	if !line.Has("no-open") {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func() {
			if browser.OpenURL(server.Link()) != nil {
				fmt.Fprintln(t.err, "No browser could be started: copy the link into one.")
			}
		}()
	}
	return server.Serve(ctx)
}
