package pages

import (
	"embed"
	"html/template"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/present/chart"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/present/wording"
)

//go:embed static
var assets embed.FS

//go:embed templates
var written embed.FS

// templates are parsed at first use, so that the terminal's commands do not pay for them.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"capital":     phrase.Capital,
		"percent":     wording.Percent,
		"oddsRows":    wording.OddsRows,
		"oddsFigure":  chart.OddsFigure,
		"planFigure":  chart.PlanFigure,
		"join":        strings.Join,
		"count":       phrase.Count,
		"signed":      view.Signed,
		"roughly":     view.Roughly,
		"toTheMinute": view.ToTheMinute,
		"bar":         shiftBarOf,
		"setbacks":    setbacksOf,
		"citations":   func() citations { return citations{} },
		"hash":        markOf,
		// Package chart escapes every text that it draws.
		"swatch": func(key int) template.HTML { return template.HTML(chart.Swatch(key)) },
		"drawn":  func(panel chart.Panel) template.HTML { return template.HTML(panel.SVG()) },
		"pips":   pips,
		"holder": dispatch.Holder,
		"typed":  phrase.Typed,
	}).ParseFS(written, "templates/*.html"))
})

// pips is true for each of so many marks that is filled.
func pips(filled, all int64) []bool {
	marks := make([]bool, min(all, view.MostPips))
	for i := range marks {
		marks[i] = int64(i) < filled
	}
	return marks
}

func render(name string, data any) (template.HTML, error) {
	var text strings.Builder
	err := templates().ExecuteTemplate(&text, name, data)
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
