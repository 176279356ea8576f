package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// Reading is the campaign at one moment. It holds up writers, so slow work takes its State and leaves.
// If the log or the links cannot be read, its methods give what they have, and the reading as a whole fails.
type Reading struct {
	State  *engine.State
	tx     *sqlite.Tx
	head   sqlite.Head
	parts  sqlite.Parts
	recent *recentRecords
	// stories may be out of date until storiesChecked.
	stories        *stories
	storiesChecked bool
	// rows gives the log's rows that are filed under a mention, newest first.
	rows func(mention string) iter.Seq[sqlite.Entry]
	err  error
}

// check keeps the reading's first error, and reports whether this was none.
func (r *Reading) check(err error) bool {
	r.err = cmp.Or(r.err, err)
	return err == nil
}

// Failed must be asked before acting on anything that was read, by one who does not wait for the reading's own error.
func (r *Reading) Failed() bool { return r.err != nil || r.tx.Err() != nil }

func (c *Campaign) Read(ctx context.Context, read func(*Reading) error) error {
	return c.store.View(ctx, c.reading(read))
}

// Get is Read for one value.
func Get[T any](ctx context.Context, c *Campaign, get func(*Reading) (T, error)) (value T, err error) {
	err = c.Read(ctx, func(r *Reading) (err error) {
		value, err = get(r)
		return err
	})
	return value, err
}

// ReadLog is Read for a long walk through the log, which it fetches a little at a time so that nobody waits behind it.
// Only the State and the log may be read.
func (c *Campaign) ReadLog(ctx context.Context, read func(*Reading) error) error {
	long, err := Get(ctx, c, func(r *Reading) (*Reading, error) {
		return &Reading{State: r.State, head: r.head, recent: &recentRecords{off: true}}, nil
	})
	if err != nil {
		return err
	}
	long.rows = func(mention string) iter.Seq[sqlite.Entry] {
		return func(yield func(sqlite.Entry) bool) {
			for below := long.head.Last + 1; ; {
				rows, err := c.someRows(ctx, mention, below)
				if !long.check(err) || len(rows) == 0 {
					return
				}
				for _, row := range rows {
					if !yield(row) {
						return
					}
				}
				below = rows[len(rows)-1].Number
			}
		}
	}
	long.check(read(long))
	return c.explain(long.err)
}

func (c *Campaign) someRows(ctx context.Context, mention string, below int64) ([]sqlite.Entry, error) {
	const atOnce = 100
	return sqlite.Get(ctx, c.store, func(tx *sqlite.Tx) (rows []sqlite.Entry) {
		for row := range tx.Entries(mention, below) {
			if rows = append(rows, row); len(rows) == atOnce {
				break
			}
		}
		return rows
	})
}

func (c *Campaign) explain(err error) error {
	if errors.Is(err, errMalformed) {
		return c.store.Damaged()
	}
	return err
}

func (c *Campaign) reading(work func(*Reading) error) func(*sqlite.Tx) error {
	return func(tx *sqlite.Tx) (err error) {
		r := &Reading{tx: tx, head: tx.Head(), parts: tx.PartsBut(bestiaryPart), recent: &c.recent, stories: &c.stories}
		r.rows = func(mention string) iter.Seq[sqlite.Entry] { return tx.Entries(mention, r.head.Last+1) }
		if r.State, err = c.codec.decode(r.parts); r.check(cmp.Or(tx.Err(), err)) {
			r.check(work(r))
		}
		return c.explain(r.err)
	}
}

// Entries visits the log from the newest entry back, until visit gives false.
// An id that is not "" narrows it to that character's changes, since it joined: an earlier one of its name may have had the same id.
func (r *Reading) Entries(id engine.ID, visit func(view.Entry) bool) {
	for row := range r.rows(string(id)) {
		played, err := r.recent.read(row)
		if !r.check(err) {
			return
		}
		entry := played.shown.Dated(r.State)
		if id != "" {
			entry = entry.About(id)
		}
		// An undo or a redo only brings back one who joined before it.
		joined := id != "" && entry.Adds(id) && row.Target == 0 && !row.Undone
		if !visit(entry) || joined {
			return
		}
	}
}

// Log gives the last entries, or all of them if last is 0.
func (r *Reading) Log(id engine.ID, last int) view.Log {
	log := view.Log{Entries: []view.Entry{}}
	r.Entries(id, func(entry view.Entry) bool {
		log.More = last > 0 && len(log.Entries) == last
		if !log.More {
			log.Entries = append(log.Entries, entry)
		}
		return !log.More
	})
	slices.Reverse(log.Entries)
	return log
}

// Undoable gives the heading of the entry that undo would take back, or nil.
func (r *Reading) Undoable() *view.Entry { return r.heading(r.head.Undo) }

// Redoable gives the heading of the entry that redo would put back, or nil.
func (r *Reading) Redoable() *view.Entry {
	if undo := r.heading(r.head.Redo); undo != nil {
		return r.heading(undo.Target)
	}
	return nil
}

func (r *Reading) heading(number int64) *view.Entry {
	if number == 0 {
		return nil
	}
	row := r.tx.Entry(number)
	played, err := decodeLogged[record](row.Record)
	r.check(err)
	return new(played.heading(row))
}

func (r *Reading) Table() view.Table { return view.TableOf(r.State) }

// Seat refuses a player whose character has left the party.
func (r *Reading) Seat(player engine.ID) (view.Seat, error) {
	you, err := PlayerOf(r.State, player)
	return view.SeatOf(r.State, you), err
}

// Position changes with every command, undo and redo. It is for the GM alone, since it also counts secret ones.
func (r *Reading) Position() string { return fmt.Sprint(r.head.Undo, "/", r.head.Redo) }

// RulesMark changes with the rules and their options. It is short, since the rules' text is stored apart, under its digest.
func (r *Reading) RulesMark() string { return string(r.parts[rulesPart]) }
