package campaign

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// The bestiary may be large. Each foe and encounter is a part, so that a command reads and writes only those that it names.
const (
	// bestiaryPart starts the name of all its parts. In format 2 it was the only one, and held everything.
	// The first change takes that part apart, in its own patch, so undo puts it together again for the older entries.
	bestiaryPart    = "bestiary"
	countsPart      = "bestiary/counts"
	foePrefix       = "bestiary/foe/"
	encounterPrefix = "bestiary/encounter/"
)

type bestiaryCounts struct {
	Foes int `json:"foes"`
	// Places is how many places have been given out.
	Places int64 `json:"places"`
}

// placed is a foe or an encounter, with a number that gives its order in the list.
// A part holds a list of these, because format 2 allowed two names that look the same.
type placed[T any] struct {
	Place int64 `json:"place"`
	Entry T     `json:"entry"`
}

func foePart(name string) string { return foePrefix + engine.Look(name) }

func encounterPart(encounter engine.Encounter) string {
	return encounterPrefix + engine.Look(encounter.Name)
}

// LoadBestiary puts all of it into the State.
func (r *Reading) LoadBestiary() error { return r.addToBestiary(r.tx.PartsUnder(bestiaryPart)) }

// loadBestiaryFor puts into the State the encounters, and the foes that a line may name. A spreadsheet may name any.
func (r *Reading) loadBestiaryFor(line command.Line) error {
	if readsSheet(line) {
		return r.LoadBestiary()
	}
	err := r.addToBestiary(r.tx.PartNamed(bestiaryPart), r.tx.PartNamed(countsPart), r.tx.PartsUnder(encounterPrefix))
	if err != nil || r.parts[bestiaryPart] != nil {
		return err
	}
	foes := lists.Map(line.NamedFoes(r.State), func(name string) sqlite.Parts { return r.tx.PartNamed(foePart(name)) })
	return r.addToBestiary(foes...)
}

// addToBestiary decodes the State's bestiary afresh, with some more of its parts.
func (r *Reading) addToBestiary(more ...sqlite.Parts) error {
	for _, parts := range more {
		maps.Copy(r.parts, parts)
	}
	r.State.Bestiary = nil
	if whole := r.parts[bestiaryPart]; whole != nil {
		return unpack(whole, &r.State.Bestiary)
	}
	stored, err := unpackBestiary(r.parts)
	if err == nil {
		r.State.Bestiary = &engine.Bestiary{
			Foes: entriesOf(stored.foes), Encounters: entriesOf(stored.encounters), Unread: stored.counts.Foes - len(stored.foes),
		}
	}
	return cmp.Or(r.tx.Err(), err)
}

// storedBestiary is as much of it as has been read, in order.
type storedBestiary struct {
	counts     bestiaryCounts
	foes       []placed[engine.Foe]
	encounters []placed[engine.Encounter]
}

func unpackBestiary(parts sqlite.Parts) (stored storedBestiary, err error) {
	for name, data := range parts {
		switch {
		case name == countsPart:
			err = unpack(data, &stored.counts)
		case strings.HasPrefix(name, foePrefix):
			stored.foes, err = appendPart(stored.foes, data)
		case strings.HasPrefix(name, encounterPrefix):
			stored.encounters, err = appendPart(stored.encounters, data)
		case strings.HasPrefix(name, bestiaryPart) && name != bestiaryPart:
			err = errNewer
		}
		if err != nil {
			return stored, err
		}
	}
	sortByPlace(stored.foes)
	sortByPlace(stored.encounters)
	return stored, nil
}

func appendPart[T any](list []placed[T], data json.RawMessage) ([]placed[T], error) {
	var more []placed[T]
	err := unpack(data, &more)
	return append(list, more...), err
}

func sortByPlace[T any](list []placed[T]) {
	slices.SortFunc(list, func(a, b placed[T]) int { return cmp.Compare(a.Place, b.Place) })
}

func entriesOf[T any](list []placed[T]) []T {
	return lists.Map(list, func(item placed[T]) T { return item.Entry })
}

// putBestiary writes the parts of a changed bestiary, in place of those that it was read from.
func (w *partWriter) putBestiary(bestiary engine.Bestiary) {
	stored, err := unpackBestiary(w.stored)
	w.err = cmp.Or(w.err, err)
	w.removeUnder(bestiaryPart)
	counts := bestiaryCounts{Foes: len(bestiary.Foes) + bestiary.Unread, Places: stored.counts.Places}
	putList(w, bestiary.Foes, stored.foes, &counts, func(foe engine.Foe) string { return foePart(foe.Name) })
	putList(w, bestiary.Encounters, stored.encounters, &counts, encounterPart)
	w.put(countsPart, counts)
}

// putList lets each entry keep its place, unless it is new or has moved down the list.
func putList[T any](w *partWriter, list []T, stored []placed[T], counts *bestiaryCounts, partOf func(T) string) {
	places := map[string][]int64{}
	for _, item := range stored {
		part := partOf(item.Entry)
		places[part] = append(places[part], item.Place)
	}
	parts := map[string][]placed[T]{}
	var last int64
	for _, entry := range list {
		part := partOf(entry)
		if i := slices.IndexFunc(places[part], func(place int64) bool { return place > last }); i >= 0 {
			last = places[part][i]
		} else {
			counts.Places++
			last = counts.Places
		}
		parts[part] = append(parts[part], placed[T]{last, entry})
	}
	for name, items := range parts {
		w.put(name, items)
	}
}
