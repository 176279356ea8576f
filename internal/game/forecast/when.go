package forecast

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

// When is how long until something happens.
type When struct {
	Outcome WaitKind `json:"outcome"`
	// In is the wait, and the median where there are dice. If the outcome is
	// Later it is how far ahead was looked, and if Never it is null.
	In *gametime.Duration `json:"in"`
	// Range is given where dice make the wait uncertain.
	Range *Range `json:"range,omitempty"`
	// Reason says why it never happens, or why no more is known.
	Reason string `json:"reason,omitempty"`
}

type WaitKind string

const (
	Happens WaitKind = "happens"
	// Later is for what had not happened when the forecast's work ran out.
	Later WaitKind = "later"
	Never WaitKind = "never"
	// behind fills a table's cell for the road, for one who is away.
	behind WaitKind = "stays behind"
)

// Range holds nine in ten of the waits that the dice gave.
type Range struct {
	Soonest gametime.Duration `json:"soonest"`
	// Latest is null if it may never happen.
	Latest *gametime.Duration `json:"latest"`
}

// Now reports whether there is nothing to wait for.
func (w When) Now() bool { return w.Outcome == Happens && *w.In == 0 }

// String reads "5 h", "never" or "about 20 h (12 h to 36 h)".
func (w When) String() string {
	switch {
	case w.Outcome == Never && w.Range != nil:
		return "most likely never (" + w.Range.Soonest.String() + " with luck)"
	case w.Outcome == Never || w.Outcome == behind:
		return string(w.Outcome)
	case w.Outcome == Later:
		return "over " + w.In.String()
	case w.Now():
		return "now"
	case w.Range == nil:
		return w.In.String()
	case w.Range.Latest == nil:
		return "about " + w.In.String() + " (" + w.Range.Soonest.String() + " to never)"
	}
	return "about " + w.In.String() + " (" + w.Range.Soonest.String() + " to " + w.Range.Latest.String() + ")"
}

var outcomeOrder = []WaitKind{Happens, Later, Never}

func (w When) compare(other When) int {
	if w.Outcome != other.Outcome || w.Outcome == Never {
		return slices.Index(outcomeOrder, w.Outcome) - slices.Index(outcomeOrder, other.Outcome)
	}
	return cmp.Compare(*w.In, *other.In)
}

// Median sums up the waits that different falls of the dice gave.
func Median(waits []When) When {
	waits = slices.Clone(waits)
	slices.SortStableFunc(waits, When.compare)
	tail := len(waits) / 20
	middle, soonest, latest := waits[len(waits)/2], waits[tail], waits[len(waits)-1-tail]
	if soonest.Outcome == Happens && soonest.compare(latest) != 0 {
		middle.Range = &Range{Soonest: *soonest.In}
		if latest.Outcome == Happens {
			// A few falls lie closer together than nine in ten do. This margin makes up for that, if the waits follow a bell curve.
			margin := (*latest.In - *soonest.In) * gametime.Duration(max(enoughFalls-len(waits), 0)) / gametime.Duration(5*len(waits))
			middle.Range = &Range{Soonest: max(*soonest.In-margin, gametime.Second), Latest: new(*latest.In + margin)}
		}
	}
	return middle
}
