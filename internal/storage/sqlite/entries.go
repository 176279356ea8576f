package sqlite

import (
	"encoding/json"
	"iter"
)

// Entry is a row of the log; the schema describes its columns.
type Entry struct {
	Number        int64
	Record        json.RawMessage
	Target, Below int64
	Undone        bool
}

// Append logs an entry and gives its number. key is "" if the request had none.
func (t *Tx) Append(entry Entry, patch json.RawMessage, key string, mentions []string) (number int64) {
	t.query("INSERT INTO entry (record, patch, target, below, request_key) VALUES (?, ?, ?, ?, nullif(?, '')) RETURNING number",
		string(entry.Record), string(patch), entry.Target, entry.Below, key).often().one(&number)
	for _, character := range mentions {
		t.execOften("INSERT OR IGNORE INTO mention VALUES (?, ?)", character, number)
	}
	return number
}

const selectEntry = "SELECT number, record, target, below, undone FROM "

func (e *Entry) columns() []any {
	return []any{&e.Number, (*[]byte)(&e.Record), &e.Target, &e.Below, &e.Undone}
}

func (t *Tx) Entry(number int64) (entry Entry) {
	t.query(selectEntry+"entry WHERE number = ?", number).often().one(entry.columns()...)
	return entry
}

// EntryFor finds the entry that a request with this key made.
func (t *Tx) EntryFor(key string) (entry Entry, found bool) {
	found = t.query(selectEntry+"entry WHERE request_key = ?", key).often().first(entry.columns()...)
	return entry, found
}

// Entries gives the log from the newest entry below a number back.
// A mention that is not "" narrows it to the entries that were filed under it. One walk must end before another begins.
func (t *Tx) Entries(mention string, below int64) iter.Seq[Entry] {
	rows := t.query(selectEntry+"entry WHERE number < ? ORDER BY number DESC", below)
	if mention != "" {
		rows = t.query(selectEntry+"mention JOIN entry ON number = mention.entry "+
			"WHERE character = ? AND mention.entry < ? ORDER BY mention.entry DESC", mention, below)
	}
	return func(yield func(Entry) bool) {
		var entry Entry
		rows.often().each(entry.columns()...)(func() bool { return yield(entry) })
	}
}

func (t *Tx) SetUndone(number int64, undone bool) {
	t.exec("UPDATE entry SET undone = ? WHERE number = ?", undone, number)
}

func (t *Tx) Patch(number int64) (patch []byte) {
	t.query("SELECT patch FROM entry WHERE number = ?", number).one(&patch)
	return patch
}

// RewritePatches replaces each entry's patch for which rewrite gives another, and not nil.
func (t *Tx) RewritePatches(rewrite func(patch []byte) ([]byte, error)) {
	rewritten := map[int64][]byte{}
	var number int64
	var patch []byte
	for range t.query("SELECT number, patch FROM entry").each(&number, &patch) {
		other, err := rewrite(patch)
		if t.fail(err); other != nil {
			rewritten[number] = other
		}
	}
	for number, patch := range rewritten {
		t.exec("UPDATE entry SET patch = ? WHERE number = ?", string(patch), number)
	}
}
