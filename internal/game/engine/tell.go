package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/limits"
)

const untold = "has more messages from the rules, which are left out because there are too many for one entry"

// passOn puts the text of a tell step into the log, until the command has told as much as one entry may hold.
func (s *sheet) passOn(text string) {
	if s.ledger == nil {
		return
	}
	if s.budget.told > limits.ToldBytes {
		if !slices.ContainsFunc(s.ledger.events, func(e Event) bool { return e.Text == untold }) {
			s.tell(untold)
		}
		return
	}
	// A full list drops its last events to take a new one, so count only what it has grown by.
	before := s.ledger.eventBytes()
	s.tell("%s", text)
	s.budget.told += s.ledger.eventBytes() - before
}

func (l *ledger) eventBytes() (bytes int) {
	for _, event := range l.events {
		bytes += len(event.Text)
	}
	return bytes
}
