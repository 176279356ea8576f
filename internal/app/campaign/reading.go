package campaign

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// Reading is the campaign at one moment. It holds up writers, so slow work takes its State and leaves.
type Reading struct {
	State  *engine.State
	tx     *sqlite.Tx
	head   sqlite.Head
	parts  sqlite.Parts
	recent *recentRecords
	// rows visits the log's rows that are filed under a mention, newest first.
	rows func(mention string, visit func(sqlite.Entry) (bool, error)) error
}

func (c *Campaign) Read(ctx context.Context, read func(*Reading) error) error {
	return c.store.View(ctx, c.reading(read))
}

// ReadLog is Read for a long walk through the log, which it fetches a little at a time so that nobody waits behind it.
// Only the State and the log may be read.
func (c *Campaign) ReadLog(ctx context.Context, read func(*Reading) error) error {
	long := &Reading{recent: &recentRecords{}}
	err := c.Read(ctx, func(r *Reading) error {
		long.State, long.head = r.State, r.head
		return nil
	})
	if err != nil {
		return err
	}
	long.rows = func(mention string, visit func(sqlite.Entry) (bool, error)) error {
		for below := long.head.Last + 1; ; {
			rows, err := c.someRows(ctx, mention, below)
			if err != nil || len(rows) == 0 {
				return err
			}
			for _, row := range rows {
				if more, err := visit(row); err != nil || !more {
					return err
				}
			}
			below = rows[len(rows)-1].Number
		}
	}
	return c.explain(read(long))
}

func (c *Campaign) someRows(ctx context.Context, mention string, below int64) (rows []sqlite.Entry, err error) {
	const atOnce = 100
	err = c.store.View(ctx, func(tx *sqlite.Tx) error {
		return tx.Entries(mention, below, func(row sqlite.Entry) (bool, error) {
			rows = append(rows, row)
			return len(rows) < atOnce, nil
		})
	})
	return rows, err
}

func (c *Campaign) explain(err error) error {
	if errors.Is(err, errMalformed) {
		return c.store.Damaged()
	}
	return err
}

func (c *Campaign) reading(work func(*Reading) error) func(*sqlite.Tx) error {
	return func(tx *sqlite.Tx) (err error) {
		r := &Reading{tx: tx, recent: &c.recent}
		r.rows = func(mention string, visit func(sqlite.Entry) (bool, error)) error {
			return tx.Entries(mention, r.head.Last+1, visit)
		}
		if r.head, err = tx.Head(); err != nil {
			return err
		}
		if r.parts, err = tx.PartsBut(bestiaryPart); err != nil {
			return err
		}
		if r.State, err = c.codec.decode(r.parts); err == nil {
			err = work(r)
		}
		return c.explain(err)
	}
}

// Entries visits the log from the newest entry back, until visit gives false.
// An id that is not "" narrows it to that character's changes, since it joined: an earlier one of its name may have had the same id.
func (r *Reading) Entries(id engine.ID, visit func(view.Entry) bool) error {
	return r.rows(string(id), func(row sqlite.Entry) (bool, error) {
		played, err := decodeRecord(row.Record)
		if err != nil {
			return false, err
		}
		entry := played.entry(row).Dated(r.State)
		if id == "" {
			return visit(entry), nil
		}
		entry = entry.About(id)
		// An undo or a redo only brings back one who joined before it.
		joined := entry.Adds(id) && row.Target == 0 && !row.Undone
		return visit(entry) && !joined, nil
	})
}

// Log gives the last entries, or all of them if last is 0.
func (r *Reading) Log(id engine.ID, last int) (view.Log, error) {
	log := view.Log{Entries: []view.Entry{}}
	err := r.Entries(id, func(entry view.Entry) bool {
		log.More = last > 0 && len(log.Entries) == last
		if !log.More {
			log.Entries = append(log.Entries, entry)
		}
		return !log.More
	})
	slices.Reverse(log.Entries)
	return log, err
}

// Undoable gives the entry that undo would take back, or nil.
func (r *Reading) Undoable() (*view.Entry, error) { return r.entry(r.head.Undo) }

// Redoable gives the entry that redo would put back, or nil.
func (r *Reading) Redoable() (*view.Entry, error) {
	undo, err := r.entry(r.head.Redo)
	if undo == nil {
		return nil, err
	}
	return r.entry(undo.Target)
}

func (r *Reading) entry(number int64) (*view.Entry, error) {
	if number == 0 {
		return nil, nil
	}
	row, err := r.tx.Entry(number)
	if err != nil {
		return nil, err
	}
	played, err := decodeRecord(row.Record)
	return new(played.entry(row)), err
}

func (r *Reading) Table() view.Table { return view.TableOf(r.State) }

// Seat refuses a player whose character has left the party.
func (r *Reading) Seat(player engine.ID) (view.Seat, error) {
	you, err := PlayerOf(r.State, player)
	return view.SeatOf(r.State, you), err
}

// Position changes with every command, undo and redo. It is for the GM alone, since it also counts secret ones.
func (r *Reading) Position() string { return fmt.Sprint(r.head.Undo, "/", r.head.Redo) }
