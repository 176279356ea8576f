package ruletext

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// mostAdditions is how many new things are told in full. More are only named, so that what changes is not lost among them.
const mostAdditions = 10

// Announcement is what the table is told when the rules change. It names no character and no file's place.
func Announcement(from, to *ruleset.Book) []string {
	all := Differences(from, to, Players)
	added := lists.Filter(all, func(d Difference) bool { return d.Change == Added })
	switch {
	case len(all) == 0:
		return []string{"For the party nothing differs from the rules that it was just playing."}
	case len(added) <= mostAdditions:
		return lists.Map(all, Difference.Sentence)
	}
	var lines []string
	for _, alike := range grouped(lists.Without(all, added...)) {
		lines = append(lines, together(alike).Sentence())
	}
	var others []string
	for _, alike := range grouped(lists.Map(added, func(d Difference) Difference { d.To = ""; return d })) {
		switch sort := alike[0].sort; sort {
		case "":
			others = append(others, alike[0].Label)
		case "table", "formula":
			others = append(others, phrase.Count(int64(len(alike)), sort))
		default:
			lines = append(lines, together(alike).Sentence())
		}
	}
	if len(others) > 0 {
		lines = append(lines, "It also adds "+phrase.Join(others, "and")+".")
	}
	return append(lines, "To read the new rules in full, say rules show.")
}

// grouped gathers the things of one sort that differ in the same way.
func grouped(differences []Difference) (groups [][]Difference) {
	for _, d := range differences {
		i := slices.IndexFunc(groups, func(group []Difference) bool {
			first := group[0]
			return d.sort != "" && first.sort == d.sort && first.Change == d.Change && first.From == d.From && first.To == d.To
		})
		if i < 0 {
			groups = append(groups, []Difference{d})
		} else {
			groups[i] = append(groups[i], d)
		}
	}
	return groups
}

// together makes one difference of a group, labelled "the conditions “prone” and “staggered”".
func together(group []Difference) Difference {
	all := group[0]
	if len(group) > 1 {
		sort := all.sort + "s"
		if stem, is := strings.CutSuffix(all.sort, "y"); is {
			sort = stem + "ies"
		}
		all.Label = "the " + sort + " " + phrase.Join(lists.Map(group, func(d Difference) string { return "“" + d.name + "”" }), "and")
	}
	return all
}
