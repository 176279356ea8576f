package view_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

func TestMonstersAreNumberedAmongTheVisible(t *testing.T) {
	// A name in brackets is hidden.
	for roster, want := range map[string]string{
		"Orc-1,(Orc-2),Orc-3":    "Orc-1,,Orc-2",
		"(Orc-1),Orc-2":          ",Orc",
		"Orc-10,Orc-9":           "Orc-2,Orc-1",
		"Orc,(Orc-2),orc-3":      "Orc-1,,orc-2",
		"Guard 2,Guard 5,Rat #4": "Guard 1,Guard 2,Rat",
		"Half-orc,K9,Orc chief":  "Half-orc,K9,Orc chief",
	} {
		state := &engine.State{}
		for name := range strings.SplitSeq(roster, ",") {
			state.Characters = append(state.Characters,
				&engine.Character{ID: engine.ID(name), Name: strings.Trim(name, "()"), Monster: true, Hidden: name[0] == '('})
		}
		known := view.KnownNames(state)
		var names []string
		for _, c := range state.Characters {
			names = append(names, known[c.ID])
		}
		if got := strings.Join(names, ","); got != want {
			t.Errorf("%s: wanted %s, got %s", roster, want, got)
		}
	}
}
