package campaign

import (
	"context"
	"errors"
	"slices"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/store"
	"github.com/recoup-rpg/recoup/internal/view"
)

// Reading is the campaign at one moment. It holds up writers, so slow work takes its State and leaves.
type Reading struct {
	State  *engine.State
	tx     *store.Tx
	head   store.Head
	parts  store.Parts
	recent *recentRecords
}

func (c *Campaign) Read(ctx context.Context, read func(*Reading) error) error {
	return c.store.View(ctx, c.reading(read))
}

func (c *Campaign) reading(work func(*Reading) error) func(*store.Tx) error {
	return func(tx *store.Tx) (err error) {
		r := &Reading{tx: tx, recent: &c.recent}
		if r.head, err = tx.Head(); err != nil {
			return err
		}
		if r.parts, err = tx.Parts(); err != nil {
			return err
		}
		if r.State, err = c.codec.decode(r.parts); err == nil {
			err = work(r)
		}
		if errors.Is(err, errMalformed) {
			return c.store.Damaged()
		}
		return err
	}
}

// Entries visits the log from the newest entry back, until visit gives false.
// An id that is not "" narrows it to that character's changes.
func (r *Reading) Entries(id engine.ID, visit func(view.Entry) bool) error {
	return r.tx.Entries(string(id), func(row store.Entry) (bool, error) {
		entry, err := readEntry(row)
		if id != "" {
			entry = entry.About(id)
		}
		return err == nil && visit(entry), err
	})
}

// Log gives the last entries, or all of them if last is 0.
func (r *Reading) Log(id engine.ID, last int) (view.Log, error) {
	log := view.Log{Entries: []view.Entry{}}
	err := r.Entries(id, func(entry view.Entry) bool {
		if log.More = last > 0 && len(log.Entries) == last; !log.More {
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
	entry, err := readEntry(row)
	return &entry, err
}
