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
