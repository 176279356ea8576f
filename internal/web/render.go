package web

import (
	"embed"
	"html/template"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/view"
)

//go:embed static
var assets embed.FS

//go:embed pages
var pages embed.FS

// templates are parsed at first use, so that the terminal's commands do not pay for them.
var templates = sync.OnceValues(func() (*template.Template, error) {
	return template.New("").Funcs(template.FuncMap{
		"capital":    report.Capital,
		"percent":    report.Percent,
		"mean":       report.Mean,
		"plain":      report.Plain,
		"join":       strings.Join,
		"count":      phrase.Count,
		"roughly":    roughly,
		"setbacks":   setbacksOf,
		"citations":  func() citations { return citations{} },
		"outlook":    report.Outlook,
		"passed":     view.Entry.Moved,
		"notes":      func(entry view.Entry) []string { return forPage(slices.Clone(entry.Notes)) },
		"activities": func(entry view.Entry) []string { return forPage(view.Entry.Activities(entry)) },
		"changeLines": func(entry view.Entry, change view.Change) []string {
			return forPage(report.ChangeLines(entry, change))
		},
	}).ParseFS(pages, "pages/*.html")
})

// forPage gives the terminal's words without its colours.
func forPage(lines []string) []string {
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(report.Plain(line), " -> ", " → ")
	}
	return lines
}

func render(name string, data any) (template.HTML, error) {
	set, err := templates()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = set.ExecuteTemplate(&text, name, data)
	return template.HTML(text.String()), err
}

// writeHTML writes nothing if it gives an error.
func writeHTML(w http.ResponseWriter, status int, name string, data any) error {
	page, err := render(name, data)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, string(page))
	return nil
}
