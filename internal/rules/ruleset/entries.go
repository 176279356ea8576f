package ruleset

import (
	"slices"
	"strings"
)

// Entry is one heading of a ruleset, once all its layers are applied.
type Entry struct {
	// Collection is such as "rule", or "" for a section such as [round].
	Collection, ID string
	Why            string
	// WhyFrom is the name of the file that gave the why.
	WhyFrom string
}

// Heading reads "rule.hits-rest" or "round".
func (e Entry) Heading() string { return heading(e.Collection, e.ID) }

func heading(collection, id string) string { return strings.TrimPrefix(collection+"."+id, ".") }

// Entries lists every heading, of whatever kind.
func (r *Ruleset) Entries() []Entry { return r.entries }

func entriesOf(merged *node) (entries []Entry) {
	for _, top := range merged.children {
		if !slices.Contains(collectionKeys, top.key) {
			entries = append(entries, entryOf("", top))
			continue
		}
		for _, entry := range top.children {
			entries = append(entries, entryOf(top.key, entry))
		}
	}
	return entries
}

func entryOf(collection string, n *node) Entry {
	entry := Entry{Collection: collection, ID: n.key}
	if why := n.child("why"); why != nil {
		entry.Why, entry.WhyFrom = why.text, why.at.File
	}
	return entry
}

// Change is one heading as a file, a version or a proposal writes it, before it is laid over the others.
type Change struct {
	// Collection is such as "rule", or "" for a section such as [round].
	Collection, ID string
	Builtin        bool
	written        *node
}

// Changes lists them in the order in which they are applied.
func (t Text) Changes() ([]Change, error) {
	stack, _, err := t.merge()
	if err != nil {
		return nil, err
	}
	return stack.changes, nil
}

func (l *layers) record(collection string, change *table) {
	l.changes = append(l.changes, Change{collection, change.key, l.builtin, change.node})
}

// Heading reads "rule.hits-rest" or "round".
func (c Change) Heading() string { return heading(c.Collection, c.ID) }

// Value gives what a key is set to, and whether the change has that key.
func (c Change) Value(key string) (value string, given bool) {
	return c.written.textOf(key), c.written.child(key) != nil
}

func (c Change) Removes() bool {
	removes, _ := ReadSwitch("remove", c.written.textOf("remove"))
	return removes
}

// OnlyNotes is true if it has no keys but why, source, link and assumed.
func (c Change) OnlyNotes() bool {
	return !slices.ContainsFunc(c.written.children, func(key *node) bool { return !slices.Contains(noteKeys, key.key) })
}
