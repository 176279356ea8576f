package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/limits"
)

// passOn puts the text of a tell step into the log, until the command has told as much as one entry may hold.
func (s *sheet) passOn(text string) {
	if s.ledger == nil {
		return
	}
	if s.budget.told > limits.ToldBytes {
		if untold := (Fact{Kind: "too_many_messages"}); !s.ledger.hasTold(untold) {
			s.tell(untold)
		}
		return
	}
	// A full list drops its last events to take a new one, so count only what it has grown by.
	before := s.ledger.eventBytes()
	s.tell(Fact{Text: text})
	s.budget.told += s.ledger.eventBytes() - before
}

func (l *ledger) eventBytes() (bytes int) {
	for _, event := range l.events {
		bytes += len(event.Text)
	}
	return bytes
}

func (l *ledger) hasTold(fact Fact) bool {
	return slices.ContainsFunc(l.events, func(e Event) bool { return e.Equal(&fact) })
}
