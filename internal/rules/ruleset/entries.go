package ruleset

import (
	"slices"
	"strings"
)

// Entry is one heading: as a file, a version or a proposal writes it, or as it stands once all of those are applied.
type Entry struct {
	// Collection is such as "rule", or "" for a section such as [round].
	Collection, ID string
	// Builtin marks a change that a built-in file makes.
	Builtin bool
	written *node
}

// Entries lists every heading, of whatever kind, with all its layers applied.
func (r *Ruleset) Entries() []Entry { return r.entries }

// Changes lists the headings as they are written, in the order in which they are applied.
func (t Text) Changes() ([]Entry, error) {
	stack, _, err := t.merge()
	if err != nil {
		return nil, err
	}
	return stack.changes, nil
}

func entriesOf(document *node) (entries []Entry) {
	for _, top := range document.items() {
		if !slices.Contains(collectionKeys, top.key) {
			entries = append(entries, Entry{ID: top.key, written: top})
			continue
		}
		for _, entry := range top.children {
			entries = append(entries, Entry{Collection: top.key, ID: entry.key, written: entry})
		}
	}
	return entries
}

// holder finds the table of a document that has headings of this sort, or gives nil.
func (e Entry) holder(document *node) *node {
	if e.Collection == "" {
		return document
	}
	return document.child(e.Collection)
}

// Heading reads "rule.hits-rest" or "round".
func (e Entry) Heading() string { return strings.TrimPrefix(e.Collection+"."+e.ID, ".") }

// Value gives what a key is set to, and whether the entry has that key.
func (e Entry) Value(key string) (value string, given bool) {
	return e.written.textOf(key), e.written.child(key) != nil
}

func (e Entry) Why() string { return e.written.textOf("why") }

// WhyIsFrom reports whether it has a why, and this file gave it.
func (e Entry) WhyIsFrom(file File) bool {
	why := e.written.child("why")
	return why != nil && why.at.File == file.Name
}

func (e Entry) Removes() bool {
	removes, _ := ReadSwitch("remove", e.written.textOf("remove"))
	return removes
}

// OnlyNotes is true if it has no keys but why, source, link and assumed.
func (e Entry) OnlyNotes() bool { return e.written.onlyNotes() }
