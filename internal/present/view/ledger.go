package view

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// Why is the ledgers that lead to one character's numbers.
type Why struct {
	Name    string   `json:"name"`
	Ledgers []Ledger `json:"ledgers"`
	// ForPlayer is set before entries are added, for a reader who is not shown formulas.
	ForPlayer bool `json:"-"`
	// entries counts those that were added.
	entries int
}

// Ledger is one pool's story: Opening and the amounts of all its rows sum to the current value.
type Ledger struct {
	Pool    Pool        `json:"pool"`
	Opening int64       `json:"opening"`
	Rows    []LedgerRow `json:"rows"`
	// Whole is false if the story since the pool was last full was too long, and is cut.
	Whole bool `json:"whole"`
}

type LedgerRow struct {
	Entry   int64  `json:"entry,omitempty"`
	Command string `json:"command,omitempty"`
	// Says is the command as a sentence.
	Says    string   `json:"says,omitempty"`
	Clock   Clock    `json:"clock"`
	Causes  []Cause  `json:"causes"`
	Unpaid  []Unpaid `json:"unpaid,omitempty"`
	Balance int64    `json:"balance"`
}

const (
	mostLedgerRows = 200
	// A full pool has nothing to explain, and one that was never used would have the character's whole history read for it.
	mostEntriesForAFullPool = 200
)

// NewWhy starts a ledger for each pool given, to be filled by Add.
func NewWhy(c Character, pools []Pool) *Why {
	why := &Why{Name: c.Name}
	for _, pool := range pools {
		why.Ledgers = append(why.Ledgers, Ledger{Pool: pool, Opening: pool.Current, Rows: []LedgerRow{}})
	}
	return why
}

// Add takes the character's entries, newest first, and reports whether it needs more.
func (w *Why) Add(entry Entry) (more bool) {
	w.entries++
	for i := range w.Ledgers {
		ledger := &w.Ledgers[i]
		if w.entries > mostEntriesForAFullPool && len(ledger.Rows) == 0 && ledger.Opening == ledger.Pool.Max {
			ledger.Whole = true
		}
		open := func() bool { return !ledger.Whole && len(ledger.Rows) < mostLedgerRows }
		// An undone command and its undo cancel out; a redone one counts where it first stood.
		if open() && !entry.Undone && entry.Target == 0 {
			for _, change := range entry.Changes {
				ledger.add(entry, change, w.ForPlayer)
			}
		}
		more = more || open()
	}
	return more
}

func (l *Ledger) add(entry Entry, change Change, forPlayer bool) {
	row := LedgerRow{
		Entry: entry.Number, Command: entry.Command, Says: entry.Says, Clock: entry.Clock, Causes: []Cause{}, Balance: l.Opening,
	}
	row.Unpaid = lists.Filter(change.Unpaid, func(u Unpaid) bool { return u.Pool == l.Pool.Name })
	for _, moved := range change.Pools {
		if moved.Pool == l.Pool.Name {
			row.Causes, l.Opening, l.Whole = moved.Causes, moved.From, moved.From == moved.MaxFrom
		}
	}
	for i := range row.Causes {
		row.Causes[i].ForPlayer = forPlayer
	}
	if len(row.Causes)+len(row.Unpaid) > 0 {
		l.Rows = slices.Insert(l.Rows, 0, row)
	}
}
