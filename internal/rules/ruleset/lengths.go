package ruleset

import (
	"slices"
	"unicode/utf8"

	"github.com/recoup-rpg/recoup/internal/base/limits"
)

// labelKeys hold the texts that stand in headings, menus and lines of the log.
var labelKeys = []string{"name", "game", "label", "aliases", "choices", "topic"}

// checkLengths goes through every text in a file, those of its versions and proposals too.
// What it finds are only mistakes, since a campaign may have stored such a file.
func (l *layers) checkLengths(n *node) {
	limit := limits.RulesetProse
	if slices.Contains(labelKeys, n.key) {
		limit = limits.RulesetLabel
	} else if n.key == string(DoTell) {
		limit = limits.RulesetTell
	}
	if length := utf8.RuneCountInString(n.text); length > limit {
		l.mistakes.add(n.at, "%.60s: this has %d letters, and the limit is %d: shorten it", n.key, length, limit)
	}
	for _, child := range n.children {
		l.checkLengths(child)
	}
}
