package view

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Labels are what the game calls its things, and which of them it has.
type Labels struct {
	// MainPool is the label of the pool that blows take from.
	MainPool    string             `json:"main_pool"`
	Blow        []ruleset.BlowPart `json:"blow,omitempty"`
	TimeButtons []TimeButton       `json:"time_buttons,omitempty"`
	// Letters, Qualities and InjuryTypes are words that a blow takes.
	Letters     []Letter `json:"letters,omitempty"`
	Qualities   []string `json:"qualities,omitempty"`
	InjuryTypes []string `json:"injury_types,omitempty"`
}

// Letter stands for bleeding, stun or a condition, as the b of b3 does.
type Letter struct {
	ID    string `json:"letter"`
	Means string `json:"means"`
}

// TimeButton has the name of a command as its ID, or "rest.ID" for one of the ruleset's rests.
type TimeButton struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

func LabelsOf(book *ruleset.Book) Labels {
	buttons := each(book.Buttons(), func(b ruleset.Naming) TimeButton { return TimeButton{b.ID, phrase.Capital(b.Label)} })
	return Labels{
		book.LabelOf(book.Damage.Pool), book.Labels.Blow, buttons,
		each(book.Letters, func(letter ruleset.Letter) Letter { return Letter(letter) }), ruleset.IDs(book.Qualities),
		ruleset.IDs(book.InjuryTypes),
	}
}

// Figure is a stat that stands beside a character's name, such as "AC 15".
type Figure struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

func (f Figure) String() string { return f.Label + " " + f.Value }

// besideName leaves out a stat whose value is none or 0, since that would say nothing.
func besideName(book *ruleset.Book, stats []ruleset.Setting) (figures []Figure) {
	for _, stat := range stats {
		if label := book.Stat(stat.Name).BesideName; label != "" && !slices.Contains([]string{"", "0", ruleset.None}, stat.Value) {
			figures = append(figures, Figure{label, strings.ReplaceAll(stat.Value, ",", ", ")})
		}
	}
	return figures
}
