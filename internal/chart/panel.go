package chart

import (
	"fmt"
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const (
	left, right = 62, panelWidth - 18
	top, bottom = 34, panelHeight - 48
)

// bounds holds every point, and a Y of 0.
func (p Panel) bounds() (low, high Point) {
	low, high = Point{X: math.Inf(1)}, Point{X: math.Inf(-1)}
	for _, series := range p.Series {
		var margin float64
		if series.Shape == Bars {
			margin = 0.6
		}
		for _, point := range series.Points {
			low.X, high.X = min(low.X, point.X-margin), max(high.X, point.X+margin)
			if !math.IsNaN(point.Y) {
				low.Y, high.Y = min(low.Y, point.Y), max(high.Y, point.Y)
			}
		}
	}
	if low.X > high.X {
		low.X, high.X = 0, 0
	}
	return low, high
}

func (p Panel) scales() (x, y scale) {
	low, high := p.bounds()
	x, y = newScale(p.X, low.X, high.X, left, right), newScale(p.Y, low.Y, high.Y, bottom, top)
	y.roundOut()
	return x, y
}

func (p Panel) draw(c *canvas) {
	const middle = ` text-anchor="middle"`
	x, y := p.scales()
	c.text(left, 20, ink+` font-weight="bold" font-size="14"`, ansi.Truncate(p.Title, 48, "…"))
	for _, tick := range y.ticks() {
		c.add(`<path d="M%d %.1fH%d" %s/>`, left, tick.at, right, grid)
		c.text(left-6, tick.at+4, faint+` text-anchor="end"`, tick.text)
	}
	for _, tick := range x.ticks() {
		c.add(`<path d="M%.1f %dv5" %s/>`, tick.at, bottom, grid)
		c.text(tick.at, bottom+19, faint+middle, tick.text)
	}
	c.text((left+right)/2, bottom+38, faint+middle, x.label)
	c.text(-(top+bottom)/2, 16, faint+middle+` transform="rotate(-90)"`, y.label)
	for _, series := range p.Series {
		if series.Shape == Bars {
			series.drawBars(c, x, y)
		} else {
			series.drawLine(c, x, y)
		}
	}
}

func (s Series) drawBars(c *canvas, x, y scale) {
	width := 0.8 * (x.place(1) - x.place(0))
	for _, point := range s.Points {
		c.add(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"><title>%s</title></rect>`,
			x.place(point.X)-width/2, y.place(point.Y), width, y.place(0)-y.place(point.Y), colourOf(s.Key), escape(point.Tip))
	}
}

func (s Series) drawLine(c *canvas, x, y scale) {
	var path strings.Builder
	isGap := func(i int) bool { return i < 0 || i >= len(s.Points) || math.IsNaN(s.Points[i].Y) }
	for i, point := range s.Points {
		if isGap(i) {
			continue
		}
		across, up := x.place(point.X), y.place(point.Y)
		switch {
		case isGap(i - 1):
			fmt.Fprintf(&path, "M%.1f %.1f", across, up)
		case s.Shape == Steps:
			fmt.Fprintf(&path, "H%.1fV%.1f", across, up)
		default:
			fmt.Fprintf(&path, "L%.1f %.1f", across, up)
		}
		// A point with no neighbour has no line to show it.
		if alone := isGap(i-1) && isGap(i+1); alone || point.Tip != "" {
			opacity := 0
			if alone {
				opacity = 1
			}
			c.add(`<circle cx="%.1f" cy="%.1f" r="4" fill="%s" fill-opacity="%d"><title>%s</title></circle>`, across, up, colourOf(s.Key), opacity, escape(point.Tip))
		}
	}
	c.add(`<path d="%s" pointer-events="none" %s/>`, path.String(), penOf(s.Key))
}
