package dice

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Openness says when a die is rolled again.
type Openness string

const (
	// OpenEnded rolls again and adds on 96 to 100, and rolls again and subtracts on 01 to 05.
	OpenEnded Openness = "oe"
	// OpenEndedHigh only adds.
	OpenEndedHigh Openness = "oeh"
	// Exploding rolls again and adds on the highest face.
	Exploding Openness = "!"
)

// OpenForm matches an Openness.
const OpenForm = `(?:oeh|oe|!)`

// openFaces is how many faces at each end of a d100 are open.
const openFaces = 5

func (g Group) checkOpen() error {
	switch {
	case g.Open == Exploding && g.Sides < 2:
		return usererror.New(usererror.Invalid, "%s would never stop rolling: use a die with more sides", g)
	case g.Open != Exploding && g.Open != "" && g.Sides != 100:
		return usererror.New(usererror.Invalid, "only a d100 is open-ended: write %dd%d! to roll again on the highest face", g.Count,
			g.Sides)
	}
	return nil
}

// closed gives the lowest and the highest first roll that stands as it is.
func (g Group) closed() (low, high int64) {
	switch g.Open {
	case OpenEnded:
		return openFaces + 1, g.Sides - openFaces
	case OpenEndedHigh:
		return 1, g.Sides - openFaces
	case Exploding:
		return 1, g.Sides - 1
	}
	return 1, g.Sides
}

// throw rolls one die of the group.
func (g Group) throw(next func() int64) []int64 {
	low, high := g.closed()
	faces, sign := []int64{next()}, int64(1)
	if faces[0] < low {
		sign = -1
	}
	for again := faces[0] < low || faces[0] > high; again; {
		face := next()
		faces, again = append(faces, sign*face), face > high
	}
	return faces
}

// IsOpen reports whether any of the dice may be rolled again, so that there is no highest total.
func (a Amount) IsOpen() bool {
	return slices.ContainsFunc(a.Groups, func(g Group) bool { return g.Open != "" })
}

// FirstFace gives the first roll of a single die that came to a total, or 0 where the total does not tell.
func (a Amount) FirstFace(total int64) int64 {
	if low, high := a.Groups[0].closed(); a.isOneDie() && total >= low && total <= high {
		return total
	}
	return 0
}

func (a Amount) isOneDie() bool { return len(a.Groups) == 1 && a.Groups[0].Count == 1 }

// CheckTotal refuses a total that the dice alone cannot give.
func (a Amount) CheckTotal(total int64) error {
	var least, most int64
	bottomless := false
	for _, g := range a.Groups {
		least, most, bottomless = least+g.Count, most+g.Count*g.Sides, bottomless || g.Open == OpenEnded
	}
	wrong := func(format string, args ...any) error {
		return usererror.New(usererror.Invalid, "%s cannot fall as %d: %s", Amount{Groups: a.Groups}, total, fmt.Sprintf(format, args...))
	}
	first := a.Groups[0]
	low, high := first.closed()
	switch {
	case !a.IsOpen() && (total < least || total > most):
		return wrong("give the dice alone, from %d to %d, with nothing added", least, most)
	case total < least && !bottomless:
		return wrong("give the dice alone, from %d up, with nothing added", least)
	case !a.IsOpen() || !a.isOneDie():
	case total == low-1:
		return wrong("roll again, subtract that, and give the result")
	case total == high+1, first.Open == Exploding && total%first.Sides == 0:
		return wrong("roll again, add that, and give the sum")
	}
	return nil
}

// Average is the mean total, rounded down.
func (a Amount) Average() int64 { return a.Mean().Floor().Whole() }

func (a Amount) Mean() exact.Number {
	sum := exact.Int(a.Plus)
	for _, g := range a.Groups {
		low, high := g.closed()
		mean, sides := exact.Int(g.Sides+1).Div(exact.Int(2)), exact.Int(g.Sides)
		// A further roll is itself open at the top. It is added as often as the first is high, and subtracted as often as that is low.
		further := mean.Mul(sides).Div(exact.Int(high))
		mean = mean.Add(further.Mul(exact.Int(g.Sides - high - (low - 1))).Div(sides))
		sum = sum.Add(mean.Mul(exact.Int(g.Count)))
	}
	return sum
}
