package campaign

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// record is a log entry as it is stored.
type record struct {
	Command string            `json:"command"`
	Verb    string            `json:"verb"`
	Args    []string          `json:"args,omitempty"`
	Flags   []ruleset.Setting `json:"flags,omitempty"`
	// Sent is the command as it came, if that was with ids in place of names.
	Sent string `json:"sent,omitempty"`
	// Player and By are empty for the GM.
	Player  engine.ID      `json:"player,omitempty"`
	By      string         `json:"by,omitempty"`
	Time    time.Time      `json:"given"`
	Outcome engine.Outcome `json:"outcome"`
	// Upload is the digest of the file that came with the request, or "".
	Upload string `json:"upload,omitempty"`
	// PlaysTheSame marks new rules that change nothing for the players, as when a proposal is recorded.
	PlaysTheSame bool `json:"plays_the_same,omitempty"`
}

func newRecord(line command.Line, player *engine.Character, outcome engine.Outcome) record {
	r := record{
		Command: line.String(), Verb: line.Verb.Name, Args: line.Args, Flags: line.Without("json").Flags,
		// The exact time tells this entry from the same command in a copy of the campaign: see Position.
		Time: time.Now().UTC(), Outcome: outcome,
	}
	if player != nil {
		r.Player, r.By = player.ID, player.Name
	}
	return r
}

func (r record) entry(row sqlite.Entry) view.Entry {
	entry := r.heading(row)
	entry.Commands, entry.Facts = r.Outcome.Commands, r.Outcome.Notes
	entry.Changes, entry.Notes = view.ChangesOf(r.Outcome.Changes), sentence.Notes(r.Outcome.Notes)
	return entry
}

// heading is enough to name an entry. Wording its changes is most of the work.
func (r record) heading(row sqlite.Entry) view.Entry {
	line, clock := r.line(), view.ClockOf(r.Outcome.To)
	names := lists.Map(r.Outcome.Changes, func(change engine.Change) string { return change.Name })
	return view.Entry{
		Says: line.Sentence(names), Kind: line.Verb.News, Secret: line.Has("secret"),
		Number: row.Number, Command: r.Command, By: r.By, Target: row.Target, Undone: row.Undone,
		Clock: clock, Passed: r.Outcome.To.Elapsed - r.Outcome.From.Elapsed,
	}
}

// worded is a record with its entry, whose lists are shared and must not be changed.
type worded struct {
	record
	shown view.Entry
}

// recentRecords keeps records worded, by their text: every page's log is read again at every change.
type recentRecords struct {
	known map[string]worded
	bytes int
	// off is for a long walk, which meets each record once.
	off bool
}

const recentBytes = 1 << 20

func (r *recentRecords) read(row sqlite.Entry) (played worded, err error) {
	played, known := r.known[string(row.Record)]
	if !known {
		if played.record, err = decodeLogged[record](row.Record); err != nil {
			return played, err
		}
		played.shown = played.entry(row)
	}
	if !known && !r.off {
		if r.known == nil || r.bytes > recentBytes {
			*r = recentRecords{known: map[string]worded{}}
		}
		r.known[string(row.Record)], r.bytes = played, r.bytes+len(row.Record)
	}
	played.shown.Number, played.shown.Target, played.shown.Undone = row.Number, row.Target, row.Undone
	return played, nil
}

// write stores a patch and its entry. row gives the entry's place in the undo and redo stacks.
func write(tx *sqlite.Tx, r record, edits patch, row sqlite.Entry, key string) (view.Entry, error) {
	backup := tx.Upgrade()
	for _, edit := range edits {
		tx.Put(edit.Part, edit.After)
	}
	mentions := lists.Map(r.Outcome.Changes, func(change engine.Change) string { return string(change.ID) })
	if r.isNews() {
		mentions = append(mentions, rulesMention)
	}
	stored, err := json.Marshal(edits)
	if err != nil {
		return view.Entry{}, err
	}
	if row.Record, err = json.Marshal(r); err != nil {
		return view.Entry{}, err
	}
	row.Number = tx.Append(row, stored, key, mentions)
	entry := r.entry(row)
	if backup != "" {
		entry.Notes = append(slices.Clone(entry.Notes),
			"This campaign is now in a newer format. It was first copied, as it was, to "+backup+".")
	}
	return entry, nil
}
