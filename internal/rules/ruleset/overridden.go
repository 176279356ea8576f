package ruleset

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// topKey is a key that a file gives outside all its versions.
type topKey struct {
	heading string
	*node
}

// line reads "rule.hits-rest.amount = 1".
func (k topKey) line() string {
	return strings.TrimSpace(k.heading + "." + k.key + " = " + k.flatText())
}

func (n *node) flatText() string {
	parts := []string{n.text}
	for _, child := range n.children {
		if n.shape == shapeTable {
			parts = append(parts, child.key+":")
		}
		parts = append(parts, child.flatText())
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// Overridden lists the keys at the top of a file that a decision's change overrides, with their values.
// Accepting stores this list, so that a later edit of those keys is noticed.
func (f File) Overridden(decision string) []string {
	return lists.Map(overriddenBy(parseDocument(f, &Problems{}, false), decision), topKey.line)
}

// ChangedBy lists the headings of a decision's change.
func (f File) ChangedBy(decision string) []string {
	return lists.Map(changeOf(parseDocument(f, &Problems{}, false), decision), Entry.Heading)
}

func changeOf(document *node, decision string) []Entry {
	return entriesOf(document.child("decision").child(decision).child("change"))
}

func overriddenBy(document *node, decision string) (keys []topKey) {
	for _, change := range changeOf(document, decision) {
		whole := change.written.isWholeRule() || change.written.child("remove") != nil
		for _, key := range change.holder(document).child(change.ID).items() {
			if whole || change.written.child(key.key) != nil {
				keys = append(keys, topKey{change.Heading(), key})
			}
		}
	}
	return keys
}

// checkOverridden finds an edit at the top of the file to a key that an accepted change overrides.
// It would do nothing to today's rules, and would rewrite the earlier versions.
func (l *layers) checkOverridden(document *node, origin Origin) {
	for _, decision := range origin.Decisions {
		recorded := document.child("decision").child(decision.ID).child("overrides")
		if recorded == nil || decision.Status != Accepted || decision.Version == "" {
			continue
		}
		for _, key := range overriddenBy(document, decision.ID) {
			if slices.ContainsFunc(recorded.children, func(was *node) bool { return was.text == key.line() }) {
				continue
			}
			l.mistakes.add(key.at, "%s: this edit would change only the versions before %s, where %s was accepted: "+
				"put it back as overrides on line %d has it, and make the edit under [version.%s.%s]",
				key.key, decision.Version, decision.ID, recorded.keyAt.Line, origin.Versions[len(origin.Versions)-1].ID, key.heading)
		}
	}
}
