package builtin

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// A bestiary has one Monster to a line, as JSON that starts with its name. So a command decodes only the lines that it needs.
var (
	//go:embed bestiary/5e-2014.jsonl
	monsters2014 string
	//go:embed bestiary/5e-2024.jsonl
	monsters2024 string

	bestiaries = map[string]func() []Listing{"5e-2014": listingsOf(monsters2014), "5e-2024": listingsOf(monsters2024)}
)

// Listing is a monster that has not been read yet.
type Listing struct {
	Name string
	line string
}

func listingsOf(file string) func() []Listing {
	return sync.OnceValue(func() (all []Listing) {
		for line := range strings.Lines(file) {
			name, _, _ := strings.Cut(strings.TrimPrefix(line, `{"name":"`), `"`)
			all = append(all, Listing{name, line})
		}
		return all
	})
}

// Monsters lists those that come with some rules. The list is shared, and must not be changed.
func Monsters(book *ruleset.Book) []Listing {
	if book.Bestiary == nil || bestiaries[book.Bestiary.Name] == nil {
		return nil
	}
	return bestiaries[book.Bestiary.Name]()
}

func (l Listing) Read() (monster Monster) {
	// The files are part of the program, and a test reads every line.
	_ = json.Unmarshal([]byte(l.line), &monster)
	return monster
}

type Monster struct {
	Name      string `json:"name"`
	Type      string `json:"type"`
	Challenge string `json:"challenge"`
	// HitRoll is its hits as dice.
	HitRoll string `json:"hit_roll"`
	// Figures are written like hits=58.
	Figures  []string  `json:"figures"`
	Traits   []Trait   `json:"traits"`
	Counters []Counter `json:"counters"`
	Block    Block     `json:"block"`
}

// Trait is figures that are right only together. One with no name is not worth telling of when it is left out.
type Trait struct {
	Name    string   `json:"name"`
	Figures []string `json:"figures"`
}

// Counter is so many uses, which come back with the rest that Back names.
type Counter struct {
	Name string `json:"name"`
	Max  int64  `json:"max"`
	Back string `json:"back"`
}

// Block is the part of a stat block that the GM reads, and Recoup does not play.
type Block struct {
	Size     string    `json:"size"`
	Lines    []Line    `json:"lines"`
	Sections []Section `json:"sections"`
}

type Line struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

type Section struct {
	Title   string  `json:"title"`
	Entries []Entry `json:"entries"`
}

// Entry is a trait, or something that a monster can do.
type Entry struct {
	Name string `json:"name"`
	// Uses reads "recharge 5–6" or "3 a day".
	Uses   string `json:"uses"`
	Attack *int64 `json:"attack"`
	// Reach is also its range or its area.
	Reach string `json:"reach"`
	Save  *Save  `json:"save"`
	// Damage is all dealt together. Half is true if a successful save takes half.
	Damage []Damage `json:"damage"`
	Half   bool     `json:"half"`
	Makes  []Repeat `json:"makes"`
	// More is true if the book says more than these figures do.
	More bool `json:"more"`
}

type Save struct {
	Ability string `json:"ability"`
	DC      int64  `json:"dc"`
}

type Damage struct {
	Dice string `json:"dice"`
	Type string `json:"type"`
}

// Repeat is so many of the entry with a name.
type Repeat struct {
	Name  string `json:"name"`
	Times int64  `json:"times"`
}

// Under gives the settings that some rules can play, and names the traits that they cannot.
func (m Monster) Under(book *ruleset.Book) (settings []ruleset.Setting, leftOut []string) {
	// A pool with a condition may not be for monsters.
	isUnknown := func(s ruleset.Setting) bool {
		pool := book.Pool(s.Name)
		return book.Stat(s.Name) == nil && (pool == nil || (pool.When != nil && s.Name != book.Damage.Pool))
	}
	settings = slices.DeleteFunc(lists.Map(m.Figures, settingOf), isUnknown)
	for _, trait := range m.Traits {
		if figures := lists.Map(trait.Figures, settingOf); !slices.ContainsFunc(figures, isUnknown) {
			settings = append(settings, figures...)
		} else if trait.Name != "" {
			leftOut = append(leftOut, trait.Name)
		}
	}
	return settings, leftOut
}

func settingOf(figure string) ruleset.Setting {
	name, value, _ := strings.Cut(figure, "=")
	return ruleset.Setting{Name: name, Value: value}
}
