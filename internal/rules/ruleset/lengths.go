package ruleset

import (
	"regexp"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/recoup-rpg/recoup/internal/base/limits"
)

// labelKeys hold the texts that stand in headings, menus and lines of the log.
var labelKeys = []string{"name", "game", "label", "aliases", "choices", "topic"}

// brokenLink has a space, or no host.
var brokenLink = regexp.MustCompile(`^https?://($|/|.* )`)

// checkTexts goes through every text in a file, those of its versions and proposals too.
// What it finds are only mistakes, since a campaign may have stored such a file.
func (l *layers) checkTexts(n *node) {
	limit := limits.RulesetProse
	if slices.Contains(labelKeys, n.key) {
		limit = limits.RulesetLabel
	} else if n.key == string(DoTell) {
		limit = limits.RulesetTell
	}
	if length := utf8.RuneCountInString(n.text); length > limit {
		l.mistakes.add(n.at, "%.60s: this has %d letters, and the limit is %d: shorten it", n.key, length, limit)
	}
	if n.key == "date" && len(n.text) == len(time.DateOnly) && date.MatchString(n.text) {
		if _, err := time.Parse(time.DateOnly, n.text); err != nil {
			l.mistakes.add(n.at, "date: there is no day %s in the calendar: check the month and the day", n.text)
		}
	}
	if (n.key == "link" || n.key == "verdict_link") && brokenLink.MatchString(n.text) {
		l.mistakes.add(n.at, "%s: this is not one whole web address: give just the address, and write any space in it as %%20", n.key)
	}
	for _, child := range n.children {
		l.checkTexts(child)
	}
}
