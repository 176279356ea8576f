package command

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// NamedFoes gives the names under which a line may look for foes or save them, so that only those need be read from
// a large bestiary. The state's bestiary must hold the encounters. Some of the names may be nobody's.
func (l Line) NamedFoes(state *engine.State) (names []string) {
	if l.Verb.Name == "add" {
		// A monster that is given its own hits is still hidden if the foe of that name is.
		names = append(names, l.Args[0])
	} else if l.Verb.Name == "bestiary" && l.Word(0) == "save" {
		for _, c := range state.Characters {
			stem, _, _ := engine.Numbered(c.Name)
			names = append(names, stem)
		}
	}
	return slices.Concat(names, slices.Concat(l.wantedFoes(state)...))
}

// HasItsFoes reports whether a state with only the NamedFoes is enough to play the line.
// It is not if a foe is unknown, because the refusal suggests the nearest of all the names.
func (l Line) HasItsFoes(state *engine.State) bool {
	if !slices.Contains([]string{"add", "encounter", "bestiary"}, l.Verb.Name) {
		return false
	}
	known := map[string]bool{}
	for _, foe := range state.Bestiary.Kept().Foes {
		known[engine.Fold(foe.Name)] = true
	}
	// The ruleset's own foes cannot be removed.
	if l.Verb.Name != "bestiary" {
		for _, monster := range builtin.Monsters(state.Book) {
			known[engine.Fold(monster.Name)] = true
		}
	}
	return !slices.ContainsFunc(l.wantedFoes(state), func(readings []string) bool {
		return !slices.ContainsFunc(readings, func(name string) bool { return known[engine.Fold(name)] })
	})
}

// wantedFoes gives the ways to read each foe that the line must find. "Orc:3" is one foe of that name, or three Orcs.
func (l Line) wantedFoes(state *engine.State) (wanted [][]string) {
	switch verb, word := l.Verb.Name, l.Word(0); {
	case verb == "add":
		b := &binder{Line: l, state: state}
		if !b.givesHits(b.settings(l.Args[1:])) {
			wanted = append(wanted, l.Args[:1])
		}
	case verb == "bestiary" && word == "remove":
		wanted = append(wanted, []string{strings.Join(l.Args[1:], " ")})
	case verb == "encounter" && word == "save" && len(l.Args) > 2:
		for _, pack := range l.Args[2:] {
			readings := []string{pack}
			if i := strings.LastIndex(pack, ":"); i >= 0 {
				readings = append(readings, pack[:i])
			}
			wanted = append(wanted, readings)
		}
	case verb == "encounter" && word == "start" && len(l.Args) == 2:
		// An unknown encounter has no packs, and is refused later.
		encounter, _ := state.Bestiary.Encounter(l.Args[1])
		for _, pack := range encounter.Packs {
			wanted = append(wanted, []string{pack.Foe})
		}
	}
	return wanted
}

// givesHits is true of the settings of someone new, who needs no figures from the bestiary.
func (b *binder) givesHits(settings []ruleset.Setting) bool {
	return slices.ContainsFunc(settings, func(given ruleset.Setting) bool { return b.sets(given, b.state.Book.Damage.Pool) })
}
