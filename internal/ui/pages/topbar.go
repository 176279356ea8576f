package pages

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// topBar is the live part of every page's top bar. It differs whenever anything that its reader
// may know does, which is how a page with no feed of its own learns to fetch itself again.
type topBar struct {
	Clock view.Clock
	GM    bool
	// InRounds shows the seconds, which outside a fight are only what the last one left behind.
	InRounds bool
	// Undo and Redo are nil if there is nothing to take or put back.
	Undo, Redo *view.Entry
	Stamp      string
	// Mark stands for the links that the GM has given out, which change without a command.
	Mark string
}

func topBarOf(r Moment, role campaign.Role) (m *topBar, err error) {
	table := r.Table()
	m = &topBar{Clock: table.Clock(), GM: role.IsGM()}
	if m.Stamp, err = r.stampFor(role); err != nil || !m.GM {
		return m, err
	}
	m.InRounds = table.InFight()
	m.Undo, m.Redo = r.Undoable(), r.Redoable()
	m.Mark = markOf(fmt.Sprint(r.Invitations(), r.Served()))
	return m, nil
}

func markOf(text string) string { return string(campaign.HashOf(text))[:16] }

// stampFor changes when the game moves on. For the GM that is any command. For a player it is a change to the clock, the turn, the
// rules or their own character, so that it gives no secret away. A page notes it with each tap, in case the tap is sent much later.
func (r Moment) stampFor(role campaign.Role) (string, error) {
	if role.IsGM() {
		return r.Position(), nil
	}
	seat, err := r.Seat(role.Player)
	if err != nil {
		return "", err
	}
	players, err := r.players()
	if err != nil {
		return "", err
	}
	known, err := seat.Fingerprint(players.Fight())
	return markOf(string(known) + r.RulesMark()), err
}

// stamp is "" if the campaign cannot be read.
func (v *Request) stamp() string {
	stamp, _ := read(v, func(r Moment) (string, error) { return r.stampFor(v.Role) })
	return stamp
}

// hasPlayed reports whether the log is known to hold this request's command already.
func (v *Request) hasPlayed() bool {
	played, err := read(v, func(r Moment) (bool, error) { return r.HasPlayed(v.Player, v.Header.Get("Idempotency-Key")), nil })
	return played && err == nil
}
