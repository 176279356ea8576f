package chart_test

import (
	"encoding/xml"
	"testing"

	"github.com/recoup-rpg/recoup/internal/chart"
)

func TestAnyNameLeavesTheSVGWellFormed(t *testing.T) {
	for name, want := range map[string]string{
		`<b a="1">&'`: `<b a="1">&'`, "A\ufffeB\uffff": "A\ufffdB\ufffd", "A\x01\xff": "A\ufffd\ufffd",
	} {
		points := []chart.Point{{X: 0, Y: 1, Tip: name}, {X: 1, Y: 2, Tip: name}}
		figure := chart.Figure{Title: name, Key: []string{name}, Notes: []string{name}, Panels: []chart.Panel{{
			Title: name, X: chart.Axis{Label: name, Names: []string{name, name}}, Y: chart.Axis{Label: name},
			Series: []chart.Series{{Shape: chart.Line, Points: points}, {Shape: chart.Bars, Points: points}},
		}}}
		var svg struct {
			Label string `xml:"aria-label,attr"`
		}
		if err := xml.Unmarshal([]byte(figure.SVG()), &svg); err != nil || svg.Label != want {
			t.Errorf("%q: the title is %q: %v", name, svg.Label, err)
		}
	}
}
