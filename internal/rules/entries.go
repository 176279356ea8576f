package rules

import "slices"

// Entry is one heading of a ruleset, once all its layers are applied.
type Entry struct {
	// Collection is such as "rule", or "" for a section such as [round].
	Collection, ID string
	Why            string
}

// Heading reads "rule.hits-rest" or "round".
func (e Entry) Heading() string { return heading(e.Collection, e.ID) }

// Entries lists every heading, of whatever kind.
func (r *Ruleset) Entries() []Entry { return r.entries }

func entriesOf(merged *node) (entries []Entry) {
	for _, top := range merged.children {
		if !slices.Contains(collectionKeys, top.key) {
			entries = append(entries, Entry{"", top.key, top.textOf("why")})
			continue
		}
		for _, entry := range top.children {
			entries = append(entries, Entry{top.key, entry.key, entry.textOf("why")})
		}
	}
	return entries
}
