package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Bestiary is the GM's foes and prepared encounters. It is a secret, and is never changed in place.
type Bestiary struct {
	Foes       []Foe       `json:"foes,omitempty"`
	Encounters []Encounter `json:"encounters,omitempty"`
	// Unread counts the foes that were left out of Foes because the command does not name them.
	Unread int `json:"-"`
}

// Foe is the figures from which monsters are made.
type Foe struct {
	Name     string            `json:"name"`
	Settings []ruleset.Setting `json:"settings"`
	// HitRoll is its hits as dice, or "".
	HitRoll string `json:"hit_roll,omitempty"`
	// Deals is its damage as the GM wrote it, or "".
	Deals string `json:"deals,omitempty"`
	// Hidden is true of one that arrives unknown to the players.
	Hidden bool `json:"hidden,omitempty"`
	// Type and Challenge are for searching, and Note is the GM's own.
	Type      string `json:"type,omitempty"`
	Challenge string `json:"challenge,omitempty"`
	Note      string `json:"note,omitempty"`
	// Origin names the ruleset's monster whose stat block it has, or is "".
	Origin   string    `json:"origin,omitempty"`
	Counters []Counter `json:"counters,omitempty"`
	// LeftOut names the traits of one of the ruleset's monsters that the present rules cannot play.
	LeftOut []string `json:"-"`
}

type Encounter struct {
	Name   string `json:"name"`
	Packs  []Pack `json:"packs"`
	Hidden bool   `json:"hidden,omitempty"`
}

// Pack is so many of one foe.
type Pack struct {
	Foe   string `json:"foe"`
	Count int64  `json:"count"`
}

func (f Foe) name() string       { return f.Name }
func (e Encounter) name() string { return e.Name }

// Under gives the foe's settings without those that only earlier rules knew.
func (f Foe) Under(book *ruleset.Book) []ruleset.Setting {
	return slices.DeleteFunc(slices.Clone(f.Settings), func(s ruleset.Setting) bool {
		id, _, _ := strings.Cut(s.Name, ".")
		return book.Pool(id) == nil && book.Stat(id) == nil
	})
}

// CountersUnder gives the foe's counters without those that the rules have no rest for, or have a pool or a stat in place of.
func (f Foe) CountersUnder(book *ruleset.Book) []Counter {
	return lists.Filter(f.Counters, func(c Counter) bool {
		pool, stat := book.PoolOrStat(c.Name)
		return pool == nil && stat == nil && *book.Meaning(c.Name) == (ruleset.Meaning{}) &&
			(c.Back == BackDaily || c.Back == BackNever || book.Rest(c.Back) != nil)
	})
}

// String reads "Kobold × 3, Ogre".
func (e Encounter) String() string {
	return strings.Join(lists.Map(e.Packs, func(pack Pack) string {
		if pack.Count == 1 {
			return pack.Foe
		}
		return fmt.Sprintf("%s × %d", pack.Foe, pack.Count)
	}), ", ")
}

// Kept gives an empty bestiary for none.
func (b *Bestiary) Kept() Bestiary {
	if b == nil {
		return Bestiary{}
	}
	return *b
}

// Encounter finds one by what a user typed.
func (b *Bestiary) Encounter(name string) (Encounter, error) {
	return Called("encounter", b.Kept().Encounters, name, Encounter.name)
}

// Admit gives a foe as the bestiary would keep it, or the reason that no monster could be made of it.
func (s *State) Admit(foe Foe) (Foe, error) {
	after, _, err := Apply(s.Only(), Add{Recruits: []Recruit{{Name: foe.Name, Monster: true, Settings: foe.Under(s.Book)}}}, "")
	if err != nil {
		return foe, err
	}
	foe.Name = after.Characters[0].Name
	if after.Characters[0].Pool(s.Book.Damage.Pool) == nil {
		return foe, refusal("%s has no %s: fill them in", foe.Name, s.Book.Pool(s.Book.Damage.Pool).Label)
	}
	return foe, nil
}

// FoeOf is a character's figures, without what has happened to it.
func FoeOf(c *Character) Foe {
	foe := Foe{Name: c.Name, Settings: slices.Clone(c.Stats), Deals: c.Deals, Note: c.Note, Origin: c.Origin}
	for _, pool := range c.Pools {
		if pool.Back != "" {
			foe.Counters = append(foe.Counters, Counter{Name: pool.Name, Max: pool.Max, Back: strings.TrimPrefix(pool.Back, RestPrefix)})
		} else if pool.EnteredMax != nil {
			foe.Settings = append(foe.Settings, ruleset.Setting{Name: pool.Name, Value: strconv.FormatInt(*pool.EnteredMax, 10)})
		}
	}
	return foe
}

