package pages

import (
	"encoding/json"
	"fmt"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// topBar is the live part of every page's top bar. It differs whenever anything that its reader
// may know does, which is how a page with no feed of its own learns to fetch itself again.
type topBar struct {
	Clock gametime.Clock
	Date  string
	GM    bool
	// InRounds shows the seconds, which outside a fight are only what the last one left behind.
	InRounds bool
	// Undo and Redo are nil if there is nothing to take or put back.
	Undo, Redo *view.Entry
	Stamp      string

	links  []campaign.Invitation
	served string
	book   *ruleset.Book
	own    *engine.Character
}

func topBarOf(r Moment, role campaign.Role) (m *topBar, err error) {
	m = &topBar{Clock: r.State.Clock, Date: r.State.DateOf(r.State.Clock.Day()), GM: role.IsGM(), book: r.State.Book}
	if m.Stamp, err = r.stampFor(role); err != nil {
		return nil, err
	}
	if !m.GM {
		m.own, err = campaign.PlayerOf(r.State, role.Player)
		return m, err
	}
	m.InRounds = r.State.Fight != nil
	if m.Undo, err = r.Undoable(); err != nil {
		return nil, err
	}
	if m.Redo, err = r.Redoable(); err != nil {
		return nil, err
	}
	if m.served, err = r.Served(); err != nil {
		return nil, err
	}
	m.links, err = r.Invitations()
	return m, err
}

// Mark stands for what the bar does not show.
func (m *topBar) Mark() (string, error) {
	if m.GM {
		return markOf(fmt.Sprint(m.links, m.served)), nil
	}
	// The rules are marked as they are stored, which includes the proposals being tried.
	known, err := json.Marshal([]any{m.own, m.book.Text, m.book.Settings})
	return markOf(string(known)), err
}

func markOf(text string) string { return string(campaign.HashOf(text))[:16] }
