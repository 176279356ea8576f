package dispatch

import (
	"cmp"
	"context"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// list makes the reader for a verb that lists what it otherwise changes.
func list(of func(state *engine.State, words string) Reply) reader {
	return func(ctx context.Context, request Request) (Reply, error) {
		c, err := request.Campaign()
		if err != nil {
			return nil, err
		}
		state, err := c.StateWithBestiary(ctx)
		if err != nil {
			return nil, err
		}
		return of(state, strings.Join(request.Line.Args, " ")), nil
	}
}

// columns lays a list out, or says that it is empty.
func columns(rows [][]string, ifEmpty string) string {
	if len(rows) == 0 {
		return ifEmpty + "\n"
	}
	return terminal.Lines(terminal.Columns(rows))
}

type Bestiary struct {
	Foes []Foe `json:"foes"`
}

type Foe struct {
	Name    string            `json:"name"`
	Figures []ruleset.Setting `json:"figures"`
	HitRoll string            `json:"hit_roll,omitempty"`
	Deals   string            `json:"deals,omitempty"`
	// Hidden is true of one that arrives unknown to the players.
	Hidden bool `json:"hidden,omitempty"`
	// Own is false for one that comes with the ruleset.
	Own bool `json:"own"`
	// Summary reads "Hits 52 (7d10+14) · Level 5 · Deals 2d8".
	Summary string `json:"-"`
}

func bestiaryOf(state *engine.State) Bestiary {
	all, own := Bestiary{Foes: []Foe{}}, len(state.Bestiary.Kept().Foes)
	for i, foe := range state.Foes() {
		all.Foes = append(all.Foes,
			Foe{foe.Name, foe.Settings, foe.HitRoll, foe.Deals, foe.Hidden, i < own, view.FoeSummary(state.Book, foe)})
	}
	return all
}

// Matching gives the foes whose names hold some text.
func (b Bestiary) Matching(text string) Bestiary {
	wanted := engine.Fold(text)
	return Bestiary{lists.Filter(b.Foes, func(foe Foe) bool { return strings.Contains(engine.Fold(foe.Name), wanted) })}
}

func (b Bestiary) Text() string {
	rows := lists.Map(b.Foes, func(foe Foe) []string { return []string{terminal.Strong.Render(foe.Name), foe.Summary} })
	return columns(rows, "No foe is there by such a name: import FILE --bestiary, or bestiary save WHO, adds some.")
}

type Encounters struct {
	Encounters []Encounter `json:"encounters"`
}

type Encounter struct {
	Name   string        `json:"name"`
	Foes   []engine.Pack `json:"foes"`
	Hidden bool          `json:"hidden,omitempty"`
	// Summary reads "Kobold × 3, Ogre".
	Summary string `json:"-"`
}

func encountersOf(state *engine.State) Encounters {
	return Encounters{lists.Map(state.Bestiary.Kept().Encounters, func(kept engine.Encounter) Encounter {
		return Encounter{kept.Name, kept.Packs, kept.Hidden, kept.String()}
	})}
}

func (e Encounters) Text() string {
	var rows [][]string
	for _, encounter := range e.Encounters {
		if encounter.Hidden {
			encounter.Summary += " (hidden)"
		}
		rows = append(rows, []string{terminal.Strong.Render(encounter.Name), encounter.Summary})
	}
	return columns(rows, "No encounter is prepared: try encounter save ford Orc:3")
}

type Remedies struct {
	Remedies []Remedy `json:"remedies"`
}

type Remedy struct {
	Name  string `json:"name"`
	Spell bool   `json:"spell"`
	Text  string `json:"text"`
	// KnownBy names those who know a spell.
	KnownBy []string `json:"known_by,omitempty"`
}

func remediesOf(state *engine.State) Remedies {
	return Remedies{lists.Map(state.Remedies, func(remedy engine.Remedy) Remedy {
		knowing := lists.Filter(state.Characters, func(c *engine.Character) bool { return remedy.IsSpell() && c.Has(&remedy) })
		return Remedy{remedy.Name, remedy.IsSpell(), sentence.Say(remedy.Summary(state.Book)), engine.Names(knowing)}
	})}
}

func (r Remedies) Text() string {
	var rows [][]string
	for _, remedy := range r.Remedies {
		if remedy.Spell {
			remedy.Text += "; known by " + cmp.Or(strings.Join(remedy.KnownBy, ", "), "nobody yet")
		}
		rows = append(rows, []string{terminal.Strong.Render(remedy.Name), remedy.Text})
	}
	return columns(rows, "The table has no remedies yet: try remedy redleaf heal=2d6")
}
