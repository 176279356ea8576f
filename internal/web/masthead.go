package web

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/view"
)

const mastheadFeed = "masthead"

// masthead is the live part of every page's top bar.
type masthead struct {
	Clock gametime.Clock
	GM    bool
	// Undo and Redo are nil if there is nothing to take or put back.
	Undo, Redo *view.Entry
	// Rules changes with the rules, so that a player's reference is fetched again. The GM's pages follow Undo and Redo.
	Rules campaign.TokenHash
}

func mastheadOf(r *campaign.Reading, player engine.ID) (m *masthead, err error) {
	m = &masthead{Clock: r.State.Clock, GM: player == ""}
	if !m.GM {
		m.Rules = campaign.HashOf(fmt.Sprint(r.State.Book.Text, r.State.Book.Settings))
		return m, nil
	}
	if m.Undo, err = r.Undoable(); err == nil {
		m.Redo, err = r.Redoable()
	}
	return m, err
}
