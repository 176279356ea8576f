package edit

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Merge combines two texts that were each edited from base, and ends its lines with "\n". It fails if both changed the same line.
// Where both add lines at one place, the draft's come first, since they may belong to the heading above.
func Merge(base, theirs, draft string) (string, bool) {
	plain := strings.NewReplacer("\r\n", "\n").Replace
	base = plain(base)
	edits, ok := udiff.Merge(udiff.Lines(base, plain(draft)), udiff.Lines(base, plain(theirs)))
	if !ok {
		return "", false
	}
	merged, err := udiff.Apply(base, edits)
	return merged, err == nil
}
