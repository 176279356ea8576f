package web

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/view"
)

const screenLogLength = 25

var tablePage = route{template: "table.html", title: "Table", feed: tableFeed, show: showTable}

// situation is the strip above the cards.
type situation struct {
	Fight     *view.Fight
	NightLeft gametime.Duration
}

func tableParts(r *campaign.Reading) ([]part, error) {
	state := r.State
	known := view.KnownNames(state)
	var party, monsters, entries []part
	for _, c := range state.Characters {
		shown := card{state: state.Only(c), brief: c.Monster, Turn: state.Fight != nil && state.Fight.Current == c.ID}
		if known[c.ID] != c.Name {
			shown.KnownAs = known[c.ID]
		}
		if p := (part{id: "card-" + string(c.ID), template: "card", data: shown}); c.Monster {
			monsters = append(monsters, p)
		} else {
			party = append(party, p)
		}
	}
	err := r.Entries("", func(entry view.Entry) bool {
		entries = append(entries, part{id: fmt.Sprint("entry-", entry.Number), template: "logged", data: entry})
		return len(entries) < screenLogLength
	})
	strip := []part{{id: "situation", template: "situation", data: situationOf(state)}}
	return slices.Concat(strip, list("party", party), list("monsters", monsters), list("log", entries)), err
}

func situationOf(state *engine.State) situation {
	now := situation{Fight: view.FightOf(state)}
	if state.Resumable() {
		now.NightLeft = state.Night.Left()
	}
	return now
}
