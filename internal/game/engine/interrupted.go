package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Night is what an ambush left of a camp, or of a journey.
type Night struct {
	Watches []Watch `json:"watches"`
	// Journey goes on after the watches. It may be nil.
	Journey *Journey `json:"journey,omitempty"`
	// Stopped is the time since the campaign's start at which the ambush came.
	Stopped gametime.Duration `json:"stopped"`
	// Earlier are the marches that were interrupted before this was, oldest first. Each has its turn once this is over.
	Earlier []Journey `json:"earlier,omitempty"`
}

func (n *Night) Left() gametime.Duration {
	if n.Journey != nil {
		return lengthOf(n.Watches) + n.Journey.Left
	}
	return lengthOf(n.Watches)
}

// Interrupted gives what resume would play, or nil. A night or a stay expires once more time has passed than was left of it,
// but a march waits.
func (s *State) Interrupted() *Night {
	if s.Night != nil && s.Clock.Elapsed-s.Night.Stopped <= s.Night.expiresAfter() {
		return s.Night
	}
	return nextMarch(s.Night.marches(), s.Clock.Elapsed)
}

func (n *Night) expiresAfter() gametime.Duration {
	if n.Journey != nil && n.Journey.Lasts {
		return lengthOf(n.Watches)
	}
	return n.Left()
}

// marches lists all that does not expire, oldest first. The night may be nil.
func (n *Night) marches() []Journey {
	switch {
	case n == nil:
		return nil
	case n.Journey != nil && n.Journey.Lasts && n.Journey.Left > 0:
		return append(slices.Clone(n.Earlier), *n.Journey)
	}
	return n.Earlier
}

// nextMarch makes the latest of some marches the one to resume. It gives nil if there are none.
func nextMarch(marches []Journey, now gametime.Duration) *Night {
	last := len(marches) - 1
	if last < 0 {
		return nil
	}
	return &Night{Journey: new(marches[last]), Stopped: now, Earlier: marches[:last:last]}
}

// interrupt keeps what an ambush has left, on top of any marches that were waiting already.
func (g *game) interrupt(left *Night) {
	left.Stopped, left.Earlier = g.Clock.Elapsed, g.Night.marches()
	if len(left.Earlier) >= limits.Journeys {
		failf(usererror.TooLarge,
			"too many journeys are waiting to be resumed: the limit is %d, so give some up with resume none", limits.Journeys)
	}
	g.Night = left
}

// Abandon gives up what resume would have played.
type Abandon struct{}

func (Abandon) play(g *game) {
	left := g.Interrupted()
	if left == nil {
		fail(errNothingToResume)
	}
	g.Night = nextMarch(left.Earlier, g.Clock.Elapsed)
	g.note(Fact{Kind: "given_up", Time: left.Left()})
	g.noteWaitingMarch()
}

var errNothingToResume = refusal("there is no interrupted night or journey to resume: start one with camp or travel")

func (g *game) noteWaitingMarch() {
	if marches := g.Night.marches(); len(marches) > 0 {
		g.note(Fact{Kind: "journey_waits", Time: marches[len(marches)-1].Left})
	}
}
