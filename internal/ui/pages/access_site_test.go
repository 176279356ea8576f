package pages_test

import (
	"path/filepath"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
	"github.com/recoup-rpg/recoup/internal/ui/site"
)

func TestAnyoneCanReadAPublishedSite(t *testing.T) {
	book, err := ruleset.Load("designer-drafts.toml", nil, files.Folder("../../../examples/house-rules").FindRules)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	site, err := site.New(t.Context(), book)
	if err == nil {
		err = site.Write(filepath.Join(folder, "embers"))
	}
	if err != nil {
		t.Fatal(err)
	}
	host := browser.ServeFiles(t, folder)
	page := host.Open("/embers/", browser.Laptop)
	for name, heading := range map[string]string{
		"index": "Embers, beta draft", "version-alpha": "Embers, alpha draft", "changes": "What changed", "decisions": "Decisions",
	} {
		page.Go("/embers/" + name + ".html")
		page.See("h1", heading)
		inspect(t, page, "site-"+name)
	}
}
