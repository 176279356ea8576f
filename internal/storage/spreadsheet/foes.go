package spreadsheet

import (
	"regexp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

var (
	// twoFigures is how a stat block gives a figure and its source: 52 (7d10 + 14), or +7 (17).
	twoFigures = regexp.MustCompile(`^([^()]+?)\s*\(([^()]+)\)$`)
	// qualified marks kinds of damage that count only sometimes, which a list of kinds cannot hold.
	qualified = regexp.MustCompile(`(?i)\b(from|except|unless|while|that|non-?magical)\b|\(`)
)

// rollIn gives the dice that a text is, or "".
func rollIn(text string) string {
	if amount, err := dice.Parse(text); err == nil && !amount.IsFixed() {
		return amount.String()
	}
	return ""
}

// partDice parts 52 (7d10 + 14), either way round. Dice alone have no figure, and anything else has no roll.
func partDice(text string) (figure, roll string) {
	if parts := twoFigures.FindStringSubmatch(text); parts != nil {
		if roll = rollIn(parts[2]); roll != "" {
			return parts[1], roll
		}
		if roll = rollIn(parts[1]); roll != "" {
			return parts[2], roll
		}
	}
	if roll = rollIn(text); roll != "" {
		return "", roll
	}
	return text, ""
}

func holdsDice(text string) bool {
	_, roll := partDice(text)
	return roll != ""
}

// partKinds parts "cold; slashing from nonmagical attacks" into what always holds and the rest.
func partKinds(text string) (always, sometimes string) {
	var plain, rest []string
	for clause := range strings.SplitSeq(text, ";") {
		if qualified.MatchString(clause) {
			rest = append(rest, tidy(clause))
		} else {
			plain = append(plain, clause)
		}
	}
	return strings.Join(plain, ";"), strings.Join(rest, "; ")
}

// recruits numbers the monsters who share a name, going on from the highest number in use.
func (im *importer) recruits() []engine.Recruit {
	numbers, rows := im.state.Numbering(), map[string]int{}
	for _, e := range im.entries {
		if e.Updates == "" {
			rows[engine.Look(numbers.Take(e.Name))]++
		}
	}
	var recruits []engine.Recruit
	for _, e := range im.entries {
		switch stem, _, _ := engine.Numbered(e.Name); {
		case e.Updates != "" || (rows[engine.Look(e.Name)] == 1 && im.present[engine.Look(e.Name)] == nil):
		case im.present[engine.Look(stem)] != nil:
			e.Name = numbers.Another(stem)
		default:
			e.Name = numbers.Next(stem)
		}
		recruits = append(recruits, e.Recruit)
	}
	return recruits
}
