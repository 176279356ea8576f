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

// bounds is the extent, unless a series plunges so far below zero, as hits do in days of bleeding, that it would flatten the others.
func (p Panel) bounds() (low, high Point, cut bool) {
	low, high = p.extent()
	size := max(high.Y, 1)
	for _, series := range p.Series {
		if len(series.Points) > 0 && series.Points[0].Y < 0 {
			size = max(size, -series.Points[0].Y)
		}
	}
	if low.Y < -max(4*size, 100) {
		low.Y, cut = -size, true
	}
	return low, high, cut
}

// extent holds every point, and a Y of 0.
func (p Panel) extent() (low, high Point) {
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

func (p Panel) draw(c *canvas) {
	const middle = ` text-anchor="middle"`
	low, high, cut := p.bounds()
	x, y := newScale(p.X, low.X, high.X, left, right), newScale(p.Y, low.Y, high.Y, bottom, top)
	// Both ends of the upright axis are ticks.
	y.low, y.high = math.Floor(y.low/y.step)*y.step, math.Ceil(y.high/y.step)*y.step
	if cut {
		y.label += " (cut off below)"
	}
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

// drawLine ends a line where it falls off the chart, and begins it again where it comes back.
func (s Series) drawLine(c *canvas, x, y scale) {
	var path strings.Builder
	isOff := func(i int) bool { return i < 0 || i >= len(s.Points) || s.Points[i].Y < y.low }
	isGap := func(i int) bool {
		return i < 0 || i >= len(s.Points) || math.IsNaN(s.Points[i].Y) || (isOff(i-1) && isOff(i) && isOff(i+1))
	}
	for i, point := range s.Points {
		if isGap(i) {
			continue
		}
		across, up := x.place(point.X), y.place(max(point.Y, y.low))
		switch {
		case isGap(i-1) || (isOff(i-1) && isOff(i)):
			fmt.Fprintf(&path, "M%.1f %.1f", across, up)
		case s.Shape == Steps:
			fmt.Fprintf(&path, "H%.1fV%.1f", across, up)
		default:
			fmt.Fprintf(&path, "L%.1f %.1f", across, up)
		}
		// A point with no neighbour has no line to show it. Any other circle is there only for its tip.
		if isGap(i-1) && isGap(i+1) {
			s.drawDot(c, across, up, 1, point.Tip)
		} else if point.Tip != "" {
			s.drawDot(c, across, up, 0, point.Tip)
		}
	}
	c.add(`<path d="%s" pointer-events="none" %s/>`, path.String(), penOf(s.Key))
}

func (s Series) drawDot(c *canvas, across, up float64, opacity int, tip string) {
	c.add(`<circle cx="%.1f" cy="%.1f" r="4" fill="%s" fill-opacity="%d"><title>%s</title></circle>`,
		across, up, colourOf(s.Key), opacity, escape(tip))
}
