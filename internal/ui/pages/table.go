package pages

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/present/view"
)

const screenLogLength = 25

var tablePage = route{template: "table.html", title: "Table", feed: TableFeed, show: showTable}

func tableParts(r Moment) ([]Part, error) {
	table := r.Table()
	var entries []Part
	err := r.Entries("", func(entry view.Entry) bool {
		entries = append(entries, Part{id: fmt.Sprint("entry-", entry.Number), template: "logged", data: entry})
		return len(entries) < screenLogLength
	})
	strip := []Part{{id: "situation", template: "situation", data: table.Situation()}}
	party, monsters := table.Cards()
	return slices.Concat(strip, list("party", r.cards(party)), list("monsters", r.cards(monsters)), list("log", entries)), err
}

func (r Moment) cards(sources []view.CardSource) (parts []Part) {
	for _, source := range sources {
		parts = append(parts, Part{id: "card-" + string(source.ID()), template: "card", data: source, rough: r.rough})
	}
	return parts
}
