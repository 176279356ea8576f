package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// brief is Says without the rules that paid, and is "" if nothing moved.
func (p PoolChange) brief() string {
	only := func(kind engine.Kind) bool {
		return !slices.ContainsFunc(p.Causes, func(c Cause) bool { return c.Kind != kind })
	}
	figures := fmt.Sprintf(" (%d → %d)", p.From, p.To)
	switch {
	case len(p.Causes) > 0 && p.Causes[0].Kind == engine.KindDamage && len(p.Details) > 0:
		return p.Says + ": " + strings.Join(lists.Map(p.Causes, func(c Cause) string { return fmt.Sprint(-c.Amount, " ", c.Text) }), "; ")
	case p.MaxFrom != p.MaxTo || (p.To <= p.From && len(p.Causes) == 1 && !only(engine.KindBleeding)):
		return p.Says
	case len(p.Causes) > 0 && p.Causes[0].Kind == engine.KindDamage:
		return p.Says
	case p.To == p.From:
		return ""
	case p.To > p.From:
		return "regains " + phrase.Points(p.To-p.From, p.Label) + figures
	case only(engine.KindBleeding):
		return fmt.Sprint("bleeds ", p.From-p.To, figures)
	}
	return "loses " + phrase.Points(p.From-p.To, p.Label) + figures
}

// Predicate follows the name: "takes 17 damage (33 → 16 hits), and is prone". It is "" if there is only arithmetic to tell.
func (c Change) Predicate() string {
	parts := lists.Map(c.Pools, PoolChange.brief)
	if c.Added {
		parts = []string{"joins"}
	}
	for _, event := range c.Events {
		parts = append(parts, event.Text)
	}
	// A part may have an "and" or a reason of its own, so the last is set off by a comma too.
	if parts = lists.NonZero(parts...); len(parts) > 1 {
		parts[len(parts)-1] = "and " + parts[len(parts)-1]
	}
	return strings.Join(parts, ", ")
}

// Lines has a sentence for each character and each note. They leave out the arithmetic, and what failed to come back.
func (e Entry) Lines() (lines []string) {
	// The rows show the order, so the rolls of a whole side are left to the arithmetic.
	const fewRolls = 2
	told := lists.Map(e.Changes, func(c Change) string {
		if len(e.Changes) > fewRolls {
			c.Events = lists.Filter(c.Events, func(event Event) bool { return event.Kind != engine.KindInitiative })
		}
		return c.Predicate()
	})
	for i, predicate := range told {
		if predicate == "" || slices.Index(told, predicate) < i {
			continue
		}
		var names []string
		for j := i; j < len(told); j++ {
			if told[j] == predicate {
				names = append(names, e.Changes[j].Name)
			}
		}
		if len(names) > 1 {
			names[0] = "Each of " + names[0]
		}
		lines = append(lines, phrase.Join(names, "and")+" "+predicate+".")
	}
	// The cards show who is doing what, so it is worth a line only where nothing else happened.
	if len(lines) == 0 {
		lines = e.Activities()
	}
	for i, fact := range e.Facts {
		switch fact.Kind {
		case engine.KindTurn:
			lines = append(lines, fact.Name+"’s turn.")
		case engine.KindOrder:
			if len(e.Changes) > fewRolls && e.Facts[len(e.Facts)-1].Kind != engine.KindInitiativeOwed {
				lines = append(lines, "Initiative is in.")
			}
		default:
			lines = append(lines, e.Notes[i])
		}
	}
	switch {
	case len(lines) > 0:
		return lines
	case e.Passed > 0:
		return []string{"Nothing changes."}
	}
	return []string{e.Says + "."}
}

// Line is Lines as one, with the player who gave the command.
func (e Entry) Line() string {
	line := strings.Join(e.Lines(), " ")
	if e.By != "" {
		line += " (By " + e.By + "’s player.)"
	}
	return line
}

func (e Entry) isTurn() bool { return len(e.Facts) == 1 && e.Facts[0].Kind == engine.KindTurn }

// round is the one that the entry leaves the fight in, or 0 if it does not say.
func (e Entry) round() (round int64, endsFight bool) {
	for _, fact := range e.Facts {
		switch fact.Kind {
		case engine.KindTurn, engine.KindInitiativeOwed, engine.KindRoundPlayed, engine.KindNobodyStanding:
			round = fact.N
		case engine.KindFightOver, engine.KindFightEmpty:
			endsFight = true
		}
	}
	return round, endsFight
}

// Chapter is a round, or some time that passed, with what was done until the clock next moved.
type Chapter struct {
	// Title reads "Round 3" or "A night in camp, 8 h", and is "" for what was done outside any of those.
	Title string
	Began Clock
	// Entries are oldest first.
	Entries []Entry
}

// Chapters groups entries, which come oldest first. It leaves out undo and redo, since an entry says if it is undone.
func Chapters(entries []Entry) (chapters []Chapter) {
	var present int64
	for _, entry := range entries {
		if entry.Target != 0 {
			continue
		}
		next, opens := Chapter{Began: entry.Began()}, true
		switch round, endsFight := entry.round(); {
		case entry.Undone:
			opens = false
		case endsFight:
			present, next.Title = 0, "After the fight"
		case round != 0 && round != present:
			present, next.Title, next.Began = round, fmt.Sprint("Round ", round), entry.Clock
		case entry.Passed > 0:
			next.Title = entry.Says + ", " + entry.Passed.String()
		default:
			opens = false
		}
		if opens || len(chapters) == 0 {
			chapters = append(chapters, next)
		}
		last := &chapters[len(chapters)-1]
		last.Entries = append(last.Entries, entry)
	}
	return chapters
}

// Latest is what has just happened, under how the present round or stretch of time began.
type Latest struct {
	Title, Opening string
	Recent         []string
}

// LatestOf takes entries, oldest first.
func LatestOf(entries []Entry) (latest Latest) {
	const recent = 2
	if chapters := Chapters(lists.Filter(entries, func(e Entry) bool { return !e.Undone })); len(chapters) > 0 {
		chapter := chapters[len(chapters)-1]
		later := chapter.Entries
		if latest.Title = chapter.Title; chapter.Title != "" {
			latest.Opening, later = later[0].Line(), later[1:]
		}
		// A turn that has passed with nothing to tell would push the last blow out of sight.
		last := chapter.Entries[len(chapter.Entries)-1].Number
		later = lists.Filter(later, func(e Entry) bool { return len(e.Changes) > 0 || !e.isTurn() || e.Number == last })
		latest.Recent = lists.Map(later[max(len(later)-recent, 0):], Entry.Line)
		// The end of a fight says who is still bleeding, which would read as news once the first aid is out of sight.
		if _, endsFight := chapter.Entries[0].round(); endsFight && len(later) > recent {
			latest.Opening = ""
		}
	}
	if len(entries) > 0 && entries[len(entries)-1].Target != 0 {
		undo := entries[len(entries)-1]
		latest.Recent = append(latest.Recent[max(len(latest.Recent)-1, 0):], strings.Join(undo.Notes[:min(len(undo.Notes), 1)], ""))
	}
	return latest
}
