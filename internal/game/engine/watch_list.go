package engine

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// WatchList writes a rota as --watch reads it, before quoting. Lengths of 0 are left out.
func WatchList(state *State, watches []Watch) string {
	return watchList(watches, func(id ID) string { return state.Character(id).Name })
}

// WatchRefs is WatchList with ids in place of names, for a page to send.
func WatchRefs(watches []Watch) string { return watchList(watches, ID.Ref) }

func watchList(watches []Watch, word func(ID) string) string {
	list := make([]string, len(watches))
	for i, watch := range watches {
		var sentries []string
		for _, id := range watch.Sentries {
			sentries = append(sentries, word(id))
		}
		if list[i] = cmp.Or(strings.Join(sentries, "+"), ruleset.None); watch.Length > 0 {
			list[i] += ":" + watch.Length.Short()
		}
	}
	return strings.Join(list, ",")
}
