package chart_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/present/chart"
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

func TestAPlungeDoesNotFlattenTheOtherLines(t *testing.T) {
	healing := chart.Series{Shape: chart.Steps, Points: []chart.Point{{X: 0, Y: 10}, {X: 3600, Y: 20}, {X: 7200, Y: 40}}}
	bleeding := chart.Series{Key: 1, Shape: chart.Steps, Points: []chart.Point{{X: 0, Y: 10}, {X: 3600, Y: -3000}, {X: 7200, Y: -6000}}}
	panel := chart.Panel{X: chart.Axis{Time: true}, Y: chart.Axis{Label: "hits"}, Series: []chart.Series{healing, bleeding}}
	svg := panel.SVG()
	// The bleeder's line goes down to the foot of the chart after an hour, and no further along.
	if !strings.Contains(svg, ">-40<") || !strings.Contains(svg, "hits (cut off below)") || !strings.Contains(svg, `H262.0V242.0"`) {
		t.Errorf("got %s", svg)
	}
	span, lines := panel.Span(), panel.Sparklines()
	if span != "-40 to 40 over 2 h, and blank where lower" || !strings.HasSuffix(lines[1], " ") {
		t.Errorf("got %s: %q", span, lines)
	}
	// A deep wound that heals is the whole story, and is kept.
	panel.Series[1].Points = []chart.Point{{X: 0, Y: -300}, {X: 7200, Y: 40}}
	if span := panel.Span(); span != "-300 to 40 over 2 h" {
		t.Errorf("got %s", span)
	}
}
