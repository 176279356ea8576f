package dispatch

import (
	"context"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

type Bestiary struct {
	Foes []Foe `json:"foes"`
}

type Foe struct {
	Name      string            `json:"name"`
	Type      string            `json:"type,omitempty"`
	Challenge string            `json:"challenge,omitempty"`
	Figures   []ruleset.Setting `json:"figures"`
	HitRoll   string            `json:"hit_roll,omitempty"`
	Deals     string            `json:"deals,omitempty"`
	Note      string            `json:"note,omitempty"`
	// Hidden is true of one that arrives unknown to the players.
	Hidden bool `json:"hidden,omitempty"`
	// Own is false for one that comes with the ruleset.
	Own bool `json:"own"`
	// Block comes only with the foe that a search names in full, or finds alone.
	Block *view.StatBlock `json:"stat_block,omitempty"`
	// Summary reads "Hits 52 (7d10+14) · Level 5 · Deals 2d8". Brief is as much of it as a long list has room for.
	Summary string `json:"-"`
	Brief   string `json:"-"`
	origin  string
}

func searchBestiary(ctx context.Context, request Request) (Reply, error) {
	wanted, err := searchOf(request.Line.Args)
	if err != nil {
		return nil, err
	}
	state, err := request.stateWithBestiary(ctx)
	if err != nil {
		return nil, err
	}
	found, catalogue := Bestiary{Foes: []Foe{}}, state.Catalogue()
	for i := range catalogue.Len() {
		if foe, own := catalogue.At(i); wanted.finds(foe.Name, foe.Type, foe.Challenge) {
			found.Foes = append(found.Foes, Foe{
				Name: foe.Name, Type: foe.Type, Challenge: foe.Challenge, Figures: foe.Settings, HitRoll: foe.HitRoll, Deals: foe.Deals,
				Note: foe.Note, Hidden: foe.Hidden, Own: own, origin: foe.Origin,
				Summary: view.FoeSummary(state.Book, foe), Brief: view.FoeBrief(state.Book, foe),
			})
		}
	}
	for i, foe := range found.Foes {
		if len(found.Foes) == 1 || engine.Fold(foe.Name) == wanted.text {
			found.Foes[i].Block = view.StatBlockOf(state, foe.origin)
		}
	}
	return found, nil
}

// search is what the words after bestiary ask for. Its texts are folded.
type search struct {
	text, kind string
	// least and most bound the challenge, and are nil for any.
	least, most *exact.Number
}

func searchOf(words []string) (s search, err error) {
	var text []string
	for _, word := range words {
		switch name, value, isSetting := strings.Cut(engine.Fold(word), "="); {
		case isSetting && name == "type":
			s.kind = value
		case isSetting && (name == "challenge" || name == "cr"):
			if s.least, s.most, err = challenges(value); err != nil {
				return s, err
			}
		default:
			text = append(text, word)
		}
	}
	s.text = engine.Fold(strings.Join(text, " "))
	return s, nil
}

func challenges(text string) (_, _ *exact.Number, _ error) {
	from, to, isRange := strings.Cut(exact.Minus.Replace(text), "-")
	if !isRange {
		to = from
	}
	least, badLeast := exact.Parse(from)
	most, badMost := exact.Parse(to)
	if badLeast != nil || badMost != nil || least.Cmp(most) > 0 {
		return nil, nil, usererror.New(usererror.Invalid, "%s is no challenge: write one such as 5 or 1/4, or a range such as 1/2-3",
			usererror.Quote(text))
	}
	return &least, &most, nil
}

func (s search) finds(name, kind, challenge string) bool {
	kind = engine.Fold(kind)
	if s.least != nil {
		if n, err := exact.Parse(challenge); err != nil || n.Cmp(*s.least) < 0 || n.Cmp(*s.most) > 0 {
			return false
		}
	}
	isType := slices.Contains(strings.FieldsFunc(kind, func(r rune) bool { return strings.ContainsRune(" (),", r) }), s.text)
	return strings.Contains(kind, s.kind) && (isType || strings.Contains(engine.Fold(name), s.text))
}

// Matching gives the foes that some words find, as the command does. A challenge that cannot be read finds none.
func (b Bestiary) Matching(text string) Bestiary {
	wanted, err := searchOf(strings.Fields(text))
	return Bestiary{lists.Filter(b.Foes, func(foe Foe) bool { return err == nil && wanted.finds(foe.Name, foe.Type, foe.Challenge) })}
}

func (b Bestiary) Text() string {
	var blocks []string
	rows := lists.Map(b.Foes, func(foe Foe) []string {
		if foe.Block != nil {
			blocks = slices.Insert(terminal.StatBlock(foe.Block), 1, foe.Summary)
		}
		return []string{terminal.Strong.Render(foe.Name), foe.Brief}
	})
	switch list := columns(rows, "No foe is there by such a name: import FILE --bestiary, or bestiary save WHO, adds some."); {
	case blocks == nil:
		return list
	case len(rows) == 1:
		return terminal.Lines(blocks)
	default:
		return list + "\n" + terminal.Lines(blocks)
	}
}
