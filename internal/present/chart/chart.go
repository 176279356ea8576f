// Package chart draws line and bar charts as SVG, the same for a page as for a file.
// It uses attributes and never styles, which pages and forums both strip.
package chart

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Figure is panels that share a key.
type Figure struct {
	Title string
	// Key names the series; a Series refers to it by index.
	Key    []string
	Panels []Panel
	Notes  []string
}

type Panel struct {
	Title  string
	X, Y   Axis
	Series []Series
}

type Axis struct {
	Label string
	// Time marks values that are seconds; they are shown in a unit that suits them.
	Time bool
	// Names, if any, label the values 0, 1, 2 and so on.
	Names []string
}

type Shape int

const (
	Line Shape = iota
	// Steps holds each value until the next.
	Steps
	Bars
)

type Series struct {
	Key   int
	Shape Shape
	// A point whose Y is NaN leaves a gap.
	Points []Point
}

type Point struct {
	X, Y float64
	// Tip is shown on pointing at it.
	Tip string
}

const (
	panelWidth, panelHeight = 480, 290
	lineHeight              = 20
	// A page's stylesheet recolours these by their classes.
	ink, faint, grid = `class="ink" fill="#222"`, `class="faint-ink" fill="#666"`, `class="grid" stroke="#ddd"`
)

// Series differ by dash as well, so that nothing is told by colour alone and one line shows through another.
var (
	colours = []string{"#0072b2", "#d55e00", "#009e73", "#b5529b", "#b88600", "#3fa0d8", "#7a5cc7"}
	dashes  = []string{"none", "9 4", "2 4", "10 4 2 4", "5 5"}
)

func colourOf(key int) string { return colours[key%len(colours)] }

func penOf(key int) string {
	return fmt.Sprintf(`fill="none" stroke="%s" stroke-width="2.4" stroke-dasharray="%s" stroke-linejoin="round"`,
		colourOf(key), dashes[key%len(dashes)])
}

type canvas struct{ strings.Builder }

func (c *canvas) add(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

func (c *canvas) text(x, y float64, attributes, text string) {
	c.add(`<text x="%.1f" y="%.1f" %s>%s</text>`, x, y, attributes, escape(text))
}

func (c *canvas) svg(width, height int, title string) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`role="img" aria-label="%s" font-family="sans-serif" font-size="13">`+"\n%s</svg>\n", width, height, escape(title), c.String())
}

// Swatch is a sample of the line that a key's entry is drawn with.
func Swatch(key int) string {
	return fmt.Sprintf(`<svg width="34" height="10" aria-hidden="true"><path d="M0 5H34" %s/></svg>`, penOf(key))
}

// SVG is the panel alone, with no background.
func (p Panel) SVG() string {
	var c canvas
	p.draw(&c)
	return c.svg(panelWidth, panelHeight, p.Title)
}

// SVG is a whole picture, with its title, key and notes.
func (f Figure) SVG() string {
	columns := min(max(len(f.Panels), 1), 2)
	width := columns * panelWidth
	wrapped := func(text string, letterWidth int) []string {
		return strings.Split(ansi.Wrap(text, (width-32)/letterWidth, ""), "\n")
	}
	var body canvas
	body.add(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	y := 8
	for _, line := range wrapped(f.Title, 10) {
		y += lineHeight + 2
		body.text(16, float64(y), ink+` font-size="17" font-weight="bold"`, line)
	}
	for key, name := range f.Key {
		body.add(`<path d="M16 %dh34" %s/>`, y+lineHeight-4, penOf(key))
		for _, line := range wrapped(name, 8) {
			y += lineHeight
			body.text(58, float64(y), ink, line)
		}
	}
	y += lineHeight / 2
	for i, panel := range f.Panels {
		body.add(`<g transform="translate(%d %d)">`, i%columns*panelWidth, y+i/columns*panelHeight)
		panel.draw(&body)
		body.add("</g>")
	}
	y += (len(f.Panels) + columns - 1) / columns * panelHeight
	for _, note := range f.Notes {
		for _, line := range wrapped(note, 7) {
			y += lineHeight
			body.text(16, float64(y), faint, line)
		}
	}
	return body.svg(width, y+lineHeight, f.Title)
}

// escape also replaces what XML cannot hold at all, such as U+FFFE.
func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // A Builder never fails.
	return escaped.String()
}
