package ruleset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// remove takes with a pool the inherited rules that have no meaning without it.
func (l *layers) remove(collection string, entry *table) {
	if !slices.Contains([]string{"rule", "threshold", "drain", "trigger"}, collection) {
		l.removed = append(l.removed, entry)
	}
	if collection != "pool" {
		return
	}
	for _, parent := range lists.NonZero(l.merged.child("rule"), l.merged.child("threshold"), l.merged.child("drain"), l.merged) {
		parent.children = slices.DeleteFunc(parent.children, func(n *node) bool {
			needsIt := n.textOf("pool") == entry.key || n.textOf("from") == entry.key
			return needsIt && n.layer < l.count && (parent != l.merged || n.key == "spending")
		})
	}
}

// blame gives a problem its key. It moves one with a name that was removed from the inherited line to the removal.
func (l *layers) blame(problem Problem) Problem {
	problem.Key = l.merged.keyAtPosition(problem.Position)
	// A formula may read a pool as target.pp.current.
	name, _, _ := strings.Cut(strings.TrimPrefix(problem.Detail.Word, TargetPrefix), ".")
	for _, entry := range l.removed {
		named := problem.Field != "" && (entry.key == name || entry.key == problem.Detail.Word)
		if named && l.depth(problem.File) < l.depth(entry.keyAt.File) {
			user := lists.Find(entriesOf(l.merged), func(e Entry) bool { return e.written.keyAtPosition(problem.Position) != "" })
			const text = "%s is removed, but [%s] of %s still needs it: change or remove that too"
			return Problem{Position: entry.keyAt, Key: problem.Key, Message: fmt.Sprintf(text, entry.title, user.Heading(), problem.File)}
		}
	}
	return problem
}

func (l *layers) depth(file string) int {
	return slices.IndexFunc(l.documents, func(document *node) bool { return document.at.File == file })
}
