package server

import (
	"net/http"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/ui/site"
)

// getRulesSite is rules publish for those with no folder to write to.
func getRulesSite(w http.ResponseWriter, req *call) error {
	if !req.IsGM() {
		return command.OnlyGM("rules publish")
	}
	done, err := req.Server.QueueSlowWork(req.Request)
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
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/zip")
	w.Header().Set("Content-Disposition", `attachment; filename="rules-site.zip"`)
	_, _ = w.Write(archive)
	return nil
}
