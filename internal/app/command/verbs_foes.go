package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var foeVerbs = []*Verb{
	{
		Name: "bestiary", Args: "[TEXT|save WHO|remove NAME]", Most: Unbounded, Changes: true, Bestiary: true,
		Slots: []Slot{SlotWord, SlotFoe},
		lists: func(l Line) bool { return len(l.Args) < 2 || (l.Word(0) != "save" && l.Word(0) != "remove") },
		Says:  "The bestiary changes", Summary: "Search the bestiary, keep a character's figures in it, or remove a foe",
		Example: "bestiary save Orc-1",
		Details: "TEXT is part of a name, or a type. type=undead and challenge=5 or challenge=1/2-3 narrow the search, and a whole " +
			"name shows its stat block. The bestiary is the GM's secret. import FILE --bestiary fills it, and add NAME takes from it.",
		build: func(b *binder) engine.Action {
			if b.Word(0) == "remove" {
				return engine.DropFoe{Name: strings.Join(b.Args[1:], " ")}
			}
			return b.keepFoes(b.whoOf(b.Args[1:]))
		},
	},
	{
		Name: "encounter", Args: "[save NAME FOE[:COUNT]...|start NAME|remove NAME]", Most: Unbounded, Changes: true, Bestiary: true,
		Slots: []Slot{SlotWord, SlotEncounter, SlotFoe}, lists: isBare,
		Flags: []Flag{
			{Name: "hidden", Summary: "they arrive unknown to the players"},
			{Name: "roll", Summary: "with start, roll their hit dice"},
			{Name: "overwrite", Summary: "with save, replace an encounter whose name differs only in capitals or spacing"},
		},
		Says:        "The encounter $2 begins",
		saysInstead: byWord(0, map[string]string{"save": "The encounter $2 is prepared", "remove": "The encounter $2 is removed"}),
		Summary:     "Prepare an encounter, start one, or list them", Example: "encounter save ford Kobold:3 Ogre",
		Details: "Starting adds its foes from the bestiary, and rolls their initiative. Saving under the same name again changes it.",
		build:   buildEncounter,
	},
}

