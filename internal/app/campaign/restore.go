package campaign

import (
	"fmt"
	"maps"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// restore plays undo or redo: it puts stored parts back, and runs no rule.
func (c *Campaign) restore(r *Reading, request Request, undo bool) (view.Entry, error) {
	find, word, told := r.Redoable, "redo", "Put back"
	if undo {
		find, word, told = r.Undoable, "undo", "Took back"
	}
	target := find()
	if target == nil {
		return view.Entry{}, usererror.New(usererror.Refused, "there is nothing to %s", word)
	}
	if wanted, given := request.Line.Flag("entry"); given && wanted != strconv.FormatInt(target.Number, 10) {
		return view.Entry{},
			usererror.New(usererror.Conflict, "something else has happened since, and %s would now be of %s: look again first",
				word, naming(target))
	}
	edits, err := decodeLogged[patch](r.tx.Patch(target.Number))
	if err != nil {
		return view.Entry{}, err
	}
	if undo {
		edits = edits.reversed()
	}
	parts := maps.Clone(r.parts)
	maps.Copy(parts, edits.after())
	after, err := c.codec.decode(parts)
	if err != nil {
		return view.Entry{}, err
	}
	outcome := engine.Difference(r.State, after, engine.Kind(word))
	outcome.Notes = append(engine.Verbatim(told+" "+naming(target)+"."), outcome.Notes...)
	played := newRecord(request.Line.Without("entry"), nil, outcome)
	if request.Line.DryRun() {
		return played.preview(target.Number).Dated(after), nil
	}
	entry, err := write(r.tx, played, edits, sqlite.Entry{Target: target.Number, Below: r.head.Redo}, request.Key)
	r.tx.SetUndone(target.Number, undo)
	// One stack is popped and the other pushed. The undo stack holds commands, and the redo stack their undos.
	if undo {
		r.tx.SetTops(r.tx.Entry(r.head.Undo).Below, entry.Number)
	} else {
		r.tx.SetTops(target.Number, r.tx.Entry(r.head.Redo).Below)
	}
	return entry.Dated(after), err
}

func naming(entry *view.Entry) string {
	if entry.By != "" {
		return fmt.Sprintf("\"%s\" (by %s)", entry.Says, entry.By)
	}
	return `"` + entry.Says + `"`
}
