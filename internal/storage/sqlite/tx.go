package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"os"
)

// Tx is one transaction. It keeps its first error. From then on its methods write nothing and find nothing,
// and the transaction fails with that error, whatever its work returns.
type Tx struct {
	ctx    context.Context
	tx     *sql.Tx
	store  *Store
	format int64
	// backup is the one that Upgrade made, or "".
	backup string
	err    error
}

// Err must be checked before doing anything that a rollback would not take back.
func (t *Tx) Err() error { return t.err }

func (t *Tx) fail(err error) { t.err = cmp.Or(t.err, err) }

// Update commits all that work does, or none of it.
func (s *Store) Update(ctx context.Context, work func(*Tx) error) error {
	return s.transact(ctx, false, func(tx *Tx) error {
		// A newer Recoup may have upgraded the file while a server had it open.
		if tx.query("PRAGMA user_version").one(&tx.format); tx.format > Format {
			return s.tooNew(tx.format)
		}
		return work(tx)
	})
}

// View sees the campaign at one moment.
func (s *Store) View(ctx context.Context, work func(*Tx) error) error {
	return s.transact(ctx, true, work)
}

// Get is View for one value.
func Get[T any](ctx context.Context, s *Store, read func(*Tx) T) (value T, err error) {
	err = s.View(ctx, func(tx *Tx) error {
		value = read(tx)
		return nil
	})
	return value, err
}

func (s *Store) transact(ctx context.Context, readOnly bool, work func(*Tx) error) error {
	return s.inTurn(ctx, func() error { return s.run(ctx, readOnly, work) })
}

func (s *Store) run(asked context.Context, readOnly bool, work func(*Tx) error) (err error) {
	// Cancelling would drop the connection, and with it a campaign in memory.
	ctx := context.WithoutCancel(asked)
	s.prepared.catchUp(ctx, s.db)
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
	if tx.fail(work(tx)); tx.err != nil || readOnly {
		return s.explain(tx.err)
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

func (t *Tx) exec(statement string, args ...any) {
	if t.err == nil {
		_, t.err = t.tx.ExecContext(t.ctx, statement, args...)
	}
}

type query struct {
	tx   *Tx
	text string
	args []any
	// statement is the text prepared, or nil.
	statement *sql.Stmt
}

func (t *Tx) query(text string, args ...any) query { return query{tx: t, text: text, args: args} }

// each scans one row after another into the same variables.
func (q query) each(into ...any) func(yield func() bool) {
	return func(yield func() bool) {
		t := q.tx
		if t.err != nil {
			return
		}
		rows, err := q.rows()
		if t.fail(err); err != nil {
			return
		}
		for rows.Next() {
			if t.fail(rows.Scan(into...)); t.err != nil || !yield() {
				break
			}
		}
		t.fail(errors.Join(rows.Err(), rows.Close()))
	}
}

// first scans the first row, and reports whether there is one.
func (q query) first(into ...any) bool {
	for range q.each(into...) {
		return true
	}
	return false
}

// one is for a row that the file itself points to, and so is damaged without.
func (q query) one(into ...any) {
	if !q.first(into...) {
		q.tx.fail(q.tx.store.Damaged())
	}
}

// Head is where the campaign's history stands.
type Head struct {
	Seed       string
	Undo, Redo int64
	// Last is the newest entry's number.
	Last int64
}

func (t *Tx) Head() (head Head) {
	t.query("SELECT seed, undo_top, redo_top, (SELECT coalesce(max(number), 0) FROM entry) FROM campaign").often().
		one(&head.Seed, &head.Undo, &head.Redo, &head.Last)
	return head
}

func (t *Tx) SetTops(undo, redo int64) {
	t.execOften("UPDATE campaign SET undo_top = ?, redo_top = ?", undo, redo)
}

// Parts is the present state, as JSON by the part's name.
type Parts map[string]json.RawMessage

// PartsBut gives the parts whose names do not start with a prefix. Two ranges let SQLite skip the others, of which there may be thousands.
func (t *Tx) PartsBut(prefix string) Parts {
	return t.parts("name < ? UNION ALL SELECT name, data FROM part WHERE name >= ?", prefix, prefix+afterAll)
}

// PartsUnder gives the parts whose names start with a prefix.
func (t *Tx) PartsUnder(prefix string) Parts {
	return t.parts("name >= ? AND name < ?", prefix, prefix+afterAll)
}

// PartNamed gives one part, or none.
func (t *Tx) PartNamed(name string) Parts { return t.parts("name = ?", name) }

// afterAll sorts after every name, since no UTF-8 text holds this byte.
const afterAll = "\xff"

func (t *Tx) parts(where string, args ...any) Parts {
	parts := Parts{}
	var name string
	var data []byte
	for range t.query("SELECT name, data FROM part WHERE "+where, args...).often().each(&name, &data) {
		parts[name] = data
	}
	return parts
}

// Put writes a part, or deletes it if data is nil.
func (t *Tx) Put(name string, data json.RawMessage) {
	if data == nil {
		t.exec("DELETE FROM part WHERE name = ?", name)
	} else {
		t.execOften("INSERT INTO part VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET data = excluded.data", name, string(data))
	}
}

// Told reports whether the GM has been given a notice.
func (t *Tx) Told(name string) bool {
	return t.query("SELECT name FROM notice WHERE name = ?", name).first(&name)
}

func (t *Tx) SetTold(name string) { t.exec("INSERT OR IGNORE INTO notice VALUES (?)", name) }
