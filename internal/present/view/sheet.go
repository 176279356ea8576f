package view

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Sheet is all that the side pane shows of one character.
type Sheet struct {
	Card
	Group      Group
	Uses       Uses
	Weaknesses []string
}

// Sheet takes an id as a form sends it.
func (t Table) Sheet(id string) (sheet Sheet, err error) {
	state := t.state
	if sheet.Group, err = t.Group(id); err != nil {
		return Sheet{}, err
	}
	c := state.Character(sheet.Group.Members[0].ID)
	standing, err := state.Standing(c)
	if err != nil {
		return Sheet{}, err
	}
	detail := FullForecast
	if t.InFight() && c.State == engine.OK {
		detail = NoForecast
	}
	if sheet.Card, err = t.cardSource(c).Card(detail); err != nil {
		return Sheet{}, err
	}
	if known := KnownNames(state)[c.ID]; known != c.Name {
		sheet.KnownAs = known
	}
	sheet.Weaknesses, sheet.Block = standing.Weaknesses, StatBlockOf(state, c.Origin)
	if t.InFight() {
		sheet.Offers = slices.DeleteFunc(sheet.Offers, func(offer Offer) bool {
			action := state.Book.Action(offer.Name)
			return action != nil && action.Completes != ""
		})
	}
	sheet.Uses, err = usesOf(state, c, sheet.Offers, lists.Without(state.Characters, c), true)
	return sheet, err
}

// Chips leaves out what it is under already, unless a second adds to the first.
func (s Sheet) Chips() []Chip {
	return slices.DeleteFunc(s.Group.Chips(), func(chip Chip) bool {
		return s.Book.ConditionCalled(chip.ID).Combine != ruleset.AddUp &&
			slices.ContainsFunc(s.Under, func(held Condition) bool { return held.Kind == engine.Marked && held.Name == chip.ID })
	})
}

// Subtitle reads "Level 3 · OB 60 scimitar · DB 15", or "Huge dragon · CR 15 · AC 19".
func (s Sheet) Subtitle() string {
	var parts []string
	if s.Block != nil {
		parts = append(parts, s.Block.Size+" "+s.Block.Type, "CR "+s.Block.Challenge)
	}
	for _, stat := range s.Stats {
		if s.Book.Stat(stat.Name).IsClass && stat.Value != "0" {
			parts = append(parts, phrase.Capital(stat.Name)+" "+stat.Value)
		}
	}
	shown := lists.Filter(s.Stats, func(stat ruleset.Setting) bool {
		declared := s.Book.Stat(stat.Name)
		return stat.Value != ruleset.None && stat.Value != "0" &&
			(declared.BesideName != "" || declared.Type == ruleset.TypeText || (declared.Type == ruleset.TypeChoice && s.Block == nil))
	})
	return strings.Join(lists.NonZero(append(parts, figureLine(s.Book, shown, ""))...), " · ")
}

// Defences are its lists, such as resistances, that are not empty and do not stand beside its name.
func (s Sheet) Defences() (all []Figure) {
	for _, stat := range s.Stats {
		if declared := s.Book.Stat(stat.Name); declared.Type.IsList() && declared.BesideName == "" && stat.Value != ruleset.None {
			all = append(all, Figure{phrase.Capital(declared.Label), strings.Join(ruleset.Kinds(stat.Value), ", ")})
		}
	}
	return all
}

// Injury is the one that a form has named by its id, or nil.
func (s Sheet) Injury(id string) *Condition {
	if i := slices.IndexFunc(s.Under, func(held Condition) bool { return held.Kind == engine.Injured && held.ID.Ref() == id }); i >= 0 {
		return &s.Under[i]
	}
	return nil
}
