package ruleset

import "slices"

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
