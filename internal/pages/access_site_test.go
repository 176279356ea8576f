package pages_test

import (
	"path/filepath"
	"testing"

	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/publish"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/web/webtest"
)

func TestAnyoneCanReadAPublishedSite(t *testing.T) {
	book, err := rules.Load("designer-drafts.toml", nil, files.Folder("../../examples/house-rules").FindRules)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	site, err := publish.New(t.Context(), book)
	if err == nil {
		err = site.Write(filepath.Join(folder, "embers"))
	}
	if err != nil {
		t.Fatal(err)
	}
	host := webtest.ServeFiles(t, folder)
	page := host.Open("/embers/", webtest.Laptop)
	for name, heading := range map[string]string{
		"index": "Embers, beta draft", "version-alpha": "Embers, alpha draft", "changes": "What changed", "decisions": "Decisions",
	} {
		page.Go("/embers/" + name + ".html")
		page.See("h1", heading)
		inspect(t, page, "site-"+name)
	}
}
