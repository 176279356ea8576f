package view

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// StatLine reads "Level 4 · Constitution bonus 3".
func (card Card) StatLine() string { return figureLine(card.Book, card.Stats, "") }

// Figures are what the GM reads off a card in a fight.
func (card Card) Figures() string {
	isText := func(stat ruleset.Setting) bool { return card.Book.Stat(stat.Name).Type == ruleset.TypeText }
	return figureLine(card.Book, lists.Filter(card.Stats, isText), card.Deals)
}

// FoeSummary reads "Hits 52 (7d10+14) · Level 5 · Deals 2d8".
func FoeSummary(book *ruleset.Book, foe engine.Foe) string {
	figures := slices.Clone(foe.Settings)
	for i, figure := range figures {
		if figure.Name == book.Damage.Pool && foe.HitRoll != "" {
			figures[i].Value += " (" + foe.HitRoll + ")"
		}
	}
	if foe.Hidden {
		return figureLine(book, figures, foe.Deals) + " · Arrives hidden"
	}
	return figureLine(book, figures, foe.Deals)
}

func figureLine(book *ruleset.Book, figures []ruleset.Setting, deals string) string {
	parts := each(figures, func(figure ruleset.Setting) string {
		return phrase.Capital(shortLabel(book, figure.Name)) + " " + figure.Value
	})
	if deals != "" {
		parts = append(parts, "Deals "+deals)
	}
	return strings.Join(parts, " · ")
}

// shortLabel is a pool's or a stat's label or, for a figure that tables know by its initials, those.
func shortLabel(book *ruleset.Book, id string) string {
	if stat := book.Stat(id); stat != nil && stat.BesideName != "" {
		return stat.BesideName
	} else if stat != nil && stat.Type == ruleset.TypeText && len(id) <= 3 {
		return strings.ToUpper(id)
	}
	return book.LabelOf(id)
}
