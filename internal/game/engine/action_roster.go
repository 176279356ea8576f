package engine

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Add brings in new characters: all of them, or none.
type Add struct {
	Recruits []Recruit
	// Joins rolls their initiative.
	Joins bool
	// Notes are told first. Blame, if set, words the refusal of one recruit.
	Notes []string
	Blame func(recruit int, err error) error
}

type Recruit struct {
	Name            string
	Monster, Hidden bool
	// Settings are as in Set.
	Settings []ruleset.Setting
	Counters []Counter
	// Deals, Note and Origin are as a Character's.
	Deals, Note, Origin string
	// Listed is true of one from the bestiary, whose figures are there for the GM to read.
	Listed bool
	// Incomplete is true of one with traits that the rules cannot play.
	Incomplete bool
	// Updates, if not "", is the character who takes the settings in place of a new one.
	Updates ID
	// Reveals is for an update, in which Hidden alone only ever hides.
	Reveals bool
	// Current is for an update too, and takes what is spent of its Counters.
	Current bool
}

func (a Add) play(g *game) {
	newcomers := lists.Filter(a.Recruits, func(r Recruit) bool { return r.Updates == "" })
	if len(g.Characters)+len(newcomers) > limits.Characters {
		failf(usererror.TooLarge, "that is too many characters: the limit is %d, so remove some first", limits.Characters)
	}
	g.notes = append(g.notes, Verbatim(a.Notes...)...)
	names, first := g.Numbering(), len(g.Characters)
	var unused []string
	for i, recruit := range a.Recruits {
		var s *sheet
		err := try(func() { s = g.recruit(recruit, names) })
		if err != nil && a.Blame != nil {
			err = a.Blame(i, err)
		}
		check(err)
		for _, stat := range s.Stats {
			written := g.Book.Stat(stat.Name)
			shown := written != nil && written.BesideName != ""
			if !recruit.Listed && !slices.Contains(unused, stat.Name) && !g.Book.Uses(stat.Name) && !shown {
				unused = append(unused, stat.Name)
			}
		}
	}
	if len(unused) > 0 {
		g.note(Fact{Kind: "stats_unused", Names: lists.Map(unused, g.Book.LabelOf)})
	}
	if a.Joins && g.Book.Initiative == nil {
		g.note(Fact{Kind: "no_initiative_roll"})
	} else if a.Joins {
		RollInitiative(IDs(g.Characters[first:])).play(g)
	}
}

func (g *game) recruit(recruit Recruit, names Numbering) *sheet {
	if recruit.Updates != "" {
		return g.update(recruit)
	}
	name := must(CleanName(recruit.Name))
	if names.taken[Look(name)] {
		fail(nameTaken(name))
	}
	names.Take(name)
	monster := recruit.Monster || recruit.Hidden
	c := &Character{
		ID: g.newID(name, monster), Name: name, Monster: monster, Hidden: recruit.Hidden, Deals: recruit.Deals,
		Note: recruit.Note, Origin: recruit.Origin,
		Activity: ruleset.Active, Since: g.Clock.Elapsed, State: OK,
	}
	s := &sheet{
		Character: c, book: g.Book, clock: g.Clock, seed: g.seed, budget: g.budget, ledger: &ledger{began: g.Clock.Elapsed},
		entry: g.NextEntry, announced: true, doing: ruleset.Active, counted: ruleset.Active,
	}
	editor{s}.assign(recruit.Settings, Fact{Kind: "starts_with"})
	g.giveCounters(s, recruit.Counters, true)
	if c.Hidden {
		s.tell(Fact{Kind: "joins_hidden"})
	}
	if s.health < 0 {
		s.tell(Fact{Kind: "takes_no_damage", Name: g.Book.Pool(g.Book.Damage.Pool).Label})
	}
	g.sheets[c.ID], g.Characters = s, append(g.Characters, c)
	return s
}

