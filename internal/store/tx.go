package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
)

// Tx is one transaction.
type Tx struct {
	ctx context.Context
	tx  *sql.Tx
}

// Update commits all that work does, or none of it.
func (s *Store) Update(ctx context.Context, work func(*Tx) error) error {
	return s.transact(ctx, false, func(tx *Tx) error {
		// A newer Recoup may have upgraded the file while a server had it open.
		var format int64
		if err := tx.row("PRAGMA user_version").Scan(&format); err != nil {
			return err
		}
		if format > Format {
			return s.tooNew(format)
		}
		return work(tx)
	})
}

// View sees the campaign at one moment.
func (s *Store) View(ctx context.Context, work func(*Tx) error) error {
	return s.transact(ctx, true, work)
}

func (s *Store) transact(ctx context.Context, readOnly bool, work func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Cancelling would drop the connection, and with it a campaign in memory.
	ctx = context.WithoutCancel(ctx)
	tx, err := s.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return s.explain(err)
	}
	defer func() { _ = tx.Rollback() }()
	if err := work(&Tx{ctx, tx}); err != nil || readOnly {
		return s.explain(err)
	}
	defer s.commits.Add(1)
	return s.explain(tx.Commit())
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
}

func (t *Tx) Head() (head Head, err error) {
	err = t.row("SELECT seed, undo_top, redo_top FROM campaign").Scan(&head.Seed, &head.Undo, &head.Redo)
	return head, err
}

func (t *Tx) SetHead(head Head) error {
	return t.exec("UPDATE campaign SET undo_top = ?, redo_top = ?", head.Undo, head.Redo)
}

// Parts is the present state, as JSON by the part's name.
type Parts map[string]json.RawMessage

func (t *Tx) Parts() (Parts, error) {
	parts := Parts{}
	return parts, t.each(func(rows *sql.Rows) (bool, error) {
		var name string
		var data []byte
		err := rows.Scan(&name, &data)
		parts[name] = data
		return true, err
	}, "SELECT name, data FROM part")
}

func (t *Tx) Part(name string) (json.RawMessage, error) {
	var data []byte
	err := t.row("SELECT data FROM part WHERE name = ?", name).Scan(&data)
	return data, err
}

// Put writes a part, or deletes it if data is nil.
func (t *Tx) Put(name string, data json.RawMessage) error {
	if data == nil {
		return t.exec("DELETE FROM part WHERE name = ?", name)
	}
	return t.exec("INSERT INTO part VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET data = excluded.data", name, string(data))
}
