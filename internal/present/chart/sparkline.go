package chart

import (
	"fmt"
	"math"
	"sort"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

// Sparklines draws each series as a line of blocks for a terminal, all to one scale.
func (p Panel) Sparklines() []string {
	const width = 48
	blocks := []rune("▁▂▃▄▅▆▇█")
	low, high, _ := p.bounds()
	step := max(high.X-low.X, 1) / (width - 1)
	lines := make([]string, len(p.Series))
	for i, series := range p.Series {
		line := make([]rune, width)
		for column := range line {
			line[column] = ' '
			y := series.peak(low.X+step*float64(column-1), low.X+step*float64(column)+step/1e6)
			if !math.IsNaN(y) && y >= low.Y {
				line[column] = blocks[int((y-low.Y)/max(high.Y-low.Y, 1)*float64(len(blocks)-1)+0.5)]
			}
		}
		lines[i] = string(line)
	}
	return lines
}

// peak is the highest value set within a stretch, so that a pool filled and spent at once still shows;
// else the value that holds through it; else NaN.
func (s Series) peak(after, until float64) float64 {
	beyond := func(x float64) int { return sort.Search(len(s.Points), func(i int) bool { return s.Points[i].X > x }) }
	first, end := beyond(after), beyond(until)
	if end == 0 || first == len(s.Points) {
		return math.NaN()
	}
	y := s.Points[end-1].Y
	for _, point := range s.Points[first:end] {
		if point.Y > y {
			y = point.Y
		}
	}
	return y
}

// Span stands in for the axes that sparklines lack.
func (p Panel) Span() string {
	low, high, cut := p.bounds()
	if cut {
		return fmt.Sprintf("%s to %s over %s, and blank where lower", p.Y.show(low.Y), p.Y.show(high.Y), p.X.show(high.X-low.X))
	}
	if p.X.Time {
		return fmt.Sprintf("%s to %s over %s", p.Y.show(low.Y), p.Y.show(high.Y), p.X.show(high.X-low.X))
	}
	return fmt.Sprintf("up to %s, for %s %s to %s", p.Y.show(high.Y), p.X.Label, p.X.show(low.X), p.X.show(high.X))
}

func (a Axis) show(value float64) string {
	switch {
	case a.Time:
		return gametime.Duration(value).String()
	case value >= 0 && int(value) < len(a.Names):
		return a.Names[int(value)]
	}
	return fmt.Sprintf("%.0f", value)
}
