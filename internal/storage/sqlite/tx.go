package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"os"
)

// Tx is one transaction.
type Tx struct {
	ctx    context.Context
	tx     *sql.Tx
	store  *Store
	format int64
	// backup is the one that Upgrade made, or "".
	backup string
}

// Update commits all that work does, or none of it.
func (s *Store) Update(ctx context.Context, work func(*Tx) error) error {
	return s.transact(ctx, false, func(tx *Tx) error {
		// A newer Recoup may have upgraded the file while a server had it open.
		if err := tx.row("PRAGMA user_version").Scan(&tx.format); err != nil {
			return err
		}
		if tx.format > Format {
			return s.tooNew(tx.format)
		}
		return work(tx)
	})
}

// View sees the campaign at one moment.
func (s *Store) View(ctx context.Context, work func(*Tx) error) error {
	return s.transact(ctx, true, work)
}

func (s *Store) transact(ctx context.Context, readOnly bool, work func(*Tx) error) error {
	return s.inTurn(ctx, func() error { return s.run(ctx, readOnly, work) })
}

func (s *Store) run(asked context.Context, readOnly bool, work func(*Tx) error) (err error) {
	// Cancelling would drop the connection, and with it a campaign in memory.
	ctx := context.WithoutCancel(asked)
	begun, err := s.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return s.explain(err)
	}
	tx := &Tx{ctx: ctx, tx: begun, store: s, format: s.format}
	defer func() {
		_ = begun.Rollback()
		if err != nil && tx.backup != "" {
			_ = os.Remove(tx.backup)
		}
	}()
	if err := work(tx); err != nil || readOnly {
		return s.explain(err)
	}
	if err := asked.Err(); err != nil {
		return err
	}
	if err := begun.Commit(); err != nil {
		return s.explain(err)
	}
	s.changes, s.format = s.changes+1, tx.format
	if now, err := os.Stat(s.path); err == nil && s.seen != nil && os.SameFile(now, s.seen) {
		s.seen = now
	}
	return nil
}

func (t *Tx) exec(query string, args ...any) error {
	_, err := t.tx.ExecContext(t.ctx, query, args...)
	return err
}

func (t *Tx) row(query string, args ...any) *sql.Row {
	return t.tx.QueryRowContext(t.ctx, query, args...)
}

// each calls read for every row, until it gives false.
func (t *Tx) each(read func(*sql.Rows) (bool, error), query string, args ...any) error {
	rows, err := t.tx.QueryContext(t.ctx, query, args...)
	if err != nil {
		return err
	}
	for more := true; more && err == nil && rows.Next(); {
		more, err = read(rows)
	}
	return errors.Join(err, rows.Err(), rows.Close())
}

// Head is where the campaign's history stands.
type Head struct {
	Seed       string
	Undo, Redo int64
	// Last is the newest entry's number.
	Last int64
}

func (t *Tx) Head() (head Head, err error) {
	err = t.row("SELECT seed, undo_top, redo_top, (SELECT coalesce(max(number), 0) FROM entry) FROM campaign").
		Scan(&head.Seed, &head.Undo, &head.Redo, &head.Last)
	return head, err
}

func (t *Tx) SetHead(head Head) error {
	return t.exec("UPDATE campaign SET undo_top = ?, redo_top = ?", head.Undo, head.Redo)
}

// Parts is the present state, as JSON by the part's name.
type Parts map[string]json.RawMessage

// PartsBut gives the parts whose names do not start with a prefix. Two ranges let SQLite skip the others, of which there may be thousands.
func (t *Tx) PartsBut(prefix string) (Parts, error) {
	return t.parts("SELECT name, data FROM part WHERE name < ? UNION ALL SELECT name, data FROM part WHERE name >= ?", prefix)
}

// PartsUnder gives the parts whose names start with a prefix.
func (t *Tx) PartsUnder(prefix string) (Parts, error) {
	return t.parts("SELECT name, data FROM part WHERE name >= ? AND name < ?", prefix)
}

// parts gives a query the two ends of a prefix's range. No UTF-8 text holds the byte 0xff, so that sorts after every name.
func (t *Tx) parts(query, prefix string) (Parts, error) {
	parts := Parts{}
	return parts, t.each(func(rows *sql.Rows) (bool, error) {
		var name string
		var data []byte
		err := rows.Scan(&name, &data)
		parts[name] = data
		return true, err
	}, query, prefix, prefix+"\xff")
}

// Part gives nil for one that is not there.
func (t *Tx) Part(name string) (json.RawMessage, error) {
	var data []byte
	err := t.row("SELECT data FROM part WHERE name = ?", name).Scan(&data)
	data, _, err = optional(data, err)
	return data, err
}

// Put writes a part, or deletes it if data is nil.
func (t *Tx) Put(name string, data json.RawMessage) error {
	if data == nil {
		return t.exec("DELETE FROM part WHERE name = ?", name)
	}
	return t.exec("INSERT INTO part VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET data = excluded.data", name, string(data))
}

// Told reports whether the GM has been given a notice.
func (t *Tx) Told(name string) (told bool, err error) {
	err = t.row("SELECT EXISTS (SELECT 1 FROM notice WHERE name = ?)", name).Scan(&told)
	return told, err
}

func (t *Tx) SetTold(name string) error {
	return t.exec("INSERT OR IGNORE INTO notice VALUES (?)", name)
}
