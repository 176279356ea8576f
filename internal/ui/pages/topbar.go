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
	if m.Undo, err = r.Undoable(); err != nil {
		return nil, err
	}
	if m.Redo, err = r.Redoable(); err != nil {
		return nil, err
	}
	served, err := r.Served()
	if err != nil {
		return nil, err
	}
	links, err := r.Invitations()
	m.Mark = markOf(fmt.Sprint(links, served))
	return m, err
}

func markOf(text string) string { return string(campaign.HashOf(text))[:16] }
