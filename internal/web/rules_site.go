package web

import (
	"net/http"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/console"
)

// getRulesSite is rules publish for those with no folder to write to.
func getRulesSite(w http.ResponseWriter, req *call) error {
	if req.Player != "" {
		return campaign.OnlyGM("rules publish")
	}
	done, err := req.Server.QueueSlowWork(req.Request)
	if err != nil {
		return err
	}
	defer done()
	wanted := console.NamedRules{Name: req.URL.Query().Get("ruleset")}
	site, err := console.Site(req.Context(), console.Request{Campaign: req.Campaign, Files: req.Upload}, wanted)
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
