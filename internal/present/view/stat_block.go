package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// StatBlock is what the book gives of a monster besides the figures that Recoup plays. It is the GM's secret.
type StatBlock struct {
	Name      string         `json:"name"`
	Size      string         `json:"size"`
	Type      string         `json:"type"`
	Challenge string         `json:"challenge"`
	Lines     []builtin.Line `json:"lines"`
	Sections  []BlockSection `json:"sections"`
}

type BlockSection struct {
	Title   string       `json:"title"`
	Entries []BlockEntry `json:"entries"`
}

// BlockEntry is a trait, or something that a monster can do.
type BlockEntry struct {
	Name string `json:"name"`
	// Uses reads "recharge 5–6" or "3 a day".
	Uses string `json:"uses,omitempty"`
	// Text reads "+14 to hit, reach 10 ft.: 2d10+8 piercing and 2d6 fire".
	Text   string        `json:"text,omitempty"`
	Attack *int64        `json:"attack,omitempty"`
	Save   *builtin.Save `json:"save,omitempty"`
	// Blow is its damage as the words that damage takes. Half is true if a successful save takes half.
	Blow string `json:"blow,omitempty"`
	Half bool   `json:"half,omitempty"`
	// More is true if the book says more than these figures do.
	More bool `json:"more,omitempty"`
	// How is Text without the damage.
	How string `json:"-"`
}

// StatBlockOf gives nil for a foe or a character whose Origin is none of the ruleset's monsters.
func StatBlockOf(state *engine.State, origin string) *StatBlock {
	monster, known := state.Original(origin)
	if !known {
		return nil
	}
	sections := lists.Map(monster.Block.Sections, func(section builtin.Section) BlockSection {
		return BlockSection{section.Title, lists.Map(section.Entries, blockEntryOf)}
	})
	return &StatBlock{monster.Name, monster.Block.Size, monster.Type, monster.Challenge, monster.Block.Lines, sections}
}

func blockEntryOf(entry builtin.Entry) BlockEntry {
	how := lists.Map(entry.Makes, func(made builtin.Repeat) string { return fmt.Sprintf("%s × %d", made.Name, made.Times) })
	if entry.Attack != nil {
		how = append(how, fmt.Sprintf("%+d to hit", *entry.Attack))
	}
	how = append(how, lists.NonZero(entry.Reach)...)
	if entry.Save != nil {
		how = append(how, fmt.Sprintf("DC %d %s save", entry.Save.DC, entry.Save.Ability))
	}
	if entry.Half {
		how[len(how)-1] += " for half"
	}
	parts := lists.Map(entry.Damage, func(part builtin.Damage) string { return part.Dice + " " + part.Type })
	return BlockEntry{
		Name: entry.Name, Uses: entry.Uses, Attack: entry.Attack, Save: entry.Save, Half: entry.Half, More: entry.More,
		Text: strings.Join(lists.NonZero(strings.Join(how, ", "), strings.Join(parts, " and ")), ": "), Blow: strings.Join(parts, " "),
		How: strings.Join(how, ", "),
	}
}

// HasMore is true if the book says more of any entry.
func (b StatBlock) HasMore() bool {
	return slices.ContainsFunc(b.Sections, func(section BlockSection) bool {
		return slices.ContainsFunc(section.Entries, func(entry BlockEntry) bool { return entry.More })
	})
}

// Named are the entries that have no figures, and Figured the others.
func (s BlockSection) Named() []BlockEntry {
	return lists.Filter(s.Entries, func(entry BlockEntry) bool { return entry.Text == "" })
}

func (s BlockSection) Figured() []BlockEntry {
	return lists.Filter(s.Entries, func(entry BlockEntry) bool { return entry.Text != "" })
}

// RollBlow rolls the dice among a blow's words: "2d8+6 slashing" becomes "15 slashing". It also gives each roll.
// With twice the dice it is a critical hit, under rules that treat one apart.
func (t Table) RollBlow(words string, twice bool, seed dice.Seed) (rolled string, rolls []string) {
	parts := strings.Fields(words)
	for i, word := range parts {
		if amount, err := dice.Parse(word); err == nil && !amount.IsFixed() {
			if twice {
				amount.Groups = slices.Repeat(amount.Groups, 2)
			}
			roll := seed.Roller("", "blow", int64(i)).Roll(amount)
			parts[i], rolls = fmt.Sprint(max(roll.Total, 0)), append(rolls, roll.String())
		}
	}
	if twice && t.state.Book.Reads(ruleset.NameCritical) {
		parts = append(parts, criticalWord)
	}
	return strings.Join(parts, " "), rolls
}
