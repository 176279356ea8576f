package server

import (
	"bytes"
	"io"
	"mime"
	"net/http"
	"os"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

// download is the page's form of the commands that write a file in the terminal.
func download(w http.ResponseWriter, req *call) error {
	if !req.IsGM() {
		return command.OnlyGM("downloads")
	}
	name := req.PathValue("file")
	send := func(content io.ReadSeeker) {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		http.ServeContent(w, req.Request.Request, name, time.Time{}, content)
	}
	var content []byte
	var err error
	switch name {
	case "backup.recoup":
		// Opened again, a backup is called after its file.
		if file, open := req.Server.File(); open {
			name = backups.BackupName(file, time.Now())
		}
		return req.backup(send)
	case "party.csv":
		content, err = req.export(spreadsheet.CSV)
	case "party.xlsx":
		content, err = req.export(spreadsheet.XLSX)
	case "log.md":
		content, err = req.markdownLog()
	default:
		err = usererror.Unknown("download", name, []string{"backup.recoup", "party.csv", "party.xlsx", "log.md"})
	}
	if err == nil {
		send(bytes.NewReader(content))
	}
	return err
}

func (req *call) export(format spreadsheet.Format) ([]byte, error) {
	c, err := req.Campaign()
	if err != nil {
		return nil, err
	}
	state, err := c.State(req.Context())
	if err != nil {
		return nil, err
	}
	return spreadsheet.Export(state, format)
}

func (req *call) markdownLog() ([]byte, error) {
	reply, err := req.Ask("log", "--markdown")
	if err != nil {
		return nil, err
	}
	return []byte(terminal.Plain(reply.Text())), nil
}

func (req *call) backup(send func(io.ReadSeeker)) error {
	c, err := req.Campaign()
	if err != nil {
		return err
	}
	return files.WithScratch(os.TempDir(), func(scratch string) error {
		if err := c.CopyInto(req.Context(), scratch); err != nil {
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
