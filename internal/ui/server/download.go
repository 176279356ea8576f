package server

import (
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
	"github.com/recoup-rpg/recoup/internal/ui/site"
)

// download is the page's form of the commands that write a file in the terminal.
func download(w http.ResponseWriter, req *pages.Request) error {
	if !req.IsGM() {
		return command.OnlyGM("downloads")
	}
	c, err := req.Campaign()
	if err != nil {
		return err
	}
	name := req.PathValue("file")
	send := func(content io.ReadSeeker) { sendFile(w, req, name, "application/octet-stream", content) }
	var content []byte
	switch name {
	case "backup.recoup":
		// Opened again, a backup is called after its file.
		if served := req.Server.Served(); served.Open {
			name = backups.BackupName(served.File, time.Now())
		}
		return backUp(req.Context(), c, send)
	case "party.csv", "party.xlsx":
		var state *engine.State
		if state, err = c.State(req.Context()); err == nil {
			content, err = spreadsheet.Export(state, spreadsheet.Format(strings.TrimPrefix(name, "party.")))
		}
	case "log.md":
		var log dispatch.Reply
		if log, err = pages.Ask[dispatch.Reply](req, "log", "--markdown"); err == nil {
			content = []byte(terminal.Plain(log.Text()))
		}
	default:
		err = usererror.Unknown("download", name, []string{"backup.recoup", "party.csv", "party.xlsx", "log.md"})
	}
	if err == nil {
		send(bytes.NewReader(content))
	}
	return err
}

func sendFile(w http.ResponseWriter, req *pages.Request, name, mediaType string, content io.ReadSeeker) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	http.ServeContent(w, req.Request, name, time.Time{}, content)
}

func backUp(ctx context.Context, c *campaign.Campaign, send func(io.ReadSeeker)) error {
	return files.WithScratch(os.TempDir(), func(scratch string) error {
		if err := c.CopyInto(ctx, scratch); err != nil {
			return err
		}
		file, err := os.Open(scratch)
		if err != nil {
			return err
		}
		defer file.Close()
		// Where an open file can be deleted, a kill during a slow download then leaves nothing.
		_ = os.Remove(scratch)
		send(file)
		return nil
	})
}

// getRulesSite is rules publish for those with no folder to write to.
func getRulesSite(w http.ResponseWriter, req *pages.Request) error {
	if !req.IsGM() {
		return command.OnlyGM("rules publish")
	}
	done, err := req.Server.QueueSlowWork(req)
	if err != nil {
		return err
	}
	defer done()
	wanted := command.Named{Name: req.URL.Query().Get("ruleset")}
	book, err := dispatch.RulesToPublish(req.Context(), dispatch.Request{Role: req.Role, Campaign: req.Campaign, Files: req.Upload}, wanted)
	if err != nil {
		return err
	}
	made, err := site.New(req.Context(), book)
	if err != nil {
		return err
	}
	archive, err := made.Zip()
	if err == nil {
		sendFile(w, req, "rules-site.zip", "application/zip", bytes.NewReader(archive))
	}
	return err
}
