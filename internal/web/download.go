package web

import (
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/catalogue"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/roster"
)

// download is the page's form of the commands that write a file in the terminal.
func download(w http.ResponseWriter, v *call) error {
	if v.Player != "" {
		return campaign.OnlyGM("downloads")
	}
	name := v.PathValue("file")
	send := func(content io.ReadSeeker) {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		http.ServeContent(w, v.Request.Request, name, time.Time{}, content)
	}
	var content []byte
	var err error
	switch name {
	case "backup.recoup":
		// Opened again, a backup is called after its file.
		if file, open := v.Server.File(); open {
			name = catalogue.BackupName(file, time.Now())
		}
		return v.backup(send)
	case "party.csv":
		content, err = v.export(roster.CSV)
	case "party.xlsx":
		content, err = v.export(roster.XLSX)
	case "log.md":
		content, err = v.markdownLog()
	default:
		err = refusal.Unknown("download", name, []string{"backup.recoup", "party.csv", "party.xlsx", "log.md"})
	}
	if err == nil {
		send(bytes.NewReader(content))
	}
	return err
}

func (v *call) export(format roster.Format) ([]byte, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	return roster.Export(state, format)
}

func (v *call) markdownLog() ([]byte, error) {
	reply, err := v.Ask("log", "--markdown")
	if err != nil {
		return nil, err
	}
	return []byte(report.Plain(reply.Text())), nil
}

func (v *call) backup(send func(io.ReadSeeker)) error {
	c, err := v.Campaign()
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "recoup")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "backup.recoup")
	// Cancelling would drop the connection, and with it a sample in memory.
	if err := c.Backup(context.WithoutCancel(v.Context()), path); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	send(file)
	return nil
}