// NamedFoes gives every name under which a line could look for a foe or save one, so that only those need be read from
// a large bestiary. The state's bestiary must hold the encounters. Most of the names are nobody's.
func (l Line) NamedFoes(state *engine.State) []string {
	names := append(slices.Clone(l.Args), strings.Join(l.Args[1:], " "))
	for _, word := range l.Args {
		// "Orc:3" is one foe of that name, or three Orcs.
		if i := strings.LastIndex(word, ":"); i >= 0 {
			names = append(names, word[:i])
		}
	}
	for _, encounter := range state.Bestiary.Kept().Encounters {
		if len(l.Args) == 2 && engine.Look(encounter.Name) == engine.Look(l.Args[1]) {
			for _, pack := range encounter.Packs {
				names = append(names, pack.Foe)
			}
		}
	}
	for _, c := range state.Characters {
		stem, _, _ := engine.Numbered(c.Name)
		names = append(names, stem)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// keepFoes saves characters' figures under their names without numbers. An older entry keeps what a character does not have.
func (b *binder) keepFoes(who []engine.ID) (keep engine.KeepFoes) {
	known := b.state.Catalogue()
	// from has the character whose figures each of keep.Foes has.
	var from []string
	for _, id := range who {
		c := b.state.Character(id)
		foe := engine.FoeOf(c)
		foe.Name, _, _ = engine.Numbered(foe.Name)
		key := engine.Look(foe.Name)
		if i := slices.IndexFunc(keep.Foes, func(other engine.Foe) bool { return engine.Look(other.Name) == key }); i >= 0 {
			if first := keep.Foes[i]; first.Deals != foe.Deals || !slices.Equal(first.Settings, foe.Settings) {
				keep.Notes = append(keep.Notes, fmt.Sprintf("%s has other figures than %s, and they were not kept.", c.Name, from[i]))
			}
			continue
		}
		old := known.Like(foe.Name)
		foe.HitRoll, foe.Hidden, foe.Type, foe.Challenge = old.HitRoll, old.Hidden, old.Type, old.Challenge
		keep.Foes, from = append(keep.Foes, foe), append(from, c.Name)
	}
	return keep
}

// remarksOn tells of a foe that --roll can do nothing for, and of the traits that the campaign's rules cannot play.
func (b *binder) remarksOn(foe engine.Foe) (notes []string) {
	book := b.state.Book
	if b.Has("roll") && foe.HitRoll == "" {
		notes = append(notes, fmt.Sprintf("The bestiary has no hit dice for %s, so its %s were not rolled.",
			foe.Name, book.LabelOf(book.Damage.Pool)))
	}
	if len(foe.LeftOut) > 0 {
		notes = append(notes, fmt.Sprintf("This campaign's rules cannot play all of %s, so these are left out: %s.",
			foe.Name, strings.Join(foe.LeftOut, "; ")))
	}
	return notes
}

func (b *binder) foe(name string) (engine.Foe, error) {
	foes := b.state.Catalogue()
	if foes.Len() == 0 {
		return engine.Foe{}, &usererror.Advice{
			Code: usererror.NotFound, Cause: "the bestiary is empty",
			Typed: "fill it with import FILE --bestiary, or bestiary save WHO", Plain: "import foes, or keep a monster from its card",
		}
	}
	return foes.Called(name)
}

// sets reports whether a setting gives a pool's maximum, or a stat.
func (b *binder) sets(setting ruleset.Setting, id string) bool {
	name, part, _ := strings.Cut(strings.ToLower(setting.Name), ".")
	pool, stat := b.state.Book.PoolOrStat(name)
	return (pool != nil && pool.ID == id && (part == "" || part == "max")) || (stat != nil && stat.ID == id)
}

// recruitOf lets the line's own settings win, and leaves out what the present rules do not know.
func (b *binder) recruitOf(foe engine.Foe, own []ruleset.Setting) engine.Recruit {
	book := b.state.Book
	recruit := engine.Recruit{
		Name: foe.Name, Monster: true, Hidden: foe.Hidden || b.Has("hidden"), Deals: foe.Deals, Note: foe.Note, Origin: foe.Origin,
		Counters: foe.CountersUnder(book), Listed: true, Incomplete: len(foe.LeftOut) > 0,
	}
	for _, setting := range foe.Under(book) {
		if setting.Name == book.Damage.Pool && b.Has("roll") {
			setting.Value = cmp.Or(foe.HitRoll, setting.Value)
		}
		if !slices.ContainsFunc(own, func(given ruleset.Setting) bool { return b.sets(given, setting.Name) }) {
			recruit.Settings = append(recruit.Settings, setting)
		}
	}
	recruit.Settings = append(recruit.Settings, own...)
	return recruit
}

// givesHits is true of the settings of someone new, who needs no figures from the bestiary.
func (b *binder) givesHits(settings []ruleset.Setting) bool {
	return slices.ContainsFunc(settings, func(given ruleset.Setting) bool { return b.sets(given, b.state.Book.Damage.Pool) })
}

func buildAdd(b *binder) engine.Action {
	recruit := engine.Recruit{
		Name: b.nameBeforeStats(0), Monster: b.Has("monster"), Hidden: b.Has("hidden"), Settings: b.settings(b.Args[1:]),
	}
	fromBestiary := false
	var notes []string
	if !b.givesHits(recruit.Settings) {
		foe, err := b.foe(recruit.Name)
		switch fromBestiary = err == nil; {
		case fromBestiary:
			recruit, notes = b.recruitOf(foe, recruit.Settings), b.remarksOn(foe)
		case b.Has("roll") || (len(recruit.Settings) == 0 && b.state.Catalogue().Len()+b.state.Bestiary.Kept().Unread > 0):
			fail(usererror.Wrap("", err, " (someone new needs "+b.state.Book.Damage.Pool+")"))
		}
	} else {
		check(b.RefuseFlags("has nothing to roll, because the line gives the "+b.state.Book.Damage.Pool, "roll"))
		if recruit.Monster && !recruit.Hidden {
			// Giving a secret foe other hits must not give it away.
			recruit.Hidden = slices.ContainsFunc(b.state.Bestiary.Kept().Foes, func(foe engine.Foe) bool {
				return foe.Hidden && engine.Look(foe.Name) == engine.Look(recruit.Name)
			})
		}
	}
	switch count, many := b.Flag("count"); {
	case many:
		return engine.Add{Recruits: copies(recruit, b.whole("the count", count, 1, limits.Characters), b.state.Numbering().Next),
			Notes: notes}
	case fromBestiary:
		recruit.Name = b.state.Numbering().Another(recruit.Name)
	}
	return engine.Add{Recruits: []engine.Recruit{recruit}, Notes: notes}
}

// copies gives so many of a recruit, each with the name that next gives.
func copies(recruit engine.Recruit, count int64, next func(name string) string) []engine.Recruit {
	all := slices.Repeat([]engine.Recruit{recruit}, int(count))
	for i := range all {
		all[i].Name = next(recruit.Name)
	}
	return all
}

func buildEncounter(b *binder) engine.Action {
	switch word := b.Word(0); {
	case word == "save" && b.Has("roll"):
		fail(usererror.New(usererror.Usage, "hit dice are rolled when it starts: leave --roll out here, and add it to encounter start"))
	case word == "save" && len(b.Args) > 2:
		encounter := engine.Encounter{Name: b.Args[1], Packs: b.packs(b.Args[2:]), Hidden: b.Has("hidden")}
		return engine.KeepEncounter{Encounter: encounter, Overwrite: b.Has("overwrite")}
	case word == "remove" && len(b.Args) == 2:
		check(b.RefuseFlags("does not go with encounter remove", "hidden", "roll", "overwrite"))
		return engine.KeepEncounter{Encounter: engine.Encounter{Name: b.Args[1]}}
	case word != "start" || len(b.Args) != 2:
		fail(b.Verb.Misused("that is not how an encounter is saved, started or removed"))
	}
	check(b.RefuseFlags("goes with encounter save", "overwrite"))
	encounter := must(b.state.Bestiary.Encounter(b.Args[1]))
	var recruits []engine.Recruit
	var notes []string
	numbers := b.state.Numbering()
	for _, pack := range encounter.Packs {
		foe := must(b.foe(pack.Foe))
		recruit := b.recruitOf(foe, nil)
		notes = append(notes, b.remarksOn(foe)...)
		next := numbers.Next
		if recruit.Hidden = recruit.Hidden || encounter.Hidden; pack.Count == 1 {
			next = numbers.Another
		}
		recruits = append(recruits, copies(recruit, pack.Count, next)...)
	}
	return engine.Add{Recruits: recruits, Joins: true, Notes: notes}
}

func (b *binder) packs(words []string) (packs []engine.Pack) {
	var all int64
	for _, word := range words {
		count := int64(1)
		foe, err := b.foe(word)
		if i := strings.LastIndex(word, ":"); err != nil && i >= 0 {
			count = b.whole("a foe's count", word[i+1:], 1, limits.Characters)
			foe, err = b.foe(word[:i])
		}
		check(err)
		if all += count; all > limits.Characters {
			fail(usererror.New(usererror.TooLarge, "that is too many foes: the limit is %d", limits.Characters))
		}
		packs = append(packs, engine.Pack{Foe: foe.Name, Count: count})
	}
	return packs
}
