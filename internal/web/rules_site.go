package web

import (
	"net/http"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/console"
)

// getRulesSite is rules publish for those with no folder to write to.
func getRulesSite(w http.ResponseWriter, v *call) error {
	if v.Player != "" {
		return campaign.OnlyGM("rules publish")
	}
	done, err := v.Server.Ponder(v.Request)
	if err != nil {
		return err
	}
	defer done()
	wanted := console.NamedRules{Name: v.URL.Query().Get("ruleset")}
	site, err := console.Site(v.Context(), console.Request{Campaign: v.Campaign, Files: v.Upload}, wanted)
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
