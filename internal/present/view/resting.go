package view

import (
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
)

// RestAhead is one of the ruleset's rests, with what a character is waiting for from it.
type RestAhead struct {
	Rest
	// Brings reads "HP and 1st-level slots", and is "" if nothing is waited for.
	Brings string
}

// Over is true from the end of one until the next begins.
func (r RestAhead) Over() bool { return r.Finished && r.Done == 0 }

// RestsAhead leaves out a rest that would bring nothing back, unless it has just been finished.
func (card Card) RestsAhead() (all []RestAhead) {
	for _, rest := range card.Rests {
		waiting := lists.Filter(card.Gauges, func(g Gauge) bool { return g.Awaits == rest.ID })
		ahead := RestAhead{rest, phrase.Join(lists.Map(waiting, func(g Gauge) string { return g.Label }), "and")}
		if ahead.Brings != "" || (ahead.Over() && card.Book.Rest(rest.ID).Gap == nil) {
			all = append(all, ahead)
		}
	}
	return all
}

// Filling are the pools that are not full, and do not wait for one of the ruleset's rests.
func (card Card) Filling() []Gauge {
	return lists.Filter(card.Gauges, func(g Gauge) bool { return g.Taken > 0 && g.Awaits == "" && !g.Open })
}
