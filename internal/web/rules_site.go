package web

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"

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

func describeRulesSite(schemas) *huma.Operation {
	return operation("getRulesSite", "Publish the rules",
		answer("What rules publish writes, as a zip. It is for a GM.", "application/zip", &huma.Schema{Type: huma.TypeString, Format: "binary"}),
		&huma.Param{
			Name: "ruleset", In: "query", Schema: &huma.Schema{Type: huma.TypeString},
			Description: "A built-in ruleset, or a version of the campaign's such as @beta. The campaign's rules if left out.",
		})
}
