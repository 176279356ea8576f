package view

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// FoeBrief is a foe's line in a list. One with a stat block has too many figures for that, and gives only the first few.
func FoeBrief(book *ruleset.Book, foe engine.Foe) string {
	if foe.Origin != "" {
		foe.Settings = lists.Filter(foe.Settings, func(figure ruleset.Setting) bool {
			stat := book.Stat(figure.Name)
			return figure.Name == book.Damage.Pool || (stat != nil && stat.BesideName != "")
		})
	}
	challenge := ""
	if foe.Challenge != "" {
		challenge = "Challenge " + foe.Challenge
	}
	return strings.Join(lists.NonZero(FoeSummary(book, foe), challenge, foe.Type, foe.Note), " · ")
}
