package sqlite

import (
	"database/sql"
	"encoding/json"
	"errors"
)

// Entry is a row of the log; the schema describes its columns.
type Entry struct {
	Number        int64
	Record        json.RawMessage
	Target, Below int64
	Undone        bool
}

const entryColumns = "number, record, target, below, undone"

func scanEntry(scan func(...any) error) (entry Entry, err error) {
	err = scan(&entry.Number, (*[]byte)(&entry.Record), &entry.Target, &entry.Below, &entry.Undone)
	return entry, err
}

// Append logs an entry and gives its number. key is "" if the request had none.
func (t *Tx) Append(entry Entry, patch json.RawMessage, key string, mentions []string) (number int64, err error) {
	err = t.row("INSERT INTO entry (record, patch, target, below, request_key) VALUES (?, ?, ?, ?, nullif(?, '')) RETURNING number",
		string(entry.Record), string(patch), entry.Target, entry.Below, key).Scan(&number)
	for _, character := range mentions {
		if err == nil {
			err = t.exec("INSERT OR IGNORE INTO mention VALUES (?, ?)", character, number)
		}
	}
	return number, err
}

func (t *Tx) Entry(number int64) (Entry, error) {
	return scanEntry(t.row("SELECT "+entryColumns+" FROM entry WHERE number = ?", number).Scan)
}

// EntryFor finds the entry that a request with this key made.
func (t *Tx) EntryFor(key string) (Entry, bool, error) {
	entry, err := scanEntry(t.row("SELECT "+entryColumns+" FROM entry WHERE request_key = ?", key).Scan)
	return optional(entry, err)
}

// optional takes a missing row as an answer. Anywhere else it means that the file is damaged.
func optional[T any](row T, err error) (T, bool, error) {
	if errors.Is(err, sql.ErrNoRows) {
		return row, false, nil
	}
	return row, err == nil, err
}

func (t *Tx) Patch(number int64) (patch []byte, err error) {
	err = t.row("SELECT patch FROM entry WHERE number = ?", number).Scan(&patch)
	return patch, err
}

func (t *Tx) SetUndone(number int64, undone bool) error {
	return t.exec("UPDATE entry SET undone = ? WHERE number = ?", undone, number)
}

// Entries visits the log from the newest entry below a number back, until visit gives false.
// A mention that is not "" narrows it to the entries that were filed under it.
func (t *Tx) Entries(mention string, below int64, visit func(Entry) (bool, error)) error {
	read := func(rows *sql.Rows) (bool, error) {
		entry, err := scanEntry(rows.Scan)
		if err != nil {
			return false, err
		}
		return visit(entry)
	}
	if mention == "" {
		return t.each(read, "SELECT "+entryColumns+" FROM entry WHERE number < ? ORDER BY number DESC", below)
	}
	return t.each(read, "SELECT "+entryColumns+" FROM mention JOIN entry ON number = mention.entry "+
		"WHERE character = ? AND mention.entry < ? ORDER BY mention.entry DESC", mention, below)
}
