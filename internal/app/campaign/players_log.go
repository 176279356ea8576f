package campaign

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// rulesMention files the entries that every player reads, as an id files those about a character.
const rulesMention = "rules"

func (r record) line() command.Line {
	verb, err := command.Lookup(r.Verb)
	if err != nil {
		verb = &command.Verb{Name: r.Verb}
	}
	return command.Line{Verb: verb, Args: r.Args, Flags: r.Flags}
}

// isNews reports whether every player is told its notes.
func (r record) isNews() bool {
	line := r.line()
	return line.Verb.News != view.OrdinaryEntry && !line.Has("secret")
}

// forPlayer visits the entries filed under a mention, newest first, as a player may read them. It is
// the story as it stands: what was undone is left out, and so is the undo, which names it.
func (r *Reading) forPlayer(mention string, you engine.ID, visit func(number int64, entry view.Entry) bool) {
	for row := range r.rows(mention) {
		if row.Undone || row.Target != 0 {
			continue
		}
		played, err := r.recent.read(row)
		if !r.check(err) {
			return
		}
		if played.PlaysTheSame && mention == rulesMention {
			continue
		}
		entry := played.shown.ForPlayer(you, played.Player == you).Dated(r.State)
		if played.isNews() {
			entry.Kind = played.shown.Kind
			for i, note := range played.Outcome.Notes {
				if note.Kind != engine.KindRemedyStays {
					entry.Notes = append(entry.Notes, played.shown.Notes[i])
				}
			}
		}
		if !visit(row.Number, entry) || entry.Adds(you) {
			return
		}
	}
}

// PlayerEntries is Entries for a character's own player.
func (r *Reading) PlayerEntries(you engine.ID, visit func(view.Entry) bool) {
	r.forPlayer(string(you), you, func(_ int64, entry view.Entry) bool { return visit(entry) })
}

// PlayerLog is Log for a character's own player, with every change of the rules and every note that is no secret.
func (r *Reading) PlayerLog(you engine.ID, last int) view.Log {
	type filed struct {
		number int64
		// A pointer keeps a long log quick to grow and to sort.
		entry *view.Entry
	}
	var all []filed
	for _, mention := range []string{string(you), rulesMention} {
		count := 0
		r.forPlayer(mention, you, func(number int64, entry view.Entry) bool {
			all = append(all, filed{number, &entry})
			count++
			return last == 0 || count <= last
		})
	}
	slices.SortFunc(all, func(a, b filed) int { return cmp.Compare(a.number, b.number) })
	all = slices.CompactFunc(all, func(a, b filed) bool { return a.number == b.number })
	more := last > 0 && len(all) > last
	if more {
		all = all[len(all)-last:]
	}
	return view.Log{Entries: lists.Map(all, func(each filed) view.Entry { return *each.entry }), More: more}
}

// rulesNews gives the latest change of the rules as a player reads it, or nil.
func (r *Reading) rulesNews(you engine.ID) (news *view.Entry) {
	r.forPlayer(rulesMention, you, func(_ int64, entry view.Entry) bool {
		if entry.Kind == view.RulesChange {
			news = &entry
		}
		return news == nil
	})
	return news
}
