package chart

import (
	"math"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

// scale places an axis's values between two coordinates.
type scale struct {
	label            string
	names            []string
	low, high        float64
	unit, step       float64
	fromEdge, toEdge float64
}

func newScale(axis Axis, low, high, fromEdge, toEdge float64) scale {
	s := scale{label: axis.Label, names: axis.Names, low: low, high: max(high, low+1), unit: 1, fromEdge: fromEdge, toEdge: toEdge}
	steps := []float64{1, 2, 5, 10}
	if axis.Time {
		unit, name := timeUnit(gametime.Duration(s.high))
		s.unit, s.label = float64(unit), strings.TrimPrefix(s.label+", "+name, ", ")
		if unit == gametime.Hour {
			steps = []float64{1, 2, 4, 8, 12, 24}
		}
	}
	const mostTicks = 7
	least := max((s.high-s.low)/s.unit/mostTicks, 1)
	magnitude := math.Pow(10, math.Floor(math.Log10(least)))
	if s.unit == float64(gametime.Hour) {
		magnitude = 1
	}
	for _, step := range steps {
		s.step = step * magnitude * s.unit
		if step*magnitude >= least {
			break
		}
	}
	return s
}

func timeUnit(longest gametime.Duration) (gametime.Duration, string) {
	switch {
	case longest > gametime.Week:
		return gametime.Day, "days"
	case longest > 3*gametime.Hour:
		return gametime.Hour, "hours"
	case longest > 3*gametime.Minute:
		return gametime.Minute, "minutes"
	}
	return gametime.Second, "seconds"
}

func (s scale) place(value float64) float64 {
	return s.fromEdge + (value-s.low)/(s.high-s.low)*(s.toEdge-s.fromEdge)
}

type tick struct {
	at   float64
	text string
}

func (s scale) ticks() (ticks []tick) {
	for n := math.Ceil(s.low / s.step); n*s.step <= s.high; n++ {
		value := int(math.Round(n * s.step / s.unit))
		text := strconv.Itoa(value)
		if value >= 0 && value < len(s.names) {
			text = s.names[value]
		}
		ticks = append(ticks, tick{s.place(n * s.step), text})
	}
	return ticks
}