// KeepFoes puts foes into the bestiary, in place of any of the same name.
type KeepFoes struct {
	Foes  []Foe
	Notes []string
}

func (a KeepFoes) play(g *game) {
	kept := g.Bestiary.Kept()
	kept.Foes = slices.Clone(kept.Foes)
	places := map[string]int{}
	for i, foe := range kept.Foes {
		places[Look(foe.Name)] = i
	}
	// changed names the entries that they replace, the ruleset's too.
	var changed []string
	before := g.Catalogue()
	for _, foe := range a.Foes {
		if old := before.Like(foe.Name); old.Name != "" {
			changed = append(changed, old.Name)
		}
		if i, known := places[Look(foe.Name)]; known {
			kept.Foes[i] = foe
		} else {
			places[Look(foe.Name)] = len(kept.Foes)
			kept.Foes = append(kept.Foes, foe)
		}
	}
	if len(kept.Foes)+kept.Unread > limits.Foes {
		failf(usererror.TooLarge, "the bestiary would be too large: the limit is %d foes", limits.Foes)
	}
	g.Bestiary = &kept
	g.note(someFoes(Fact{Kind: "foes_kept", Of: int64(len(kept.Foes) + kept.Unread)}, lists.Map(a.Foes, Foe.name)))
	if len(changed) > 0 {
		g.note(someFoes(Fact{Kind: "foes_changed"}, changed))
	}
	g.notes = append(g.notes, Verbatim(a.Notes...)...)
}

// someFoes names a few foes, and only counts more, so that importing thousands makes a short entry.
func someFoes(fact Fact, names []string) Fact {
	if fact.N = int64(len(names)); fact.N <= 5 {
		fact.Names = names
	}
	return fact
}

type DropFoe struct{ Name string }

func (a DropFoe) play(g *game) {
	kept := g.Bestiary.Kept()
	name := must(Called("foe of your own", kept.Foes, a.Name, Foe.name)).Name
	g.note(Fact{Kind: "foe_removed", Name: name})
	for _, encounter := range kept.Encounters {
		if indexNamed(encounter.Packs, a.Name, func(pack Pack) string { return pack.Foe }) >= 0 {
			g.note(Fact{Kind: "foe_still_named", Name: encounter.Name})
		}
	}
	kept.Foes = lists.Filter(kept.Foes, func(foe Foe) bool { return foe.Name != name })
	g.Bestiary = &kept
}

// KeepEncounter saves one in place of any of its name. With no packs, it removes that one.
type KeepEncounter struct {
	Encounter Encounter
	// Overwrite lets it replace one whose name is spelled differently, as ford and Ford are.
	Overwrite bool
}

func (a KeepEncounter) play(g *game) {
	kept, encounter := g.Bestiary.Kept(), a.Encounter
	encounter.Name = cleanLabel("an encounter", encounter.Name)
	old, err := g.Bestiary.Encounter(encounter.Name)
	replaces := err == nil
	switch {
	case len(encounter.Packs) == 0:
		check(err)
	case replaces && old.Name != encounter.Name && !a.Overwrite:
		fail(&usererror.Advice{
			Code: usererror.Conflict, Cause: fmt.Sprintf("there is already an encounter called %s (%s)", usererror.Quote(old.Name), old),
			Typed: "choose another name, or add --overwrite", Plain: "choose another name",
			Fixes: []usererror.Fix{{Label: "Replace it", Flag: "--overwrite"}},
		})
	}
	sameName := func(old Encounter) bool { return Fold(old.Name) == Fold(encounter.Name) }
	kept.Encounters = slices.DeleteFunc(slices.Clone(kept.Encounters), sameName)
	switch {
	case len(encounter.Packs) == 0:
		g.note(Fact{Kind: "encounter_removed", Name: old.Name})
	case len(kept.Encounters) >= limits.Encounters:
		failf(usererror.TooLarge, "that is too many encounters: the limit is %d, so remove some first", limits.Encounters)
	default:
		kept.Encounters = append(kept.Encounters, encounter)
		g.note(Fact{Kind: "encounter_ready", Name: encounter.Name, Other: encounter.String()})
		if replaces && old.Hidden && !encounter.Hidden {
			g.note(Fact{Kind: "hidden_encounter_replaced", Other: old.String()})
		} else if replaces {
			g.note(Fact{Kind: "encounter_replaced", Other: old.String()})
		}
	}
	g.Bestiary = &kept
}
