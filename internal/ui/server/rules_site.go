package server

import (
	"net/http"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
)

// getRulesSite is rules publish for those with no folder to write to.
func getRulesSite(w http.ResponseWriter, req *call) error {
	if !req.IsGM() {
		return campaign.OnlyGM("rules publish")
	}
	done, err := req.Server.QueueSlowWork(req.Request)
	if err != nil {
		return err
	}
	defer done()
	wanted := dispatch.NamedRules{Name: req.URL.Query().Get("ruleset")}
	site, err := dispatch.Site(req.Context(), dispatch.Request{Role: req.Role, Campaign: req.Campaign, Files: req.Upload}, wanted)
	if err != nil {
		return err
	}
	archive, err := site.Zip()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/zip")
	w.Header().Set("Content-Disposition", `attachment; filename="rules-site.zip"`)
	_, _ = w.Write(archive)
	return nil
}
