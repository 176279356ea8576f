package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/pkg/browser"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/ui/server"
)

func (t *program) serve(ctx context.Context, line command.Line) error {
	config := server.Config{File: t.file, Address: line.Value("addr"), LAN: line.Has("lan"), PublicURL: line.Value("public-url")}
	if t.clicked && !t.hasOwnFile() {
		folder, err := ownFolder()
		if err != nil {
			return err
		}
		config.File, config.Folder = "", folder
	}
	server, err := server.Listen(ctx, config)
	if err != nil {
		return err
	}
	fmt.Fprintln(t.out, server.Link())
	served := cmp.Or(config.File, "the campaigns in "+config.Folder)
	if config.File != "" && !files.Exists(config.File) {
		served = "you to choose or start a campaign"
	}
	fmt.Fprintf(t.err, "The table is open at the GM's link above, for %s. Press Ctrl+C to close it.\n", oneLine(served))
	// A table whose file is damaged is served all the same, to offer the backups.
	if fault := server.Served().FileFault; usererror.IsDamage(fault) {
		fmt.Fprintf(t.err, "%s.\nThe page offers the backups that Recoup has.\n", oneLine(fault.Error()))
	}
	if t.clicked {
		fmt.Fprintln(t.err, "Leave this window open while you play.")
	}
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
	// The last backup of a long campaign takes a while.
	t.waitForEnd()
	return server.Serve(ctx)
}
