package view

import (
	"fmt"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Tag is a remark in as few words as a row has room for.
type Tag struct {
	// Icon is an id in the pages' icons.svg, and also decides the colour.
	Icon ruleset.Icon
	// Short reads "Ankle −25 · 4 days".
	Short string
}

func iconOf(held engine.Condition, written *ruleset.Condition) ruleset.Icon {
	switch held.Sort {
	case engine.Bleeding:
		return "bleeding"
	case engine.Held:
		return "bandage"
	case engine.Stunned:
		return "stun"
	case engine.Injured:
		return "injury"
	case engine.Maimed:
		return "limb"
	case engine.Owed:
		return "dice"
	case engine.Boosted:
		return "shield"
	case engine.Healing:
		return "healing"
	}
	return iconOfMark(written, held.Penalty)
}

// iconOfMark takes nil for a condition that the GM made up.
func iconOfMark(written *ruleset.Condition, penalty int64) ruleset.Icon {
	if written == nil {
		written = &ruleset.Condition{}
	}
	switch {
	case written.Icon != "":
		return written.Icon
	case written.HoldsClock:
		return "skull"
	case written.KnocksOut:
		return "moon"
	case written.Incapacitates:
		return "stun"
	case penalty < 0 || written.HoldsDeath:
		return "shield"
	case penalty > 0 || written.Penalty != nil:
		return "penalty"
	}
	return "mark"
}

// Signed writes a number with a real minus sign, which lines up with the plus.
func Signed(n int64) string { return strings.Replace(fmt.Sprintf("%+d", n), "-", "−", 1) }

// short is a condition's name, its one figure that matters, and what is left of it.
func (c *Condition) short(round gametime.Duration) string {
	name, figure := c.Label, ""
	if c.Penalty != 0 {
		figure = Signed(c.Penalty)
	}
	switch c.Kind {
	case engine.Bleeding:
		name, figure = c.Name, fmt.Sprint(c.Number, "/round")
	case engine.Held:
		name, figure = c.Name, fmt.Sprint(c.Number, "/round, held")
	case engine.Healing:
		name, figure = c.Name, fmt.Sprint("+", c.Number, "/round")
	case engine.Stunned:
		name = "stun"
	case engine.Maimed:
		name = c.Name + " lost"
	case engine.Boosted:
		if name = c.Name; c.SwitchedOff {
			figure = "off"
		}
	case engine.Injured:
		name = c.Name
	case engine.Marked:
		if c.Number > 0 && c.Pips == 0 && c.Number != -c.Penalty {
			name += fmt.Sprint(" ", c.Number)
		}
	}
	return phrase.Capital(strings.Join(lists.NonZero(strings.TrimSpace(name+" "+figure), c.shortRemainder(round)), " · "))
}

// mostRounds is as many as a table still counts in rounds.
const mostRounds = 10

func (c *Condition) shortRemainder(round gametime.Duration) string {
	switch {
	case c.Rounds > 0:
		return phrase.Count(c.Rounds, "round")
	case c.Turns > 0:
		return phrase.Count(c.Turns, "turn")
	case c.Left >= gametime.Day:
		return phrase.Count(daysIn(c.Left), "day")
	case c.Left > mostRounds*round:
		return Roughly(c.Left).String()
	case c.Left > 0:
		return phrase.Count(int64((c.Left+round-1)/round), "round")
	}
	return ""
}
