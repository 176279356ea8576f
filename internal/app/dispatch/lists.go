package dispatch

import (
	"cmp"
	"context"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
)

// list makes the reader for a verb that lists what it otherwise changes.
func list(of func(*engine.State) Reply) reader {
	return func(ctx context.Context, request Request) (Reply, error) {
		state, err := request.stateWithBestiary(ctx)
		if err != nil {
			return nil, err
		}
		return of(state), nil
	}
}

func (r Request) stateWithBestiary(ctx context.Context) (*engine.State, error) {
	c, err := r.Campaign()
	if err != nil {
		return nil, err
	}
	return c.StateWithBestiary(ctx)
}

// columns lays a list out, or says that it is empty.
func columns(rows [][]string, ifEmpty string) string {
	if len(rows) == 0 {
		return ifEmpty + "\n"
	}
	return terminal.Lines(terminal.Columns(rows))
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