func (g *game) update(recruit Recruit) *sheet {
	who := []ID{recruit.Updates}
	Set{who, recruit.Settings}.play(g)
	s := g.sheet(recruit.Updates)
	g.giveCounters(s, recruit.Counters, recruit.Current)
	s.Note = cmp.Or(recruit.Note, s.Note)
	if recruit.Deals != "" && recruit.Deals != s.Deals {
		s.Deals = recruit.Deals
		s.tell(Fact{Kind: "deals", Name: s.Deals})
	}
	if (recruit.Hidden && !s.Hidden) || (recruit.Reveals && s.Hidden) {
		Hide{who, recruit.Hidden}.play(g)
	}
	return s
}

func nameTaken(name string) error {
	return usererror.New(usererror.Conflict,
		"there is already a character called %s: choose another name, or remove that one first", usererror.Quote(name))
}

type Rename struct {
	Who  ID
	Name string
}

func (a Rename) play(g *game) {
	name := must(CleanName(a.Name))
	if slices.ContainsFunc(g.Characters, func(c *Character) bool { return c.ID != a.Who && Look(c.Name) == Look(name) }) {
		fail(nameTaken(name))
	}
	g.each([]ID{a.Who}, func(s *sheet) {
		s.tell(Fact{Kind: "renamed", Name: s.Name})
		s.Name = name
	})
}

// SetNote replaces the GM's note on some characters. Only the GM is told.
type SetNote struct {
	Who  []ID
	Text string
}

func (a SetNote) play(g *game) {
	if utf8.RuneCountInString(a.Text) > limits.NoteLength {
		failf(usererror.TooLarge, "the note is too long: the limit is %d letters", limits.NoteLength)
	}
	g.each(a.Who, func(s *sheet) {
		s.Note = a.Text
		g.note(Fact{Kind: "noted", Name: s.Name, Other: a.Text})
	})
}

type Remove struct{ Who []ID }

func (a Remove) play(g *game) {
	for _, id := range a.Who {
		c := g.need(id)
		g.departures = append(g.departures, Change{ID: id, Name: c.Name, Events: []Event{{g.Clock.Elapsed, Fact{Kind: "removed"}}}})
		if !c.Monster {
			g.Retired = append(slices.Clone(g.Retired), id)
		}
		g.setRota(withSentries(g.Rota, func(sentry ID) bool { return sentry != id }))
		g.forgetSpells(id)
		g.Characters = slices.DeleteFunc(g.Characters, func(other *Character) bool { return other == c })
	}
	g.leaveFight(a.Who)
}

// Hide sets whether players know that a monster is there.
type Hide struct {
	Who    []ID
	Hidden bool
}

func (a Hide) play(g *game) {
	g.each(a.Who, func(s *sheet) {
		switch {
		case !s.Monster:
			refuse("%s is in the party, whom players always see: name a monster", s.Name)
		case a.Hidden:
			s.tell(Fact{Kind: "hidden"})
		default:
			s.tell(Fact{Kind: "revealed"})
		}
		s.Hidden = a.Hidden
	})
}

// SetAway leaves party members behind, or brings them back.
type SetAway struct {
	Who  []ID
	Away bool
}

func (a SetAway) play(g *game) {
	g.each(a.Who, func(s *sheet) {
		switch {
		case s.Monster:
			refuse("%s is a monster: only one of the party can be away", s.Name)
		case a.Away:
			// What it was doing for a while is what it stays behind to do.
			s.Timed = false
			s.tell(Fact{Kind: "away", Activity: s.Own()})
		default:
			s.tell(Fact{Kind: "back"})
		}
		s.Away = a.Away
	})
	if a.Away {
		g.leaveFight(a.Who)
	} else if g.Fight != nil {
		// One who is back may join the fight like anyone who has not rolled yet.
		g.Fight.Left = slices.DeleteFunc(g.Fight.Left, func(turn Turn) bool { return slices.Contains(a.Who, turn.Who) && !turn.Opened })
	}
}
